//! `memref.expand_shape` and `memref.collapse_shape`

use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::DYNAMIC;
use opdef_shaped::families::{Expansion, Regrouping};
use opdef_shaped::reshape::{self, Reshapes};
use opdef_shaped::{Reassociation, sizes};

use crate::cast::{are_cast_compatible, more_static_source, replace_with_cast};
use crate::{CastOp, MemRef, ensure, layout};

impl Reshapes for MemRef {
    type Expand = ExpandShapeOp;
    type Collapse = CollapseShapeOp;
    type Cast = CastOp;
}

/// Shows a buffer with its dimensions split into several.
///
/// ```mlir
/// func.func @in_pairs(%flat: memref<?xf32>, %pairs: index) -> memref<?x2xf32> {
///   %split = memref.expand_shape %flat [[0, 1]] output_shape [%pairs, 2] : memref<?xf32> into memref<?x2xf32>
///   return %split : memref<?x2xf32>
/// }
/// ```
#[op(extends = Expansion, traits = [Pure], interfaces = [ViewLike], result_name = "expand_shape")]
pub struct ExpandShapeOp {
    src: Operand<AnyStridedMemRef>,
    result: OpResult<AnyStridedMemRef>,
}

/// Shows a buffer with runs of its dimensions merged. The elements of each run must be contiguous.
///
/// ```mlir
/// func.func @pixels(%image: memref<?x640x3xi8>) -> memref<?x3xi8> {
///   %list = memref.collapse_shape %image [[0, 1], [2]] : memref<?x640x3xi8> into memref<?x3xi8>
///   return %list : memref<?x3xi8>
/// }
/// ```
#[op(extends = Regrouping, traits = [Pure], interfaces = [ViewLike], result_name = "collapse_shape")]
pub struct CollapseShapeOp {
    src: Operand<AnyStridedMemRef>,
    result: OpResult<AnyStridedMemRef>,
}

impl ViewLike for ExpandShapeOp {}

impl ViewLike for CollapseShapeOp {}

impl ExpandShapeOp {
    /// An op whose result type follows from `shape`. `None` if `source` is not strided.
    pub fn build_expansion(ir: &Ir, source: Value, groups: &Reassociation, shape: &[Mixed]) -> Option<Typed<Self>> {
        let (statics, values) = Mixed::split(shape.iter().copied());
        let ty = layout::expanded(source.ty(ir).cast()?, &statics, groups)?;
        Some(Self::build(source, groups.to_attr(), &values, statics).returning(ty))
    }
}

impl CollapseShapeOp {
    /// An op whose result type follows from `groups`. `None` if the layout of `source` does not allow them.
    pub fn build_collapse(ir: &Ir, source: Value, groups: &Reassociation) -> Option<Typed<Self>> {
        Some(Self::build(source, groups.to_attr()).returning(layout::collapsed(source.ty(ir).cast()?, groups)?))
    }
}

/// Checks that `groups` take the `expanded` shape to the `collapsed` one.
fn verify_groups(ir: &Ir, op: Op, groups: ArrayOf<I64ArrayAttr>, collapsed: &[i64], expanded: &[i64]) -> Result<()> {
    let found = groups.len();
    let needed = collapsed.len();
    ensure!(found == needed, op, ir, "invalid number of reassociation groups: found {found}, expected {needed}");
    let mut end = 0;
    for (dim, (group, &size)) in groups.into_iter().zip(collapsed).enumerate() {
        let start = end;
        for index in group {
            ensure!(usize::try_from(index) == Ok(end), op, ir, "reassociation indices must be contiguous");
            ensure!(end < expanded.len(), op, ir, "reassociation index {index} is out of bounds");
            end += 1;
        }
        let merged = sizes::merged(&expanded[start..end]);
        ensure!(
            (size == DYNAMIC) == (merged == DYNAMIC),
            op,
            ir,
            "collapsed dim ({dim}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(size == merged, op, ir, "collapsed dim size ({size}) must equal reassociation group size ({merged})");
    }
    if collapsed.is_empty() {
        let are_ones = expanded.iter().all(|&size| size == 1);
        ensure!(are_ones, op, ir, "rank 0 memrefs can only be extended/collapsed with/from ones");
    } else {
        let rank = expanded.len();
        ensure!(
            end == rank,
            op,
            ir,
            "expanded rank ({rank}) inconsistent with number of reassociation indices ({end})"
        );
    }
    ensure!(groups.into_iter().all(|group| !group.is_empty()), op, ir, "reassociation groups must not be empty");
    Ok(())
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.src_type(ir);
        let result = self.result_type(ir);
        let from = source.rank();
        let to = result.rank();
        ensure!(
            from <= to,
            self,
            ir,
            "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
        );
        verify_groups(ir, *self, self.reassociation(ir), source.shape(), result.shape())?;
        let expected = layout::expanded(source, result.shape(), &Reassociation::of(ir, *self));
        let expected = expected.ok_or_else(|| self.error(ir, "invalid source layout map"))?;
        ensure!(expected == result, self, ir, "expected expanded type to be '{expected}' but found '{result}'");

        let statics = self.static_output_shape(ir);
        ensure!(
            statics.len() == to,
            self,
            ir,
            "expected number of static shape bounds to be equal to the output rank ({to}) but found {} inputs instead",
            statics.len()
        );
        reshape::verify_output_operands(ir, *self, statics, self.output_shape(ir))?;
        for (dim, (&size, &given)) in result.shape().iter().zip(statics).enumerate() {
            ensure!(size == DYNAMIC || size == given, self, ir, "invalid output shape provided at pos {dim}");
        }
        reshape::verify_sizes(ir, *self, result.shape(), source.shape())
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.src_type(ir);
        let result = self.result_type(ir);
        let from = source.rank();
        let to = result.rank();
        ensure!(
            from >= to,
            self,
            ir,
            "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
        );
        verify_groups(ir, *self, self.reassociation(ir), result.shape(), source.shape())?;
        let expected = layout::collapsed(source, &Reassociation::of(ir, *self));
        let expected =
            expected.ok_or_else(|| self.error(ir, "invalid source layout map or collapsing non-contiguous dims"))?;
        ensure!(expected == result, self, ir, "expected collapsed type to be '{expected}' but found '{result}'");
        reshape::verify_sizes(ir, *self, source.shape(), result.shape())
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
        patterns.add(reshape::expand_of_expand::<MemRef>).add(reshape::expand_of_collapse::<MemRef>);
        patterns.add(expand_before_cast);
    }
}

impl Canonicalize for CollapseShapeOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(reshape::collapse_of_collapse::<MemRef>).add(reshape::collapse_of_expand::<MemRef>);
        patterns.add(collapse_before_cast);
    }
}

/// Expands the source of a cast that only forgets, if the sizes that it knows are known for the result too.
fn expand_before_cast(op: ExpandShapeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (source, ty) = more_static_source(ir, op.src(ir))?;
    let groups = Reassociation::of(ir, *op);
    let mut shape: Vec<Mixed> = Mixed::join(op.static_output_shape(ir), op.output_shape(ir)).collect();
    sizes::fold_constants(ir, &mut shape, |size| size >= 0);
    let statics = sizes::statics(&shape);
    if groups.checked_collapse(&statics)? != ty.shape() {
        return None;
    }
    if layout::expanded(ty, &statics, &groups)? == op.result_type(ir) {
        op.set_src(rewriter, source);
        return Some(());
    }
    let new = ExpandShapeOp::build_expansion(ir, source, &groups, &shape)?;
    replace_with_cast(rewriter, *op, new)
}

/// Collapses the source of a cast that only forgets.
fn collapse_before_cast(op: CollapseShapeOp, rewriter: &mut Rewriter) -> Option<()> {
    let (source, ty) = more_static_source(rewriter, op.src(rewriter))?;
    let groups = Reassociation::of(rewriter, *op);
    groups.checked_collapse(ty.shape())?;
    let collapsed = layout::collapsed(ty, &groups)?;
    if collapsed == op.result_type(rewriter) {
        op.set_src(rewriter, source);
        return Some(());
    }
    // A cast to the default layout also promises that the elements are contiguous, which the source may contradict.
    if !are_cast_compatible(collapsed.into(), op.result_type(rewriter).into()) {
        return None;
    }
    let new = CollapseShapeOp::build_collapse(rewriter, source, &groups)?;
    replace_with_cast(rewriter, *op, new)
}
