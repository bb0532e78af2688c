//! Comparing integers, and choosing.

use opdef::prelude::*;

use crate::CmpIPredicate::{Eq, Ne};
use crate::{CmpIOp, ConstantOp, ExtSIOp, ExtUIOp, SelectOp, XOrIOp};

/// Whether an `i1` can be extended to `ty`.
fn is_wider_than_bool(ty: Type) -> bool {
    ty.is_signless_integer() && ty.int_width() > Some(1)
}

pattern! {
    /// Extended values are equal if the narrow ones are.
    pub(super) fn equate_before_extension(ir) {
        CmpIOp { predicate: predicate @ (Eq | Ne), lhs: ExtSIOp { input: x }, rhs: ExtSIOp { input: y } }
        | CmpIOp { predicate: predicate @ (Eq | Ne), lhs: ExtUIOp { input: x }, rhs: ExtUIOp { input: y } }
            if x.ty(ir) == y.ty(ir) => CmpIOp::build(predicate, x, y),
    }

    /// A choice within a choice on the same condition is already made.
    pub(super) fn nested_select(ir) {
        SelectOp { condition, true_value: yes, false_value: SelectOp { condition, false_value: no } }
        | SelectOp { condition, true_value: SelectOp { condition, true_value: yes }, false_value: no }
            => SelectOp::build(condition, yes, no),
    }

    /// Negating the condition swaps the values.
    pub(super) fn select_on_negation(ir) {
        SelectOp { condition: XOrIOp { lhs: condition, rhs: const bool(true) }, true_value, false_value }
            => SelectOp::build(condition, false_value, true_value),
    }

    /// A choice between the scalars 0 and 1 is the condition or its negation, extended.
    pub(super) fn select_as_logic(ir) {
        SelectOp { condition, true_value: const bool(false), false_value: const bool(true) }
            => XOrIOp::build(condition, ConstantOp::build(true)),
        SelectOp { condition, true_value: const 1, false_value: const 0, result } if is_wider_than_bool(result.ty(ir))
            => ExtUIOp::build(condition),
        SelectOp { condition, true_value: const 0, false_value: const 1, result } if is_wider_than_bool(result.ty(ir))
            => ExtUIOp::build(XOrIOp::build(condition, ConstantOp::build(true))),
    }
}
