//! The folds that follow from an op's traits.

use super::Folded;
use crate::interfaces::CastLike;
use crate::traits::{Commutative, Idempotent, Involution};
use crate::{Ir, Op, Value};

#[inline]
pub(super) fn fold(ir: &Ir, op: Op) -> Option<Folded> {
    let operands = op.operands(ir);
    let same_kind_definition = |value: Value| value.defining_op(ir).filter(|inner| inner.name(ir) == op.name(ir));
    match *operands {
        [] => None,
        [x] if op.has_trait::<Idempotent>(ir) && same_kind_definition(x).is_some() => Some(x.into()),
        [x, y] if x == y && op.has_trait::<Idempotent>(ir) => Some(x.into()),
        [x] if op.has_trait::<Involution>(ir) => {
            same_kind_definition(x)?.operands(ir).first().map(|&inner| inner.into())
        }
        _ if op.has_trait::<Commutative>(ir) => constants_last(ir, op),
        _ if op.operand_types(ir).eq(op.result_types(ir)) && op.is::<dyn CastLike>(ir) => {
            Some(Folded::each(operands.iter().copied()))
        }
        _ => None,
    }
}

fn constants_last(ir: &Ir, op: Op) -> Option<Folded> {
    let is_constant = |value: &Value| value.constant(ir).is_some();
    if op.operands(ir).is_sorted_by_key(is_constant) {
        return None;
    }
    let mut operands = op.operands(ir).to_vec();
    operands.sort_by_key(is_constant);
    Some(Folded::in_place(move |ir| ir.set_operands(op, operands)))
}
