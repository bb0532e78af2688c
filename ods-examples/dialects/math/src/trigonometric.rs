//! Circular and hyperbolic functions, and their inverses. Angles are in radians.

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::{FastMath, FloatBinary, FloatUnary, fold};

use crate::host::{self, fold_on_host};

/// Gives the sine of an angle in radians.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.sin %a : f32 // 0.479
/// ```
#[op(name = "sin", extends = FloatUnary)]
pub struct SinOp;

/// Gives the cosine of an angle in radians.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.cos %a : f32 // 0.878
/// ```
#[op(name = "cos", extends = FloatUnary)]
pub struct CosOp;

/// Gives both the sine and the cosine of an angle in radians.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %sin, %cos = math.sincos %a : f32 // 0.479, 0.878
/// ```
#[op(
    traits = [Pure, SameOperandsAndResultShape, AllTypesMatch<operand, sin, cos>, Elementwise],
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"
)]
pub struct SincosOp {
    operand: Operand<FloatLike>,
    /// The liberties that may be taken with the op.
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    sin: OpResult<FloatLike>,
    cos: OpResult<FloatLike>,
}

/// Gives the tangent of an angle in radians.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.tan %a : f32 // 0.546
/// ```
#[op(name = "tan", extends = FloatUnary)]
pub struct TanOp;

/// Gives the angle from -π/2 to π/2 that has this sine.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.asin %a : f32 // 0.524
/// ```
#[op(name = "asin", extends = FloatUnary)]
pub struct AsinOp;

/// Gives the angle from 0 to π that has this cosine.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.acos %a : f32 // 1.047
/// ```
#[op(name = "acos", extends = FloatUnary)]
pub struct AcosOp;

/// Gives the angle from -π/2 to π/2 that has this tangent.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.atan %a : f32 // 0.464
/// ```
#[op(name = "atan", extends = FloatUnary)]
pub struct AtanOp;

/// Gives the angle from -π to π of the point at height `lhs` and abscissa `rhs`.
///
/// At the origin, the signs of the zeros decide, as in C.
///
/// ```mlir
/// %a = arith.constant 1.0 : f32
/// %b = arith.constant -1.0 : f32
/// %c = math.atan2 %a, %b : f32 // 2.356
/// ```
#[op(name = "atan2", extends = FloatBinary)]
pub struct Atan2Op;

/// Gives the hyperbolic sine.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.sinh %a : f32 // 0.521
/// ```
#[op(name = "sinh", extends = FloatUnary)]
pub struct SinhOp;

/// Gives the hyperbolic cosine.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.cosh %a : f32 // 1.128
/// ```
#[op(name = "cosh", extends = FloatUnary)]
pub struct CoshOp;

/// Gives the hyperbolic tangent.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.tanh %a : f32 // 0.462
/// ```
#[op(name = "tanh", extends = FloatUnary)]
pub struct TanhOp;

/// Gives the number that has this hyperbolic sine.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.asinh %a : f32 // 0.481
/// ```
#[op(name = "asinh", extends = FloatUnary)]
pub struct AsinhOp;

/// Gives the number, not below zero, that has this hyperbolic cosine.
///
/// ```mlir
/// %a = arith.constant 2.0 : f32
/// %b = math.acosh %a : f32 // 1.317
/// ```
#[op(name = "acosh", extends = FloatUnary)]
pub struct AcoshOp;

/// Gives the number that has this hyperbolic tangent.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.atanh %a : f32 // 0.549
/// ```
#[op(name = "atanh", extends = FloatUnary)]
pub struct AtanhOp;

fold_on_host! {
    SinOp: f32::sin, f64::sin;
    CosOp: f32::cos, f64::cos;
    TanOp: f32::tan, f64::tan;
    AsinOp: f32::asin, f64::asin;
    AcosOp: f32::acos, f64::acos;
    AtanOp: f32::atan, f64::atan;
    SinhOp: f32::sinh, f64::sinh;
    CoshOp: f32::cosh, f64::cosh;
    TanhOp: f32::tanh, f64::tanh;
    // The standard library computes these from other functions, and less accurately.
    AsinhOp: libm::asinhf, libm::asinh;
    AcoshOp: libm::acoshf, libm::acosh, if is_at_least_one;
    AtanhOp: libm::atanhf, libm::atanh;
}

/// `libm` does not give a NaN for every smaller number.
fn is_at_least_one(number: ApFloat) -> bool {
    number.to_f64() >= 1.0
}

impl Fold for Atan2Op {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let angle = |point| host::apply(point, |[y, x]| y.atan2(x), |[y, x]| y.atan2(x));
        fold::result(ir, *self, 0, angle).map(Folded::from)
    }
}
