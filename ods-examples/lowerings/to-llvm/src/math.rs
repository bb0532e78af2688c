//! `math`: an intrinsic where LLVM has one, and otherwise a call to the C library.

use opdef::num::{ApFloat, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_llvm::{self as llvm, FCmpPredicate};
use opdef_math::*;

use crate::build::{Sign, resize, splat};
use crate::elementwise::{self, add_scalar, add_twin, create_with_flags, lower_arithmetic};
use crate::symbols::{Helper, call_function};
use crate::types::add_typed;

/// Unless `can_declare`, the ops that need a function in the module get no pattern.
pub(crate) fn add(patterns: &mut Patterns, can_declare: bool) {
    add_twin::<AbsFOp, llvm::FAbsOp, 1>(patterns);
    add_twin::<CeilOp, llvm::FCeilOp, 1>(patterns);
    add_twin::<FloorOp, llvm::FFloorOp, 1>(patterns);
    add_twin::<TruncOp, llvm::FTruncOp, 1>(patterns);
    add_twin::<RoundOp, llvm::RoundOp, 1>(patterns);
    add_twin::<RoundEvenOp, llvm::RoundEvenOp, 1>(patterns);
    add_twin::<SqrtOp, llvm::SqrtOp, 1>(patterns);
    add_twin::<ExpOp, llvm::ExpOp, 1>(patterns);
    add_twin::<Exp2Op, llvm::Exp2Op, 1>(patterns);
    add_twin::<LogOp, llvm::LogOp, 1>(patterns);
    add_twin::<Log2Op, llvm::Log2Op, 1>(patterns);
    add_twin::<Log10Op, llvm::Log10Op, 1>(patterns);
    add_twin::<SinOp, llvm::SinOp, 1>(patterns);
    add_twin::<CosOp, llvm::CosOp, 1>(patterns);
    add_twin::<TanOp, llvm::TanOp, 1>(patterns);
    add_twin::<AsinOp, llvm::ASinOp, 1>(patterns);
    add_twin::<AcosOp, llvm::ACosOp, 1>(patterns);
    add_twin::<AtanOp, llvm::ATanOp, 1>(patterns);
    add_twin::<SinhOp, llvm::SinhOp, 1>(patterns);
    add_twin::<CoshOp, llvm::CoshOp, 1>(patterns);
    add_twin::<TanhOp, llvm::TanhOp, 1>(patterns);
    add_twin::<Atan2Op, llvm::ATan2Op, 2>(patterns);
    add_twin::<CopySignOp, llvm::CopySignOp, 2>(patterns);
    add_twin::<PowFOp, llvm::PowOp, 2>(patterns);
    add_twin::<FmaOp, llvm::FMAOp, 3>(patterns);
    add_typed(patterns, lower_sincos);
    elementwise::add(patterns, reciprocal_root);
    elementwise::add(patterns, clamp);
    add_scalar(patterns, float_power);

    elementwise::add(patterns, |b, _: IsNaNOp, [x], _| b.create_value(llvm::FCmpOp::build(FCmpPredicate::Uno, x, x)));
    elementwise::add(patterns, |b, _: IsInfOp, [x], _| compare_magnitude(b, x, FCmpPredicate::Oeq, infinity()));
    elementwise::add(patterns, |b, _: IsFiniteOp, [x], _| compare_magnitude(b, x, FCmpPredicate::Olt, infinity()));
    elementwise::add(patterns, is_normal);

    add_twin::<CtPopOp, llvm::CtPopOp, 1>(patterns);
    elementwise::add(patterns, |b, _: AbsIOp, [x], ty| b.create_value(llvm::AbsOp::build(x, false).returning(ty)));
    elementwise::add(patterns, |b, _: CountLeadingZerosOp, [x], ty| {
        b.create_value(llvm::CountLeadingZerosOp::build(x, false).returning(ty))
    });
    elementwise::add(patterns, |b, _: CountTrailingZerosOp, [x], ty| {
        b.create_value(llvm::CountTrailingZerosOp::build(x, false).returning(ty))
    });

    if can_declare {
        add_scalar(patterns, integer_power);
        add_scalar(patterns, |b, _: AsinhOp, [x]| call_library(b, "asinh", x));
        add_scalar(patterns, |b, _: AcoshOp, [x]| call_library(b, "acosh", x));
        add_scalar(patterns, |b, _: AtanhOp, [x]| call_library(b, "atanh", x));
        add_scalar(patterns, |b, _: CbrtOp, [x]| call_library(b, "cbrt", x));
        add_scalar(patterns, |b, _: ErfOp, [x]| call_library(b, "erf", x));
        add_scalar(patterns, |b, _: ErfcOp, [x]| call_library(b, "erfc", x));
        add_scalar(patterns, |b, _: ExpM1Op, [x]| call_library(b, "expm1", x));
        add_scalar(patterns, |b, _: Log1pOp, [x]| call_library(b, "log1p", x));
    }
}

fn format_of(ir: &Ir, value: Value) -> FloatKind {
    value.ty(ir).element_type_or_self().float_kind().unwrap_or(FloatKind::F64)
}

/// The constant of the type of `like` that is nearest to `number`.
fn float_like(b: &mut Builder<'_>, like: Value, number: ApFloat) -> Value {
    let number = number.convert(format_of(b, like), Rounding::NearestEven).0;
    splat(b, like.ty(b), FloatAttr::new(number).into())
}

/// What `compute` gives for the scalar `x`, by way of the format `least` if that of `x` is narrower.
fn in_at_least(
    b: &mut Builder<'_>,
    least: FloatKind,
    x: Value,
    compute: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Value {
    if format_of(b, x).width() >= least.width() {
        return compute(b, x);
    }
    let wide = b.create_value(llvm::FPExtOp::build(x).returning(Type::float(least)));
    let result = compute(b, wide);
    b.create_value(llvm::FPTruncOp::build(result).returning(x.ty(b)))
}

fn call_library(b: &mut Builder<'_>, name: &str, x: Value) -> Value {
    in_at_least(b, FloatKind::F32, x, |b, x| {
        let suffix = match format_of(b, x) {
            FloatKind::F32 => "f",
            FloatKind::F80 => "l",
            FloatKind::F128 => "f128",
            _ => "",
        };
        call_function(b, &format!("{name}{suffix}"), &[x], x.ty(b))
    })
}

fn lower_sincos(op: SincosOp, rw: &mut Rewriter<'_>) -> Option<()> {
    lower_arithmetic(rw, *op, &|b, [x], [ty, _]| {
        [llvm::SinOp::NAME, llvm::CosOp::NAME].map(|name| create_with_flags(b, name, *op, &[x], ty))
    })
}

fn reciprocal_root(b: &mut Builder<'_>, op: RsqrtOp, [x]: [Value; 1], ty: Type) -> Value {
    let one = float_like(b, x, ApFloat::from_f64(FloatKind::F64, 1.0));
    let root = create_with_flags(b, llvm::SqrtOp::NAME, *op, &[x], ty);
    create_with_flags(b, llvm::FDivOp::NAME, *op, &[one, root], ty)
}

fn clamp(b: &mut Builder<'_>, op: ClampFOp, [value, min, max]: [Value; 3], ty: Type) -> Value {
    let capped = create_with_flags(b, llvm::MinimumOp::NAME, *op, &[value, max], ty);
    create_with_flags(b, llvm::MaximumOp::NAME, *op, &[capped, min], ty)
}

fn float_power(b: &mut Builder<'_>, op: FPowIOp, [base, exponent]: [Value; 2]) -> Value {
    // Targets have `llvm.powi` only for C's `int`.
    if exponent.ty(b).int_width() <= Some(32) {
        let exponent = resize(b, exponent, Type::I32, Sign::Signed);
        return create_with_flags(b, llvm::PowIOp::NAME, *op, &[base, exponent], base.ty(b));
    }

    // A long exponent may lose its last bit as a float, so the sign is found apart from the magnitude.
    in_at_least(b, FloatKind::F64, base, |b, base| {
        let ty = base.ty(b);
        let is_odd = resize(b, exponent, Type::I1, Sign::Unsigned);
        let exponent = llvm::SIToFPOp::build(exponent).returning(ty);
        let magnitude =
            b.create_value(llvm::PowOp::build(llvm::FAbsOp::build(base).returning(ty), exponent).returning(ty));
        let signed = llvm::CopySignOp::build(magnitude, base).returning(ty);
        b.create_value(llvm::SelectOp::build(is_odd, signed, magnitude))
    })
}

fn integer_power(b: &mut Builder<'_>, _: IPowIOp, operands: [Value; 2]) -> Value {
    let ty = operands[0].ty(b);
    let width = ty.int_width().unwrap_or(0).max(64);
    let wide = Type::integer(width);
    let operands = operands.map(|operand| resize(b, operand, wide, Sign::Signed));
    let helper = Helper { name: "opdef.power.iWIDTH", source: include_str!("helpers/power.mlir"), width };
    let power = helper.call(b, &operands, Some(wide)).results(b)[0];
    resize(b, power, ty, Sign::Signed)
}

fn infinity() -> ApFloat {
    ApFloat::from_f64(FloatKind::F64, f64::INFINITY)
}

fn compare_magnitude(b: &mut Builder<'_>, x: Value, predicate: FCmpPredicate, bound: ApFloat) -> Value {
    let bound = float_like(b, x, bound);
    b.create_value(llvm::FCmpOp::build(predicate, llvm::FAbsOp::build(x).returning(x.ty(b)), bound))
}

fn is_normal(b: &mut Builder<'_>, _: IsNormalOp, [x]: [Value; 1], _: Type) -> Value {
    let biased_exponent = FloatKind::F128.max_exponent() + 1 - format_of(b, x).max_exponent();
    let least = ApFloat::from_bits(FloatKind::F128, (biased_exponent as u128) << (FloatKind::F128.precision() - 1));
    let is_large_enough = compare_magnitude(b, x, FCmpPredicate::Oge, least);
    let is_finite = compare_magnitude(b, x, FCmpPredicate::Olt, infinity());
    b.create_value(llvm::AndOp::build(is_large_enough, is_finite))
}
