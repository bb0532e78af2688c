//! The folds that follow from an op's traits.

use super::Folded;
use crate::interfaces::CastLike;
use crate::traits::{Commutative, Idempotent, Involution};
use crate::{Ir, Op, Value};

pub(super) fn fold(ir: &Ir, op: Op) -> Option<Folded> {
    let view = op.view(ir);
    let name = view.name();
    let operands = view.operands();
    let same_kind_definition = |value: Value| value.defining_op(ir).filter(|inner| inner.name(ir) == name);
    match *operands {
        [] => None,
        [x] if name.has_trait::<Idempotent>() && same_kind_definition(x).is_some() => Some(x.into()),
        [x, y] if x == y && name.has_trait::<Idempotent>() => Some(x.into()),
        [x] if name.has_trait::<Involution>() => same_kind_definition(x)?.operands(ir).first().map(|&it| it.into()),
        // Two operands are in order unless the first is constant.
        [x, _] if name.has_trait::<Commutative>() && x.constant(ir).is_none() => None,
        _ if name.has_trait::<Commutative>() => constants_last(ir, op),
        _ if op.is::<dyn CastLike>(ir) && op.operand_types(ir).eq(op.result_types(ir)) => {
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
