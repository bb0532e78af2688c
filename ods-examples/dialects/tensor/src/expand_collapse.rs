//! `tensor.expand_shape` and `tensor.collapse_shape`

use opdef::ensure;
use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, TensorType};
use opdef_shaped::families::{Expansion, Regrouping};
use opdef_shaped::reshape::{self, Reshapes};
use opdef_shaped::{Reassociation, sizes};

use crate::cast::{more_static_source, replace_with_cast};
use crate::{CastOp, FromElementsOp, SplatOp, Tensor, with_shape};

impl Reshapes for Tensor {
    type Expand = ExpandShapeOp;
    type Collapse = CollapseShapeOp;
    type Cast = CastOp;
}

/// Returns a ranked tensor with its dimensions split into several.
///
/// The sizes of each group must multiply to the size that they split.
///
/// ```mlir
/// func.func @in_pairs(%flat: tensor<?xf32>, %pairs: index) -> tensor<?x2xf32> {
///   %split = tensor.expand_shape %flat [[0, 1]] output_shape [%pairs, 2] : tensor<?xf32> into tensor<?x2xf32>
///   return %split : tensor<?x2xf32>
/// }
/// ```
#[op(extends = Expansion, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable], result_name = "expanded")]
pub struct ExpandShapeOp {
    src: Operand<AnyTensor>,
    result: OpResult<AnyTensor>,
}

/// Returns a ranked tensor with runs of its dimensions merged.
///
/// ```mlir
/// func.func @pixels(%image: tensor<?x640x3xi8>) -> tensor<?x3xi8> {
///   %list = tensor.collapse_shape %image [[0, 1], [2]] : tensor<?x640x3xi8> into tensor<?x3xi8>
///   return %list : tensor<?x3xi8>
/// }
/// ```
#[op(extends = Regrouping, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable], result_name = "collapsed")]
pub struct CollapseShapeOp {
    src: Operand<AnyTensor>,
    result: OpResult<AnyTensor>,
}

impl ExpandShapeOp {
    /// An op whose result type follows from `shape`.
    pub fn build_expansion(ir: &Ir, source: Value, groups: &Reassociation, shape: &[Mixed]) -> Typed<Self> {
        let (statics, values) = Mixed::split(shape.iter().copied());
        let ty = RankedTensorType::new(&statics, source.ty(ir).element_type_or_self());
        Self::build(source, groups.to_attr(), &values, statics).returning(ty)
    }
}

impl CollapseShapeOp {
    /// The type that `groups` make of a `source`.
    pub fn collapsed_type(source: RankedTensorType, groups: &Reassociation) -> RankedTensorType {
        RankedTensorType::new(&groups.collapse(source.shape()), source.element())
    }

    /// An op whose result type follows from `groups`. `None` if `source` is not a ranked tensor.
    pub fn build_collapse(ir: &Ir, source: Value, groups: &Reassociation) -> Option<Typed<Self>> {
        Some(Self::build(source, groups.to_attr()).returning(Self::collapsed_type(source.ty(ir).cast()?, groups)))
    }
}

fn ranked(ir: &Ir, op: Op, ty: TensorType) -> Result<RankedTensorType> {
    ty.cast().ok_or_else(|| op.error(ir, format_args!("expected a ranked tensor, but got '{ty}'")))
}

/// Checks that there is a group for each of `collapsed` dimensions, and that they count through the `expanded` ones.
fn verify_groups(ir: &Ir, op: Op, groups: ArrayOf<I64ArrayAttr>, collapsed: usize, expanded: usize) -> Result<()> {
    let count = groups.len();
    ensure!(
        collapsed == count,
        op,
        ir,
        "expected collapsed rank ({collapsed}) to equal the number of reassociation maps ({count})."
    );
    if count == 0 {
        return Ok(());
    }
    let dims =
        || groups.into_iter().enumerate().flat_map(|(index, group)| group.into_iter().map(move |dim| (index, dim)));
    // MLIR holds a dimension in 32 bits, and counts up to the largest one.
    let size = dims().map(|(_, dim)| dim as u32).max().unwrap_or(0).wrapping_add(1);
    ensure!(
        size as usize == expanded,
        op,
        ir,
        "expected reassociation map #0 to have size equal to the expanded rank ({expanded}), but it is  {size}."
    );
    let stray = dims().zip(0..).find(|&((_, dim), next)| dim != next).map(|((index, _), _)| index);
    match stray.or((dims().count() != expanded).then_some(count - 1)) {
        Some(index) => {
            Err(op.error(ir, format_args!("expected reassociation map #{index} to be valid and contiguous.")))
        }
        None => Ok(()),
    }
}

/// Checks that `groups` take the `expanded` type to the `collapsed` one.
fn verify_types(
    ir: &Ir,
    op: Op,
    groups: ArrayOf<I64ArrayAttr>,
    collapsed: RankedTensorType,
    expanded: RankedTensorType,
) -> Result<()> {
    ensure!(
        expanded.rank() >= collapsed.rank(),
        op,
        ir,
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, '{collapsed}'."
    );
    verify_groups(ir, op, groups, collapsed.rank(), expanded.rank())?;
    let expected = CollapseShapeOp::collapsed_type(expanded, &Reassociation::of(ir, op));
    for (dim, (&found, &needed)) in collapsed.shape().iter().zip(expected.shape()).enumerate() {
        ensure!(
            found == needed || needed != DYNAMIC,
            op,
            ir,
            "expected dimension {dim} of collapsed type to be dynamic since one or more of the corresponding \
             dimensions in the expanded type is dynamic"
        );
        ensure!(found == needed, op, ir, "expected dimension {dim} of collapsed type to be static value of {needed}");
    }
    let elements_match = collapsed.element() == expected.element();
    ensure!(elements_match, op, ir, "expected collapsed type to be '{expected}', but got '{collapsed}'");
    reshape::verify_sizes(ir, op, expanded.shape(), collapsed.shape())
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = ranked(ir, *self, self.src_type(ir))?;
        let result = ranked(ir, *self, self.result_type(ir))?;
        let statics = self.static_output_shape(ir);
        let rank = result.rank();
        ensure!(
            statics.len() == rank,
            self,
            ir,
            "expected number of static shape dims to be equal to the output rank ({rank}) but found {} inputs instead",
            statics.len()
        );
        reshape::verify_output_operands(ir, *self, statics, self.output_shape(ir))?;
        verify_types(ir, *self, self.reassociation(ir), source, result)
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let groups = self.reassociation(ir);
        ensure!(groups.into_iter().all(|group| !group.is_empty()), self, ir, "reassociation indices must not be empty");
        let source = ranked(ir, *self, self.src_type(ir))?;
        let result = ranked(ir, *self, self.result_type(ir))?;
        verify_types(ir, *self, groups, result, source)
    }
}

impl Fold for ExpandShapeOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        reshape::fold::<CollapseShapeOp>(ir, *self)
    }
}

impl Fold for CollapseShapeOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        reshape::fold::<ExpandShapeOp>(ir, *self)
    }
}

impl Canonicalize for ExpandShapeOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(reshape::expand_of_expand::<Tensor>).add(reshape::expand_of_collapse::<Tensor>);
        patterns.add(expand_before_cast).add(create_in_shape::<Self>);
    }
}

impl Canonicalize for CollapseShapeOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(reshape::collapse_of_collapse::<Tensor>).add(reshape::collapse_of_expand::<Tensor>);
        patterns.add(create_in_shape::<Self>).add(collapse_before_cast);
    }
}

/// Makes a tensor from its elements in the static shape that a reshape would give it.
fn create_in_shape<O: TypedOp>(op: O, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let source = op.operands(ir)[0];
    let result = op.results(ir)[0];
    let producer = source.defining_op(ir).filter(|op| op.is::<SplatOp>(ir) || op.is::<FromElementsOp>(ir))?;
    let count = |value: Value| value.ty(ir).cast::<RankedTensorType>()?.shaped().num_elements();
    if count(source)? != count(result)? {
        return None;
    }
    match producer.cast::<SplatOp>(ir) {
        Some(splat) => rewriter.replace(op, SplatOp::build(splat.input(rewriter), [])),
        None => rewriter.replace(op, FromElementsOp::build(producer.operands(rewriter))),
    }
}

/// Makes static the constant sizes in each group whose total a cast forgets.
fn expand_before_cast(op: ExpandShapeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (_, known) = more_static_source(ir, op.src(ir))?;
    let groups = Reassociation::of(ir, *op);
    let given = Mixed::join(op.static_output_shape(ir), op.output_shape(ir)).zip(op.result_type(ir).shaped().shape());
    let mut shape: Vec<Mixed> = given.map(|(given, &size)| if size == DYNAMIC { given } else { size.into() }).collect();
    for (group, _) in groups.groups().iter().zip(known.shape()).filter(|&(_, &size)| size != DYNAMIC) {
        sizes::fold_constants(ir, &mut shape[group.clone()], |size| size >= 0);
    }
    let (statics, values) = Mixed::split(shape);
    let collapsed = Type::from(with_shape(known, &groups.checked_collapse(&statics)?));
    let is_refined = values.len() < op.output_shape(ir).len();
    if !is_refined || !collapsed.has_shape_compatible_with(op.src(ir).ty(ir)) {
        return None;
    }
    let expanded = with_shape(op.result_type(ir).cast()?, &statics);

    let source = rewriter.create_value(CastOp::build(op.src(rewriter)).returning(collapsed));
    let new = ExpandShapeOp::build(source, groups.to_attr(), &values, statics).returning(expanded);
    replace_with_cast(rewriter, *op, new)
}

/// Collapses the source of a cast that only forgets.
fn collapse_before_cast(op: CollapseShapeOp, rewriter: &mut Rewriter) -> Option<()> {
    let (source, known) = more_static_source(rewriter, op.src(rewriter))?;
    let groups = Reassociation::of(rewriter, *op);
    let old = op.result_type(rewriter).cast()?;
    let new = with_shape(old, &groups.checked_collapse(known.shape())?);
    if new == old {
        op.set_src(rewriter, source);
        return Some(());
    }
    replace_with_cast(rewriter, *op, CollapseShapeOp::build(source, groups.to_attr()).returning(new))
}
