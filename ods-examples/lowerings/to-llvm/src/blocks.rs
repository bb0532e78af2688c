//! Editing the control-flow graph.

use opdef::builtin::UnrealizedConversionCastOp;
use opdef::convert::TypeConverter;
use opdef::prelude::*;

/// Whether the region around `op` may have more blocks.
pub(crate) fn can_branch(ir: &Ir, op: Op) -> bool {
    let Some(parent) = op.parent(ir) else { return false };
    parent.is::<dyn FunctionLike>(ir) || parent.is::<opdef_scf::ExecuteRegionOp>(ir)
}

/// Splits the block of `op` before it, and returns the part that starts with `op`. The rewriter goes on at the end of
/// the other part.
pub(crate) fn split_before(rw: &mut Rewriter<'_>, op: Op) -> Option<Block> {
    // It is the earlier ops that move, or lowering the ops of a long block one by one would take quadratic time.
    let rest = op.block(rw)?;
    let region = rest.region(rw)?;
    let head = rw.insert_block(region, Some(rest), []);
    for old in rest.arguments(rw).to_vec() {
        let ty = old.ty(rw);
        let location = old.location(rw);
        let new = rw.add_argument(head, ty, location);
        rw.replace_all_uses(old, new);
    }
    rw.erase_arguments(rest, |_| true)?;
    rw.replace_block_uses(rest, head);
    while let Some(earlier) = rest.first_op(rw).filter(|&first| first != op) {
        rw.move_op(earlier, InsertPoint::End(head))?;
    }
    rw.set_point(InsertPoint::End(head));
    Some(rest)
}

/// `value` as its users still expect it.
pub(crate) fn cast_to(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if value.ty(b) == ty { value } else { b.create_value(UnrealizedConversionCastOp::build([value]).returning([ty])) }
}

/// Converts the types of the arguments of `block`. Their users get the old types through casts.
pub(crate) fn convert_arguments(b: &mut Builder<'_>, block: Block, types: &TypeConverter) {
    for index in 0..block.arguments(b).len() {
        let argument = block.arguments(b)[index];
        let old = argument.ty(b);
        let new = types.convert(old);
        if new != old {
            b.set_type(argument, new);
            let as_before = cast_to(&mut b.at(InsertPoint::Start(block)), argument, old);
            b.replace_uses_if(argument, as_before, |ir, usage| as_before.defining_op(ir) != Some(usage.op));
        }
    }
}
