//! The canonicalization of destination-style ops, of any dialect.

use opdef::prelude::*;

use crate::InsertSliceOp;
use crate::cast::{cast_to, more_static_source};

/// Gives an op that writes into destinations the sources of forgetful casts, and casts its results in their place.
pub(crate) fn compute_before_casts(op: Dyn<dyn DestinationStyle>, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let source = |&operand: &Value| more_static_source(ir, operand).map(|(source, _)| source);
    op.operands(ir).iter().find_map(source)?;
    // The sizes of a slice and the arguments of a loop's body would have to change too.
    if op.is::<InsertSliceOp>(ir) || op.is::<dyn LoopLike>(ir) {
        return None;
    }
    let operands: Vec<Value> = op.operands(ir).iter().map(|operand| source(operand).unwrap_or(*operand)).collect();
    let old_types: Vec<Type> = op.result_types(ir).collect();
    let mut tensors = ir.types_of(operands.get(op.destination_range(ir))?).filter(|&ty| AnyTensor::DEF.accepts(ty));
    let refined = |&ty: &Type| if AnyTensor::DEF.accepts(ty) { tensors.next().unwrap_or(ty) } else { ty };
    let new_types: Vec<Type> = old_types.iter().map(refined).collect();
    drop(tensors);

    let new = rewriter.rebuild(op, &new_types)?;
    rewriter.set_operands(new, operands);
    let results = new.results(rewriter).to_vec().into_iter().zip(old_types);
    let results: Vec<Value> = results.map(|(result, ty)| cast_to(rewriter, result, ty)).collect();
    rewriter.replace(op, results)
}
