//! Arithmetic on floats.
//!
//! A result for which the format has no value is poison, such as `0 / 0` where there is no NaN.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use opdef::num::{ApFloat, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_arith::{
    AddFOp, DivFOp, FastMath, MaxNumFOp, MaximumFOp, MinNumFOp, MinimumFOp, MulFOp, NegFOp, RemFOp, SubFOp,
};
use opdef_interpret::{Datum, Flow, Machine, Meanings, Outcome};

use super::{fast_math, on_floats, or_poison};

type Operator = fn(ApFloat, ApFloat) -> ApFloat;

pub(super) fn add(meanings: &mut Meanings) {
    meanings
        .add(negate)
        .add(divide)
        .add(|op: AddFOp, ir, machine| arithmetic(*op, ir, machine, op.fastmath(ir), |a, b| a + b))
        .add(|op: SubFOp, ir, machine| arithmetic(*op, ir, machine, op.fastmath(ir), |a, b| a - b))
        .add(|op: MulFOp, ir, machine| arithmetic(*op, ir, machine, op.fastmath(ir), |a, b| a * b))
        .add(|op: RemFOp, ir, machine| arithmetic(*op, ir, machine, op.fastmath(ir), |a, b| a % b))
        .add(|op: MaximumFOp, ir, machine| binary(*op, ir, machine, op.fastmath(ir), extremum(Greater)))
        .add(|op: MinimumFOp, ir, machine| binary(*op, ir, machine, op.fastmath(ir), extremum(Less)))
        .add(|op: MaxNumFOp, ir, machine| binary(*op, ir, machine, op.fastmath(ir), extreme_number(Greater)))
        .add(|op: MinNumFOp, ir, machine| binary(*op, ir, machine, op.fastmath(ir), extreme_number(Less)));
}

/// `number` rounded to `format`, if that has a value to stand for it.
pub(crate) fn round(number: ApFloat, format: FloatKind, rounding: Rounding) -> Option<ApFloat> {
    let rounded = number.convert(format, rounding).0;
    let has_value = if number.is_nan() || number.is_infinite() {
        rounded.is_nan() || rounded.is_infinite()
    } else {
        format.has_zero() || !(number.is_zero() || number.is_negative())
    };
    has_value.then_some(rounded)
}

/// What `operator` gives in the format of its operands, if that has a value for it.
pub(super) fn apply(operator: Operator, a: ApFloat, b: ApFloat) -> Option<ApFloat> {
    if a.kind().has_infinity() {
        return Some(operator(a, b));
    }
    // A format without infinities has so few bits that rounding by way of an `f64` does no harm.
    let widen = |number: ApFloat| ApFloat::from_f64(FloatKind::F64, number.to_f64());
    round(operator(widen(a), widen(b)), a.kind(), Rounding::NearestEven)
}

fn binary(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    flags: Flags<FastMath>,
    compute: impl Fn(&mut Machine<'_>, ApFloat, ApFloat) -> Option<ApFloat>,
) -> Outcome<Flow> {
    let operands = [op.operands(ir)[0], op.operands(ir)[1]];
    let results = on_floats(machine, operands, |machine, a, b| {
        let strict = compute(machine, a, b)?;
        fast_math::result(machine, flags, &[a, b], strict)
    });
    results.map(Flow::from)
}

fn arithmetic(op: Op, ir: &Ir, machine: &mut Machine<'_>, flags: Flags<FastMath>, operator: Operator) -> Outcome<Flow> {
    binary(op, ir, machine, flags, |machine, a, b| Some(fast_math::approximate(machine, flags, apply(operator, a, b)?)))
}

fn divide(op: DivFOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let flags = op.fastmath(ir);
    binary(*op, ir, machine, flags, |machine, dividend, divisor| {
        // Only here does the sign of a zero operand show in a result that is not zero.
        let has_free_sign = flags.contains(FastMath::Nsz) && divisor.is_zero();
        let divisor = if has_free_sign && machine.deviates() { -divisor } else { divisor };
        Some(fast_math::approximate(machine, flags, apply(|a, b| a / b, dividend, divisor)?))
    })
}

fn negate(op: NegFOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let results = machine.elementwise([op.operand(ir)], |machine, [operand]| {
        let &Datum::Float(number) = operand else { return Ok(Datum::Poison) };
        if !number.kind().has_zero() && !number.is_nan() {
            return Ok(Datum::Poison);
        }
        Ok(or_poison(fast_math::result(machine, op.fastmath(ir), &[number], -number)))
    });
    results.map(Flow::from)
}

/// Picks the operand that is `wanted`, compared with the other. A NaN wins.
fn extremum(wanted: Ordering) -> impl Fn(&mut Machine<'_>, ApFloat, ApFloat) -> Option<ApFloat> {
    move |_, a, b| {
        let first_wins = match a.compare(b) {
            None => a.is_nan(),
            Some(Equal) => a.is_negative() == (wanted == Less),
            Some(order) => order == wanted,
        };
        Some(if first_wins { a } else { b })
    }
}

/// Picks the operand that is `wanted`, compared with the other. A NaN loses, and either of two zeros will do.
fn extreme_number(wanted: Ordering) -> impl Fn(&mut Machine<'_>, ApFloat, ApFloat) -> Option<ApFloat> {
    move |machine, a, b| match a.compare(b) {
        None => Some(if a.is_nan() { b } else { a }),
        Some(Equal) if a != b && machine.deviates() => extremum(wanted.reverse())(machine, a, b),
        Some(_) => extremum(wanted)(machine, a, b),
    }
}
