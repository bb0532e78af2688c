//! Proving that a tensor keeps its shape from one iteration to the next.

use std::collections::HashSet;

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, TensorType};

use crate::{ForOp, ForallOp, IfOp, yielded};

/// Whether `tensor` has the sizes that the type `wanted` tells, whichever way control takes to it.
///
/// A value that the search meets again is a carried one, which has those sizes by induction.
pub(super) fn always_has_shape(ir: &Ir, tensor: Value, wanted: Type) -> bool {
    let mut pending = vec![tensor];
    let mut seen = HashSet::new();
    while let Some(value) = pending.pop() {
        if !seen.insert(value) || tells_sizes_of(value.ty(ir), wanted) {
            continue;
        }
        let Some(sources) = shape_sources(ir, value) else { return false };
        pending.extend(sources);
    }
    true
}

/// Whether `ty` is a tensor type with the rank of `other`, and with each size that `other` has.
pub(super) fn tells_sizes_of(ty: Type, other: Type) -> bool {
    let Some((ty, other)) = ty.cast::<RankedTensorType>().zip(other.cast::<RankedTensorType>()) else { return false };
    ty.rank() == other.rank()
        && ty.shape().iter().zip(other.shape()).all(|(&own, &size)| size == own || size == DYNAMIC)
}

/// Tensors of which one always has the same shape as `value`, if such are known.
fn shape_sources(ir: &Ir, value: Value) -> Option<Vec<Value>> {
    match value.definition(ir) {
        Definition::Result(op, index) => result_sources(ir, op, index),
        Definition::Argument(block, index) => {
            let holder = block.parent(ir)?;
            let variables = holder.cast::<dyn LoopLike>(ir)?.induction_variables(ir).len();
            // In these loops a carried value is like the result that it becomes.
            if !holder.is::<ForOp>(ir) && !holder.is::<ForallOp>(ir) {
                return None;
            }
            result_sources(ir, holder, index.checked_sub(variables)?)
        }
        Definition::Outside => None,
    }
}

fn result_sources(ir: &Ir, op: Op, index: usize) -> Option<Vec<Value>> {
    if let Some(op) = op.cast::<ForOp>(ir) {
        return Some(vec![op.init_args(ir)[index], yielded(ir, op.region(ir))[index]]);
    }
    if op.is::<IfOp>(ir) {
        return Some(op.regions(ir).iter().map(|&region| yielded(ir, region)[index]).collect());
    }
    if let Some(update) = op.cast::<dyn DestinationStyle>(ir) {
        return Some(vec![update.tied_destination(ir, op.results(ir)[index])?]);
    }
    if op.has_trait::<Elementwise>(ir) || op.is::<dyn CastLike>(ir) {
        return Some(vec![*op.operands(ir).iter().find(|operand| operand.ty(ir).is::<TensorType>())?]);
    }
    None
}
