//! Functions of integers.

use num_bigint::BigUint;
use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_interpret::{Datum, Flow, Machine, Meanings, Outcome};
use opdef_math::{AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp, IPowIOp};

use crate::arith::{charge_for_width, on_integers};

pub(super) fn add(meanings: &mut Meanings) {
    unary::<AbsIOp>(meanings, |number| if number.is_negative() { -number } else { number.clone() });
    count::<CountLeadingZerosOp>(meanings, |bits, width| width - bits.bits());
    count::<CountTrailingZerosOp>(meanings, |bits, width| bits.trailing_zeros().unwrap_or(width));
    count::<CtPopOp>(meanings, |bits, _| bits.count_ones());
    meanings.add(power);
}

fn unsigned(number: &ApInt) -> BigUint {
    let digits = (0..number.width()).step_by(32).map(|start| number.shift_right_unsigned(start).low_u64() as u32);
    BigUint::new(digits.collect())
}

fn unary<O: TypedOp>(meanings: &mut Meanings, compute: impl Fn(&ApInt) -> ApInt + Send + Sync + 'static) {
    meanings.add(move |op: O, ir, machine| {
        let results = machine.elementwise([op.operands(ir)[0]], |machine, [operand]| {
            let Datum::Int(number) = operand else { return Ok(Datum::Poison) };
            charge_for_width(machine, number.width())?;
            Ok(compute(number).into())
        });
        results.map(Flow::from)
    });
}

/// Gives `O` the meaning of `count`, which gets the bits of the operand and their number.
fn count<O: TypedOp>(meanings: &mut Meanings, count: fn(BigUint, u64) -> u64) {
    unary::<O>(meanings, move |number| ApInt::from_u64(number.width(), count(unsigned(number), number.width().into())));
}

fn power(op: IPowIOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    // Each bit of the exponent takes a multiplication.
    let width = op.lhs(ir).ty(ir).element_type_or_self().storage_width().unwrap_or(0);
    machine.take_steps(u64::from(width / 256).pow(3))?;
    let results = on_integers(machine, [op.lhs(ir), op.rhs(ir)], |base, exponent| {
        let magnitude = if exponent.is_negative() { -exponent } else { exponent.clone() };
        let power = unsigned(base).modpow(&unsigned(&magnitude), &(BigUint::from(1u8) << width));
        let power = ApInt::from_le_bytes(width, &power.to_bytes_le());
        if !exponent.is_negative() {
            return Some(power);
        }
        // The reciprocal of the base is whole only for 1 and -1, and otherwise rounds to zero.
        let (reciprocal, _) = ApInt::one(width).div_rem_signed(base)?;
        Some(if reciprocal.is_zero() { reciprocal } else { power })
    });
    results.map(Flow::from)
}
