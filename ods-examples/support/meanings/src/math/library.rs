//! The float ops that the host's math library computes.
//!
//! It has functions for `f32` and `f64`. A narrower format goes by way of `f64`, and a wider one cannot be run.

use opdef::num::{ApFloat, ApInt, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};
use opdef_math::*;

use super::{flags, on_floats};
use crate::arith::float::round;
use crate::arith::{fast_math, on_pairs, or_poison};

pub(super) fn add(meanings: &mut Meanings) {
    unary::<SinOp>(meanings, f32::sin, f64::sin);
    unary::<CosOp>(meanings, f32::cos, f64::cos);
    unary::<TanOp>(meanings, f32::tan, f64::tan);
    unary::<AsinOp>(meanings, f32::asin, f64::asin);
    unary::<AcosOp>(meanings, f32::acos, f64::acos);
    unary::<AtanOp>(meanings, f32::atan, f64::atan);
    unary::<SinhOp>(meanings, f32::sinh, f64::sinh);
    unary::<CoshOp>(meanings, f32::cosh, f64::cosh);
    unary::<TanhOp>(meanings, f32::tanh, f64::tanh);
    unary::<ExpOp>(meanings, f32::exp, f64::exp);
    unary::<Exp2Op>(meanings, f32::exp2, f64::exp2);
    unary::<ExpM1Op>(meanings, f32::exp_m1, f64::exp_m1);
    unary::<LogOp>(meanings, f32::ln, f64::ln);
    unary::<Log2Op>(meanings, f32::log2, f64::log2);
    unary::<Log10Op>(meanings, f32::log10, f64::log10);
    unary::<Log1pOp>(meanings, f32::ln_1p, f64::ln_1p);
    unary::<SqrtOp>(meanings, f32::sqrt, f64::sqrt);
    unary::<CbrtOp>(meanings, f32::cbrt, f64::cbrt);
    unary::<AsinhOp>(meanings, libm::asinhf, libm::asinh);
    // `libm` does not give a NaN for every number outside the domain.
    unary::<AcoshOp>(
        meanings,
        |x| if x < 1.0 { f32::NAN } else { libm::acoshf(x) },
        |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) },
    );
    unary::<AtanhOp>(meanings, libm::atanhf, libm::atanh);
    unary::<ErfOp>(meanings, libm::erff, libm::erf);
    unary::<ErfcOp>(meanings, libm::erfcf, libm::erfc);
    unary::<RsqrtOp>(meanings, |x| x.sqrt().recip(), |x| x.sqrt().recip());
    meanings
        .add(|op: Atan2Op, ir, machine| {
            call(*op, ir, machine, |[y, x]| y.atan2(x), |[y, x]| y.atan2(x)).map(Flow::from)
        })
        .add(|op: PowFOp, ir, machine| call(*op, ir, machine, |[x, y]| x.powf(y), |[x, y]| x.powf(y)).map(Flow::from))
        .add(multiply_add)
        .add(sine_and_cosine)
        .add(integer_power);
}

fn unary<O: TypedOp>(meanings: &mut Meanings, single: fn(f32) -> f32, double: fn(f64) -> f64) {
    meanings.add(move |op: O, ir, machine| call(*op, ir, machine, |[x]| single(x), |[x]| double(x)).map(Flow::from));
}

/// Applies the function for the op's format to each position of its operands.
fn call<const N: usize>(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    single: impl Fn([f32; N]) -> f32,
    double: impl Fn([f64; N]) -> f64,
) -> Outcome<Datum> {
    on_floats(op, ir, machine, |machine, numbers: [ApFloat; N]| {
        let format = numbers[0].kind();
        let numbers = numbers.map(ApFloat::to_f64);
        let result = if format == FloatKind::F32 { single(numbers.map(|x| x as f32)).into() } else { double(numbers) };
        Ok(narrow(result, format)?.map(|rounded| fast_math::approximate(machine, flags(op, ir), rounded)))
    })
}

/// `result` rounded to `format`, if that has a value for it.
fn narrow(result: f64, format: FloatKind) -> Outcome<Option<ApFloat>> {
    if format.width() > 64 {
        return Err(Fault::unsupported(format_args!("the math library has no functions for {}", format.name())));
    }
    Ok(round(ApFloat::from_f64(FloatKind::F64, result), format, Rounding::NearestEven))
}

fn sine_and_cosine(op: SincosOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let sine = call(*op, ir, machine, |[x]| x.sin(), |[x]| x.sin())?;
    let cosine = call(*op, ir, machine, |[x]| x.cos(), |[x]| x.cos())?;
    Ok(Flow::Results(vec![sine, cosine]))
}

fn multiply_add(op: FmaOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let is_narrow = op.a(ir).ty(ir).element_type_or_self() != Type::F64;
    // The product of two narrow floats is exact in an `f64`.
    let double = |[a, b, c]: [f64; 3]| if is_narrow { sum_rounded_to_odd(a * b, c) } else { a.mul_add(b, c) };
    call(*op, ir, machine, |[a, b, c]| a.mul_add(b, c), double).map(Flow::from)
}

/// The sum, with its last bit set if it is not exact, so that rounding it again is as good as rounding once.
fn sum_rounded_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let error = if a.abs() > b.abs() { b - (sum - a) } else { a - (sum - b) };
    if !sum.is_finite() || error == 0.0 || sum.to_bits() % 2 == 1 {
        return sum;
    }
    if error > 0.0 { sum.next_up() } else { sum.next_down() }
}

fn integer_power(op: FPowIOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let flags = op.fastmath(ir);
    let results = on_pairs(machine, [op.lhs(ir), op.rhs(ir)], |machine, operands| {
        let [&Datum::Float(base), Datum::Int(exponent)] = operands else { return Ok(Datum::Poison) };
        let Some(power) = narrow(signed_power(base.to_f64(), exponent), base.kind())? else { return Ok(Datum::Poison) };
        let power = fast_math::approximate(machine, flags, power);
        Ok(or_poison(fast_math::result(machine, flags, &[base], power)))
    });
    results.map(Flow::from)
}

/// A long exponent may lose its last bit as a float, so the sign is found apart from the magnitude.
fn signed_power(base: f64, exponent: &ApInt) -> f64 {
    let magnitude = base.abs().powf(ApFloat::from_int(FloatKind::F64, exponent, true).to_f64());
    if exponent.low_u64() % 2 == 1 { magnitude.copysign(base) } else { magnitude }
}
