//! Converting the types of an op that otherwise stays the same.

use crate::interfaces::{Callable, FunctionLike};
use crate::ir::OpState;
use crate::rewrite::{Rewriter, Root};

/// A pattern that converts the types of an op's operands, results and block arguments, and a function's signature.
///
/// It suits ops that only forward values, such as functions, calls, branches and loops:
/// `patterns.add(convert_types::<CallOp>)`. With [`Op`](crate::Op) as the root it serves every op that is not legal.
pub fn convert_types<R: Root>(op: R, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let op = op.into_op();
    let types = rewriter.type_converter()?;
    if types.has_legal_types(rewriter, op) {
        return None;
    }
    if let Some(function) = op.cast::<dyn FunctionLike>(rewriter) {
        let signature = types.convert_signature(function.signature(rewriter));
        function.set_signature(rewriter, signature);
    }
    let regions = op.regions(rewriter).to_vec();
    for &region in &regions {
        rewriter.convert_arguments(region);
    }
    let operands = rewriter.converted_operands(op);
    if op.result_types(rewriter).all(|ty| types.is_legal(ty)) {
        if !operands.is_empty() {
            rewriter.set_operands(op, operands);
        }
        return Some(());
    }

    let mut state = OpState::like(rewriter, op);
    state.set_operands(operands).set_result_types(op.result_types(rewriter).map(|ty| types.convert(ty)));
    let new = rewriter.create_from(state);
    for (source, target) in regions.into_iter().zip(new.regions(rewriter).to_vec()) {
        rewriter.move_blocks(source, target, None)?;
    }
    rewriter.replace(op, new)
}
