//! `memref.dim`

use opdef::prelude::*;
use opdef_arith::IndexCastOp;
use opdef_shaped::dim::fold_dim;
use opdef_shaped::sizes::selected_dim;

use crate::cast::bypass_casts;
use crate::{AllocOp, AllocaOp, LoadOp, ReshapeOp, SubViewOp, ViewOp};

/// Returns the size of one dimension, which must exist. The op is speculatable only if it is known to.
///
/// ```mlir
/// func.func @columns(%matrix: memref<4x?xf32>) -> index {
///   %one = arith.constant 1 : index
///   %columns = memref.dim %matrix, %one : memref<4x?xf32>
///   return %columns : index
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, MemRefsNormalizable],
    interfaces = [ConditionallySpeculatable, ShapedDim],
    result_name = "dim",
    format = "attr-dict $source `,` $index `:` type($source)"
)]
pub struct DimOp {
    source: Operand<AnyNon0RankedOrUnrankedMemRef>,
    index: Operand<Index>,
    result: OpResult<Index>,
}

impl ShapedDim for DimOp {}

impl ConditionallySpeculatable for DimOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        Speculatability::Speculatable.only_if(selected_dim(ir, self.source(ir), self.index(ir)).is_some())
    }
}

impl Fold for DimOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_dim(ir, self.source(ir), self.index(ir), dynamic_sizes, || bypass_casts(ir, *self, |_| true))
    }
}

/// The operands that gave `buffer` its dynamic sizes.
fn dynamic_sizes(ir: &Ir, buffer: Value) -> Option<&[Value]> {
    let op = buffer.defining_op(ir)?;
    (op.cast::<AllocOp>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<AllocaOp>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<ViewOp>(ir).map(|op| op.sizes(ir)))
        .or_else(|| op.cast::<SubViewOp>(ir).map(|op| op.sizes(ir)))
}

impl Canonicalize for DimOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(load_size_of_reshape);
    }
}

/// Reads a size from the shape that a reshape was given, right after the reshape, before anything can change it.
fn load_size_of_reshape(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let reshape = op.source(ir).defined_by::<ReshapeOp>(ir)?;
    let index = op.index(ir);
    let is_available = if index.block(ir) == reshape.block(ir) {
        index.defining_op(ir).is_none_or(|definition| definition.is_before(ir, *reshape))
    } else {
        let outer = index.region(ir)?;
        let inner = reshape.parent_region(ir)?;
        op.block(ir) == reshape.block(ir) || outer != inner && outer.contains(ir, inner)
    };
    // The load must not run out of bounds on a path that never asks for this size.
    let is_in_bounds = index.constant_i64(ir).is_some_and(|dim| (0..reshape.shape_type(ir).shape()[0]).contains(&dim));
    if !is_available || !(is_in_bounds || always_follows(ir, *reshape, *op)) {
        return None;
    }
    rewriter.set_point(InsertPoint::After(*reshape));
    let mut size = rewriter.create_value(LoadOp::build(reshape.shape(rewriter), [index]));
    if !size.ty(rewriter).is_index() {
        size = rewriter.create_value(IndexCastOp::build(size).returning(Type::INDEX));
    }
    rewriter.replace(op, size)
}

/// Whether `later` is known to run whenever `earlier` has: nothing between them can branch, loop or end the program.
fn always_follows(ir: &Ir, earlier: Op, later: Op) -> bool {
    /// How far to look, so that the cost stays linear in a long block.
    const REACH: usize = 64;

    let only_touches_buffers = |effects: Vec<Effect>| effects.iter().all(|effect| effect.value().is_some());
    let falls_through = |op: Op| op.regions(ir).is_empty() && op.effects(ir).is_some_and(only_touches_buffers);
    let mut following = std::iter::successors(earlier.next(ir), |op| op.next(ir)).take(REACH);
    following.find(|&op| op == later || !falls_through(op)) == Some(later)
}
