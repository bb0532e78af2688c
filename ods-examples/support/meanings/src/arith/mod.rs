//! The meanings of the `arith` dialect.

mod casts;
mod compare;
mod division;
pub(crate) mod fast_math;
pub(crate) mod float;
mod integer;

use opdef::num::{ApFloat, ApInt};
use opdef::{Ir, Value};
use opdef_arith::ConstantOp;
use opdef_interpret::{Datum, Flow, Machine, Meanings, Outcome};

/// Work on an integer takes a step for each pair of pieces of so many bits, as long multiplication does.
const BITS_PER_STEP: u32 = 1024;

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(constant);
    casts::add(meanings);
    compare::add(meanings);
    division::add(meanings);
    float::add(meanings);
    integer::add(meanings);
}

fn constant(op: ConstantOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.constant(op.value(ir)).map(Flow::from)
}

/// Applies `scalar` to each position of two operands. If one is poison as a whole, shape and all, so is the result.
pub(crate) fn on_pairs(
    machine: &mut Machine<'_>,
    operands: [Value; 2],
    scalar: impl FnMut(&mut Machine<'_>, [&Datum; 2]) -> Outcome<Datum>,
) -> Outcome<Datum> {
    let result = machine.elementwise(operands, scalar)?;
    if matches!(result, Datum::Tensor(_)) && machine.get_all(&operands)?.iter().any(Datum::is_poison) {
        return Ok(Datum::Poison);
    }
    Ok(result)
}

/// Applies `compute` to each position of two integer operands. Poison in either gives poison, and so does `None`.
pub(crate) fn on_integers<R: Into<Datum>>(
    machine: &mut Machine<'_>,
    operands: [Value; 2],
    compute: impl Fn(&ApInt, &ApInt) -> Option<R>,
) -> Outcome<Datum> {
    on_pairs(machine, operands, |machine, [lhs, rhs]| {
        if lhs.is_poison() || rhs.is_poison() {
            return Ok(Datum::Poison);
        }
        charge_for_width(machine, lhs.as_int()?.width())?;
        Ok(or_poison(compute(lhs.as_int()?, rhs.as_int()?)))
    })
}

/// The same, for two float operands.
fn on_floats<R: Into<Datum>>(
    machine: &mut Machine<'_>,
    operands: [Value; 2],
    compute: impl Fn(&mut Machine<'_>, ApFloat, ApFloat) -> Option<R>,
) -> Outcome<Datum> {
    on_pairs(machine, operands, |machine, [lhs, rhs]| {
        if lhs.is_poison() || rhs.is_poison() {
            return Ok(Datum::Poison);
        }
        Ok(or_poison(compute(machine, lhs.as_float()?, rhs.as_float()?)))
    })
}

pub(crate) fn or_poison(result: Option<impl Into<Datum>>) -> Datum {
    result.map_or(Datum::Poison, Into::into)
}

pub(crate) fn charge_for_width(machine: &mut Machine<'_>, width: u32) -> Outcome<()> {
    machine.take_steps(u64::from(width / BITS_PER_STEP).pow(2))
}
