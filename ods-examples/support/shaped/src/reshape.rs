//! Checks, folders and patterns for a dialect's `expand_shape` and `collapse_shape`.

use std::ops::Range;

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType, ShapedType};
use opdef_arith::MulIOp;

use crate::Reassociation;
use crate::reassociation::checked_merge;
use crate::sizes::{are_compatible, common_shape, index_value, known};

/// A dialect with a pair of reshapes.
///
/// Both take their source first and have the attribute `reassociation`. The expansion goes on with the dynamic sizes
/// of its result, and has the attribute `static_output_shape`.
pub trait Reshapes: 'static {
    /// The op that splits dimensions.
    type Expand: TypedOp;
    /// The op that merges dimensions.
    type Collapse: TypedOp;
    /// The op that changes only how much of a type is static.
    type Cast: TypedOp;
}

/// Either reshape.
struct Reshape {
    source: Value,
    source_type: ShapedType,
    result_type: ShapedType,
    groups: Reassociation,
}

impl Reshape {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let source = *op.operands(ir).first()?;
        let source_type = source.ty(ir).cast()?;
        let result_type = op.result_types(ir).next()?.cast()?;
        Some(Self { source, source_type, result_type, groups: Reassociation::of(ir, op) })
    }

    /// A reshape, after the `Producer` of its source, if none of their types has a layout.
    fn chain<Producer: TypedOp>(ir: &Ir, op: Op) -> Option<(Self, Self)> {
        let second = Self::of(ir, op)?;
        let first = Self::of(ir, *second.source.defined_by::<Producer>(ir)?)?;
        let is_plain = |ty: ShapedType| ty.cast().is_none_or(MemRefType::has_identity_layout);
        [first.source_type, first.result_type, second.result_type].into_iter().all(is_plain).then_some((first, second))
    }
}

/// Empty for a collapse.
fn static_output_shape(ir: &Ir, op: Op) -> &'static [i64] {
    op.attr(ir, "static_output_shape").and_then(DenseI64ArrayAttr::read).unwrap_or_default()
}

fn output_shape(ir: &Ir, expansion: Op) -> Vec<Mixed> {
    Mixed::join(static_output_shape(ir, expansion), expansion.operands(ir).get(1..).unwrap_or_default()).collect()
}

/// Checks that an expansion has one of `values` for each dynamic entry of its `static_output_shape`.
///
/// # Errors
///
/// If it has more or fewer.
pub fn verify_output_operands(ir: &Ir, op: Op, statics: &[i64], values: &[Value]) -> Result<()> {
    let needed = dynamic_count(statics);
    let found = values.len();
    ensure!(
        needed == found,
        op,
        ir,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {needed} dynamic \
         dims while output_shape has {found} values"
    );
    Ok(())
}

/// Checks that either reshape, whose groups count through its dimensions, keeps the number of elements.
///
/// # Errors
///
/// If a group is empty or too large, a size other than 1 collapses to rank 0, or the output shape of an expansion is
/// negative or contradicts its type.
pub fn verify_sizes(ir: &Ir, op: Op, expanded: &[i64], collapsed: &[i64]) -> Result<()> {
    let groups = Reassociation::of(ir, op);
    ensure!(!groups.groups().iter().any(Range::is_empty), op, ir, "reassociation indices must not be empty");
    let mut sizes = expanded.to_vec();
    for (dim, (size, &given)) in sizes.iter_mut().zip(static_output_shape(ir, op)).enumerate() {
        if given == DYNAMIC {
            continue;
        }
        ensure!(given >= 0 && are_compatible(*size, given), op, ir, "invalid output shape provided at pos {dim}");
        *size = given;
    }
    if collapsed.is_empty() {
        ensure!(
            groups.relates(&sizes, collapsed),
            op,
            ir,
            "only dimensions of size 1 can be reshaped to or from rank 0"
        );
    }
    for (index, group) in groups.groups().iter().enumerate() {
        let size = sizes.get(group.clone()).and_then(checked_merge);
        ensure!(size.is_some(), op, ir, "the size of reassociation group #{index} overflows");
    }
    Ok(())
}

/// Checks the `length` of the shape operand of a `reshape`, whose `result` messages call a `noun`.
///
/// # Errors
///
/// If the result is ranked, and the length is not its rank.
pub fn verify_shape_length(ir: &Ir, op: Op, noun: &str, length: i64, result: ShapedType) -> Result<()> {
    let Some(rank) = result.rank() else { return Ok(()) };
    ensure!(
        length != DYNAMIC,
        op,
        ir,
        "cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type"
    );
    ensure!(length == rank as i64, op, ir, "length of shape operand differs from the result's {noun} rank");
    Ok(())
}

fn dynamic_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// Whether the number of elements decides all of `sizes`. It does not if two are dynamic, or one is and another is 0.
fn follow_from_product(sizes: &[i64]) -> bool {
    match dynamic_count(sizes) {
        0 => true,
        1 => !sizes.contains(&0),
        _ => false,
    }
}

/// Folds a reshape that changes nothing, that has a constant source, or that undoes an `Inverse`.
pub fn fold<Inverse: TypedOp>(ir: &Ir, op: Op) -> Option<Folded> {
    let own = Reshape::of(ir, op)?;
    if own.source_type == own.result_type {
        return Some(own.source.into());
    }
    if let Some(elements) = own.source.constant_as::<DenseElementsAttr>(ir) {
        return elements.reshape(own.result_type).map(Folded::from);
    }
    let inverse = Reshape::of(ir, *own.source.defined_by::<Inverse>(ir)?)?;
    let shape = own.result_type.shape();
    // An expansion can choose other sizes than the ones that were merged, and still have the same type.
    let sizes_follow = |group: &Range<usize>| shape.get(group.clone()).is_some_and(follow_from_product);
    let is_collapse = own.result_type.rank() < own.source_type.rank();
    let undoes = follow_from_product(shape)
        || own.groups == inverse.groups && (is_collapse || own.groups.groups().iter().all(sizes_follow));
    (inverse.source_type == own.result_type && undoes).then(|| inverse.source.into())
}

/// Replaces `old` with an `O` of `source`, which `fill` completes.
fn replace<O: TypedOp>(rewriter: &mut Rewriter, old: Op, source: Value, fill: impl FnOnce(&mut OpState)) -> Option<()> {
    let mut state = OpState::new(O::NAME, old.location(rewriter));
    fill(state.add_operands([source]).add_result_types(old.result_types(rewriter)));
    let new = rewriter.create_from(state);
    rewriter.replace(old, new)
}

/// The shapes of `source` and of the result of `op`.
fn end_shapes(ir: &Ir, source: Value, op: Op) -> Option<[&'static [i64]; 2]> {
    let source: ShapedType = source.ty(ir).cast()?;
    let result: ShapedType = op.result_types(ir).next()?.cast()?;
    Some([source.shape(), result.shape()])
}

/// Replaces `old` with a collapse of `source`, if that is valid. Two valid reshapes can contradict each other.
fn collapse<D: Reshapes>(rewriter: &mut Rewriter, old: Op, source: Value, groups: &Reassociation) -> Option<()> {
    let [from, to] = end_shapes(rewriter, source, old)?;
    if !groups.relates(from, to) {
        return None;
    }
    replace::<D::Collapse>(rewriter, old, source, |state| {
        state.set_attr("reassociation", groups.to_attr());
    })
}

/// Whether an expansion of `source` with the static output shape `sizes` is a valid replacement for `old`.
fn can_expand(ir: &Ir, old: Op, source: Value, groups: &Reassociation, sizes: &[i64]) -> bool {
    let Some([from, to]) = end_shapes(ir, source, old) else { return false };
    let Some(sizes) = common_shape(sizes, to) else { return false };
    groups.relates(to, from) && groups.checked_collapse(&sizes).is_some()
}

/// Replaces `old` with an expansion of `source`, if that is valid.
fn expand<D: Reshapes>(
    rewriter: &mut Rewriter,
    old: Op,
    source: Value,
    groups: &Reassociation,
    shape: Vec<Mixed>,
) -> Option<()> {
    let (statics, values) = Mixed::split(shape);
    if !can_expand(rewriter, old, source, groups, &statics) {
        return None;
    }
    replace::<D::Expand>(rewriter, old, source, |state| {
        state.add_operands(values).set_attr("reassociation", groups.to_attr());
        state.set_attr("static_output_shape", Attribute::dense_i64_array(&statics));
    })
}

/// Turns two expansions into one.
pub fn expand_of_expand<D: Reshapes>(op: D::Expand, rewriter: &mut Rewriter) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Expand>(rewriter, *op)?;
    let shape = output_shape(rewriter, *op);
    expand::<D>(rewriter, *op, first.source, &second.groups.then(&first.groups)?, shape)
}

/// Turns two collapses into one.
pub fn collapse_of_collapse<D: Reshapes>(op: D::Collapse, rewriter: &mut Rewriter) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Collapse>(rewriter, *op)?;
    collapse::<D>(rewriter, *op, first.source, &first.groups.then(&second.groups)?)
}

/// Turns the collapse of an expansion into one reshape or cast, if the groups of one nest in those of the other.
pub fn collapse_of_expand<D: Reshapes>(op: D::Collapse, rewriter: &mut Rewriter) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Expand>(rewriter, *op)?;
    let from = first.source_type;
    let to = second.result_type;
    if from.rank() > to.rank() {
        return collapse::<D>(rewriter, *op, first.source, &first.groups.rest_of(&second.groups)?);
    }
    let groups = second.groups.rest_of(&first.groups).filter(|_| from != to)?;
    if from.rank() == to.rank() {
        return replace::<D::Cast>(rewriter, *op, first.source, |_| {});
    }
    let sizes = output_shape(rewriter, second.source.defining_op(rewriter)?);
    // No multiplication may be created for a rewrite that then does not happen.
    let constants: Vec<i64> = sizes.iter().map(|&size| known(rewriter, size).unwrap_or(DYNAMIC)).collect();
    if !can_expand(rewriter, *op, first.source, &groups, &second.groups.checked_collapse(&constants)?) {
        return None;
    }
    let shape = second.groups.groups().iter().map(|group| product(rewriter, &sizes[group.clone()])).collect();
    expand::<D>(rewriter, *op, first.source, &groups, shape)
}

fn product(builder: &mut Builder, factors: &[Mixed]) -> Mixed {
    let constant = factors.iter().filter_map(|&factor| known(builder, factor)).fold(1, i64::wrapping_mul);
    let unknown: Vec<Mixed> = factors.iter().copied().filter(|&factor| known(builder, factor).is_none()).collect();
    let last = (constant != 1).then_some(Mixed::Static(constant));
    let multiply = |a, b| {
        let a = index_value(builder, a);
        let b = index_value(builder, b);
        builder.create_value(MulIOp::build(a, b)).into()
    };
    unknown.into_iter().chain(last).reduce(multiply).unwrap_or(Mixed::Static(1))
}

/// Turns the expansion of a collapse into one reshape, if the shapes say which.
pub fn expand_of_collapse<D: Reshapes>(op: D::Expand, rewriter: &mut Rewriter) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Collapse>(rewriter, *op)?;
    let from = (first.source_type.shape(), &first.groups);
    let to = (second.result_type.shape(), &second.groups);
    if from.0.len() > to.0.len() {
        return collapse::<D>(rewriter, *op, first.source, &direct_collapse(from, to)?);
    }
    let groups = direct_collapse(to, from).filter(|_| from.0.len() < to.0.len())?;
    let shape = output_shape(rewriter, *op);
    expand::<D>(rewriter, *op, first.source, &groups, shape)
}

/// A shape, with the groups that take it to a common collapsed one.
type Grouped<'a> = (&'a [i64], &'a Reassociation);

/// The grouping that takes the first shape straight to the second.
fn direct_collapse((from, from_groups): Grouped, (to, to_groups): Grouped) -> Option<Reassociation> {
    if from_groups.groups().is_empty() {
        return Reassociation::between(from, to);
    }
    let mut lengths = Vec::new();
    for (a, b) in from_groups.groups().iter().zip(to_groups.groups()) {
        let from = from.get(a.clone())?;
        let to = to.get(b.clone())?;
        if !follow_from_product(to) {
            return None;
        } else if from == to {
            lengths.resize(lengths.len() + from.len(), 1);
        } else {
            lengths.extend(Reassociation::between(from, to)?.groups().iter().map(Range::len));
        }
    }
    Some(Reassociation::from_lengths(lengths))
}
