//! Conversions between types.

use opdef::num::{ApFloat, ApInt, FloatKind, FloatStatus, Rounding};
use opdef::prelude::*;
use opdef::types::BaseMemRefType;
use opdef_arith::{
    BitcastOp, ExtFOp, ExtSIOp, ExtUIOp, FPToSIOp, FPToUIOp, FastMath, IndexCastOp, IndexCastUIOp, RoundingMode,
    SIToFPOp, ScalingExtFOp, ScalingTruncFOp, TruncFOp, TruncIOp, UIToFPOp,
};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};

use super::float::{apply, round};
use super::integer::keeps;
use super::{charge_for_width, fast_math, on_floats, or_poison};

pub(super) fn add(meanings: &mut Meanings) {
    meanings
        .add(|op: ExtSIOp, ir, machine| resize(*op, ir, machine, ApInt::sext))
        .add(|op: ExtUIOp, ir, machine| resize(*op, ir, machine, ApInt::zext))
        .add(|op: IndexCastOp, ir, machine| resize(*op, ir, machine, ApInt::sext))
        .add(|op: IndexCastUIOp, ir, machine| resize(*op, ir, machine, ApInt::zext))
        .add(|op: SIToFPOp, ir, machine| integer_to_float(*op, ir, machine, true))
        .add(|op: UIToFPOp, ir, machine| integer_to_float(*op, ir, machine, false))
        .add(|op: FPToSIOp, ir, machine| float_to_integer(*op, ir, machine, true))
        .add(|op: FPToUIOp, ir, machine| float_to_integer(*op, ir, machine, false))
        .add(|op: ExtFOp, ir, machine| reformat(*op, ir, machine, op.fastmath(ir), None))
        .add(|op: TruncFOp, ir, machine| reformat(*op, ir, machine, op.fastmath(ir), op.rounding_mode(ir)))
        .add(truncate)
        .add(bitcast)
        .add(scaling_extend)
        .add(scaling_truncate);
}

/// Applies `scalar` to each element of the op's operand that is not poison.
fn convert(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    scalar: impl Fn(&mut Machine<'_>, &Datum) -> Outcome<Datum>,
) -> Outcome<Flow> {
    let input = op.operands(ir)[0];
    if input.ty(ir).is::<BaseMemRefType>() {
        return Err(Fault::unsupported("it does not say what becomes of the buffer"));
    }
    let width = input.ty(ir).element_type_or_self().storage_width().unwrap_or(0).max(result_width(op, ir));
    let results = machine.elementwise([input], |machine, [element]| {
        charge_for_width(machine, width)?;
        if element.is_poison() { Ok(Datum::Poison) } else { scalar(machine, element) }
    });
    results.map(Flow::from)
}

fn result_element(op: Op, ir: &Ir) -> Type {
    op.results(ir)[0].ty(ir).element_type_or_self()
}

fn result_width(op: Op, ir: &Ir) -> u32 {
    result_element(op, ir).storage_width().unwrap_or(0)
}

fn result_format(op: Op, ir: &Ir) -> Outcome<FloatKind> {
    result_element(op, ir).float_kind().ok_or_else(|| Fault::unsupported("its result is no float"))
}

fn resize(op: Op, ir: &Ir, machine: &mut Machine<'_>, resize: fn(&ApInt, u32) -> ApInt) -> Outcome<Flow> {
    let width = result_width(op, ir);
    convert(op, ir, machine, |_, input| Ok(resize(input.as_int()?, width).into()))
}

fn truncate(op: TruncIOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let width = result_width(*op, ir);
    convert(*op, ir, machine, |_, input| {
        let wide = input.as_int()?;
        let narrow = wide.trunc(width);
        let is_kept = keeps(op.overflow(ir), |extend| extend(&narrow, wide.width()) == *wide);
        Ok(or_poison(is_kept.then_some(narrow)))
    })
}

fn integer_to_float(op: Op, ir: &Ir, machine: &mut Machine<'_>, is_signed: bool) -> Outcome<Flow> {
    let format = result_format(op, ir)?;
    convert(op, ir, machine, |_, input| {
        let integer = input.as_int()?;
        if !format.has_zero() && (integer.is_zero() || (is_signed && integer.is_negative())) {
            return Ok(Datum::Poison);
        }
        Ok(ApFloat::from_int(format, integer, is_signed).into())
    })
}

fn float_to_integer(op: Op, ir: &Ir, machine: &mut Machine<'_>, is_signed: bool) -> Outcome<Flow> {
    let width = result_width(op, ir);
    convert(op, ir, machine, |_, input| Ok(or_poison(input.as_float()?.to_int(width, is_signed))))
}

fn reformat(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    flags: Option<Flags<FastMath>>,
    mode: Option<RoundingMode>,
) -> Outcome<Flow> {
    let format = result_format(op, ir)?;
    let flags = flags.unwrap_or_default();
    convert(op, ir, machine, |machine, input| {
        let number = input.as_float()?;
        let Some(mut rounded) = round(number, format, rounding(mode)) else { return Ok(Datum::Poison) };
        if !flags.is_empty() && number.convert(format, rounding(mode)).1 == FloatStatus::Inexact {
            rounded = fast_math::approximate(machine, flags, rounded);
        }
        Ok(or_poison(fast_math::result(machine, flags, &[number], rounded)))
    })
}

fn rounding(mode: Option<RoundingMode>) -> Rounding {
    match mode {
        None | Some(RoundingMode::ToNearestEven) => Rounding::NearestEven,
        Some(RoundingMode::ToNearestAway) => Rounding::NearestAway,
        Some(RoundingMode::Downward) => Rounding::TowardNegative,
        Some(RoundingMode::Upward) => Rounding::TowardPositive,
        Some(RoundingMode::TowardZero) => Rounding::TowardZero,
    }
}

fn bitcast(op: BitcastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let format = result_element(*op, ir).float_kind();
    convert(*op, ir, machine, |machine, input| {
        let bits = match input {
            Datum::Float(number) => {
                // The op that made a NaN could have made any other, and only here does that choice show.
                if number.is_nan() {
                    machine.deviates();
                }
                number.to_int_bits()
            }
            _ => input.as_int()?.clone(),
        };
        Ok(match format {
            Some(format) => ApFloat::from_int_bits(format, &bits).into(),
            None => bits.into(),
        })
    })
}

/// The power of two that the exponent of `scale` stands for, in `format`.
fn power_of_two(scale: ApFloat, format: FloatKind) -> Option<ApFloat> {
    let magnitude = if scale.is_negative() { -scale } else { scale };
    round(magnitude.convert(FloatKind::F8E8M0FNU, Rounding::TowardZero).0, format, Rounding::NearestEven)
}

fn scaling_extend(op: ScalingExtFOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let format = result_format(*op, ir)?;
    let flags = op.fastmath(ir).unwrap_or_default();
    let results = on_floats(machine, [op.input(ir), op.scale(ir)], |machine, number, scale| {
        let wide = round(number, format, Rounding::NearestEven)?;
        let product = apply(|a, b| a * b, wide, power_of_two(scale, format)?)?;
        let product = fast_math::approximate(machine, flags, product);
        fast_math::result(machine, flags, &[number, scale], product)
    });
    results.map(Flow::from)
}

fn scaling_truncate(op: ScalingTruncFOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let format = result_format(*op, ir)?;
    let flags = op.fastmath(ir).unwrap_or_default();
    let results = on_floats(machine, [op.input(ir), op.scale(ir)], |machine, number, scale| {
        let quotient = apply(|a, b| a / b, number, power_of_two(scale, number.kind())?)?;
        let narrow = round(quotient, format, rounding(op.rounding_mode(ir)))?;
        let narrow = fast_math::approximate(machine, flags, narrow);
        fast_math::result(machine, flags, &[number, scale], narrow)
    });
    results.map(Flow::from)
}
