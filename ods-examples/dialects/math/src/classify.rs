//! Telling what kind of number a float is.

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::{BoolOfSameShape, FastMath, splat};

/// An op that tests a float.
#[op_family(
    traits = [Pure, TypesMatchWith<operand, result, BoolOfSameShape>, Elementwise],
    format = "$operand attr-dict `:` type($operand)"
)]
struct Classification {
    operand: Operand<FloatLike>,
    /// The liberties that may be taken with the op.
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    result: OpResult<BoolLike>,
}

/// Tells whether a float is neither infinite nor a NaN.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %b = math.isfinite %a : f32 // true
/// ```
#[op(name = "isfinite", extends = Classification)]
pub struct IsFiniteOp;

/// Tells whether a float is an infinity of either sign.
///
/// ```mlir
/// %a = arith.constant 0xFF800000 : f32
/// %b = math.isinf %a : f32 // true
/// ```
#[op(name = "isinf", extends = Classification)]
pub struct IsInfOp;

/// Tells whether a float is a NaN.
///
/// ```mlir
/// %a = arith.constant 0x7FC00000 : f32
/// %b = math.isnan %a : f32 // true
/// ```
#[op(name = "isnan", extends = Classification)]
pub struct IsNaNOp;

/// Tells whether a float is finite, and neither zero nor subnormal.
///
/// ```mlir
/// %a = arith.constant 1.0e-40 : f32
/// %b = math.isnormal %a : f32 // false
/// ```
#[op(name = "isnormal", extends = Classification)]
pub struct IsNormalOp;

/// Folds an op whose operand is a constant scalar or splat.
fn classify(ir: &Ir, op: Op, test: fn(ApFloat) -> bool) -> Option<Folded> {
    let number = op.operands(ir).first()?.constant_float(ir)?;
    splat(op.result_types(ir).next()?, test(number).into()).map(Folded::from)
}

fn is_normal(number: ApFloat) -> bool {
    let kind = number.kind();
    // The least subnormal has only its lowest bit set, and lies below the least normal by the bits of the fraction.
    let least = ApFloat::from_bits(kind, kind.has_zero().into()).exponent();
    number.exponent() >= least.map(|least| least + kind.precision() as i32 - 1)
}

impl Fold for IsFiniteOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        classify(ir, *self, |number| !number.is_nan() && !number.is_infinite())
    }
}

impl Fold for IsInfOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        classify(ir, *self, ApFloat::is_infinite)
    }
}

impl Fold for IsNaNOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        classify(ir, *self, ApFloat::is_nan)
    }
}

impl Fold for IsNormalOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        classify(ir, *self, is_normal)
    }
}
