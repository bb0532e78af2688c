//! When a division may run although the program did not ask for it.

use opdef::attributes::DenseElementsAttr;
use opdef::effects::{ConditionallySpeculatable, Speculatability};
use opdef::num::ApInt;
use opdef::prelude::*;

/// The op has no effects, but traps if its second operand is zero.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable = Unsigned])]
pub struct UnsignedDivision;

/// The op has no effects, but traps if its second operand is zero, and may if it is -1.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoMemoryEffect], provides = [ConditionallySpeculatable = Signed])]
pub struct SignedDivision;

/// Whether the divisor is a constant whose elements all pass `test`.
fn divisor_is(ir: &Ir, op: Op, test: impl Fn(&ApInt) -> bool) -> bool {
    let Some(&divisor) = op.operands(ir).get(1) else { return false };
    match divisor.constant_as::<DenseElementsAttr>(ir) {
        Some(elements) => !elements.is_empty() && elements.stored_bits().all(|element| test(&element)),
        None => divisor.constant_int(ir).is_some_and(test),
    }
}
