//! The folders: what each op equals when its operands are constant, equal, or undo one another.

mod bits;
mod casts;
mod compare;
mod constants;
mod division;
mod float;
mod sums;

use opdef::prelude::*;

/// The constant of `like`'s type that is `value` throughout.
fn filled(ir: &Ir, like: Value, value: i64) -> Option<Folded> {
    crate::splat(like.ty(ir), value).map(Folded::from)
}

/// The two operands of the `O` that defines `value`.
fn operands_of<O: TypedOp>(ir: &Ir, value: Value) -> Option<[Value; 2]> {
    value.defining_op(ir).filter(|op| op.name(ir) == O::NAME)?.operands(ir).first_chunk().copied()
}

/// If `value` is an `O` of `known` and something else, in either order, that other operand.
fn partner_in<O: TypedOp>(ir: &Ir, value: Value, known: Value) -> Option<Value> {
    match operands_of::<O>(ir, value)? {
        [other, rhs] if rhs == known => Some(other),
        [lhs, other] if lhs == known => Some(other),
        _ => None,
    }
}
