//! Quotients and remainders of integers.

use opdef::num::ApInt;
use opdef::{Ir, Op};
use opdef_arith::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};

use self::Reading::{Signed, Unsigned};
use super::{charge_for_width, on_pairs, or_poison};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Signed,
    Unsigned,
}

/// A division that has rounded toward zero.
struct Division {
    quotient: ApInt,
    remainder: ApInt,
    /// Whether the exact quotient is below zero, if there is a remainder.
    is_negative: bool,
}

pub(super) fn add(meanings: &mut Meanings) {
    meanings
        .add(|op: DivSIOp, ir, machine| divide(*op, ir, machine, Signed, |it| it.truncated(op.is_exact(ir))))
        .add(|op: DivUIOp, ir, machine| divide(*op, ir, machine, Unsigned, |it| it.truncated(op.is_exact(ir))))
        .add(|op: CeilDivSIOp, ir, machine| divide(*op, ir, machine, Signed, |it| Some(it.ceiling())))
        .add(|op: CeilDivUIOp, ir, machine| divide(*op, ir, machine, Unsigned, |it| Some(it.ceiling())))
        .add(|op: FloorDivSIOp, ir, machine| divide(*op, ir, machine, Signed, |it| Some(it.floor())))
        .add(|op: RemSIOp, ir, machine| divide(*op, ir, machine, Signed, |it| Some(it.remainder)))
        .add(|op: RemUIOp, ir, machine| divide(*op, ir, machine, Unsigned, |it| Some(it.remainder)));
}

/// Poison could be any value, so it is undefined behaviour wherever some value would be.
fn divide(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    reading: Reading,
    result: impl Fn(Division) -> Option<ApInt>,
) -> Outcome<Flow> {
    let operands = [op.operands(ir)[0], op.operands(ir)[1]];
    let results = on_pairs(machine, operands, |machine, [dividend, divisor]| {
        let divisor = divisor.as_int()?;
        if divisor.is_zero() {
            return Err(Fault::undefined("division by zero"));
        }
        if reading == Signed && divisor.is_all_ones() && dividend.as_int()?.is_signed_min() {
            return Err(Fault::undefined("the least value is divided by -1"));
        }
        if dividend.is_poison() {
            return Ok(Datum::Poison);
        }
        charge_for_width(machine, divisor.width())?;
        Ok(or_poison(Division::new(dividend.as_int()?, divisor, reading).and_then(&result)))
    });
    results.map(Flow::from)
}

impl Division {
    fn new(dividend: &ApInt, divisor: &ApInt, reading: Reading) -> Option<Self> {
        let (quotient, remainder) = match reading {
            Signed => dividend.div_rem_signed(divisor)?,
            Unsigned => dividend.div_rem_unsigned(divisor)?,
        };
        let is_negative = reading == Signed && remainder.is_negative() != divisor.is_negative();
        Some(Self { quotient, remainder, is_negative })
    }

    fn truncated(self, must_be_exact: bool) -> Option<ApInt> {
        (!must_be_exact || self.remainder.is_zero()).then_some(self.quotient)
    }

    fn ceiling(self) -> ApInt {
        if self.remainder.is_zero() || self.is_negative {
            return self.quotient;
        }
        &self.quotient + &ApInt::one(self.quotient.width())
    }

    fn floor(self) -> ApInt {
        if self.remainder.is_zero() || !self.is_negative {
            return self.quotient;
        }
        &self.quotient - &ApInt::one(self.quotient.width())
    }
}
