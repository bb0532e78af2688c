//! When a division may run although the program did not ask for it.

use opdef::interface::Implementor;
use opdef::num::ApInt;
use opdef::prelude::*;

/// The op has no effects, but traps if its second operand is zero.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable = Division])]
pub struct UnsignedDivision;

/// The op has no effects, but traps if its second operand is zero, and may if it is -1.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable = Division])]
pub struct SignedDivision;

/// An op with one of the two traits.
#[derive(Clone, Copy)]
struct Division<O>(O);

impl<O: TypedOp> Implementor<Op> for Division<O> {
    fn view(op: Op) -> Option<Self> {
        O::view(op).map(Self)
    }
}

impl<O: TypedOp> From<Division<O>> for Op {
    fn from(division: Division<O>) -> Self {
        *division.0
    }
}

impl<O: TypedOp> ConditionallySpeculatable for Division<O> {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let all = |test: fn(&ApInt) -> bool| divisor_is(ir, *self.0, test);
        // Like MLIR, this sees a divisor as one interval, which must not span a value that traps.
        Speculatability::Speculatable.only_if(match self.0.has_trait::<SignedDivision>(ir) {
            true => all(|it| !it.is_negative() && !it.is_zero()) || all(|it| it.is_negative() && !it.is_all_ones()),
            false => all(|it| !it.is_zero()),
        })
    }
}

/// Whether the divisor is a constant whose elements all pass `test`.
fn divisor_is(ir: &Ir, op: Op, test: impl Fn(&ApInt) -> bool) -> bool {
    let Some(&divisor) = op.operands(ir).get(1) else { return false };
    match divisor.constant_as::<DenseElementsAttr>(ir) {
        Some(elements) => !elements.is_empty() && elements.stored_bits().all(|element| test(&element)),
        None => divisor.constant_int(ir).is_some_and(test),
    }
}
