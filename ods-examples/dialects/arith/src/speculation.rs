//! When a division may run although the program did not ask for it.

use opdef::num::ApInt;
use opdef::prelude::*;

/// The op has no effects, but traps if its second operand is zero.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable for Unsigned])]
pub struct UnsignedDivision;

impl ConditionallySpeculatable for Unsigned {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        Speculatability::Speculatable.only_if(divisor_is(ir, self.0, |it| !it.is_zero()))
    }
}

/// The op has no effects, but traps if its second operand is zero, and may if it is -1.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable for Signed])]
pub struct SignedDivision;

impl ConditionallySpeculatable for Signed {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        // Like MLIR, this sees a divisor as one interval, which must not span a value that traps.
        let is_positive = divisor_is(ir, self.0, |it| !it.is_negative() && !it.is_zero());
        let is_below_minus_one = divisor_is(ir, self.0, |it| it.is_negative() && !it.is_all_ones());
        Speculatability::Speculatable.only_if(is_positive || is_below_minus_one)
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
