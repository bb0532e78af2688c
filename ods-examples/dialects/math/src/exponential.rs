//! Powers, roots, logarithms and the error function.

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::{FastMath, FloatBinary, FloatUnary, fold};

use crate::host::{self, fold_on_host};

/// Raises *e* to a power.
///
/// ```mlir
/// %a = arith.constant 1.0 : f32
/// %b = math.exp %a : f32 // 2.718
/// ```
#[op(name = "exp", extends = FloatUnary)]
pub struct ExpOp;

/// Raises 2 to a power.
///
/// ```mlir
/// %a = arith.constant 3.0 : f32
/// %b = math.exp2 %a : f32 // 8.0
/// ```
#[op(name = "exp2", extends = FloatUnary)]
pub struct Exp2Op;

/// Raises *e* to a power and subtracts 1, without losing accuracy near zero.
///
/// ```mlir
/// %a = arith.constant 1.0e-20 : f32
/// %b = math.expm1 %a : f32 // 1.0e-20
/// ```
#[op(name = "expm1", extends = FloatUnary)]
pub struct ExpM1Op;

/// Gives the logarithm to the base *e*.
///
/// ```mlir
/// %a = arith.constant 2.0 : f32
/// %b = math.log %a : f32 // 0.693
/// ```
#[op(name = "log", extends = FloatUnary)]
pub struct LogOp;

/// Gives the logarithm to the base 2.
///
/// ```mlir
/// %a = arith.constant 8.0 : f32
/// %b = math.log2 %a : f32 // 3.0
/// ```
#[op(name = "log2", extends = FloatUnary)]
pub struct Log2Op;

/// Gives the logarithm to the base 10.
///
/// ```mlir
/// %a = arith.constant 100.0 : f32
/// %b = math.log10 %a : f32 // 2.0
/// ```
#[op(name = "log10", extends = FloatUnary)]
pub struct Log10Op;

/// Adds 1 and gives the logarithm to the base *e*, without losing accuracy near zero.
///
/// ```mlir
/// %a = arith.constant 1.0e-20 : f32
/// %b = math.log1p %a : f32 // 1.0e-20
/// ```
#[op(name = "log1p", extends = FloatUnary)]
pub struct Log1pOp;

/// Raises `lhs` to the power `rhs`.
///
/// ```mlir
/// %a = arith.constant 4.0 : f32
/// %b = arith.constant 1.5 : f32
/// %c = math.powf %a, %b : f32 // 8.0
/// ```
#[op(name = "powf", extends = FloatBinary)]
pub struct PowFOp;

/// Raises a float to the power of a signed integer. It may round once for each multiplication.
///
/// ```mlir
/// %a = arith.constant 2.0 : f32
/// %n = arith.constant -2 : i32
/// %b = math.fpowi %a, %n : f32, i32 // 0.25
/// ```
#[op(
    name = "fpowi",
    traits = [Pure, SameOperandsAndResultShape, AllTypesMatch<lhs, result>, Elementwise],
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
)]
pub struct FPowIOp {
    lhs: Operand<FloatLike>,
    rhs: Operand<SignlessIntegerOrIndexLike>,
    /// The liberties that may be taken with the op.
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    result: OpResult<FloatLike>,
}

/// Gives the square root.
///
/// ```mlir
/// %a = arith.constant 6.25 : f32
/// %b = math.sqrt %a : f32 // 2.5
/// ```
#[op(name = "sqrt", extends = FloatUnary)]
pub struct SqrtOp;

/// Divides 1 by the square root.
///
/// ```mlir
/// %a = arith.constant 4.0 : f32
/// %b = math.rsqrt %a : f32 // 0.5
/// ```
#[op(name = "rsqrt", extends = FloatUnary)]
pub struct RsqrtOp;

/// Gives the cube root, which has the sign of the operand.
///
/// ```mlir
/// %a = arith.constant -8.0 : f32
/// %b = math.cbrt %a : f32 // -2.0
/// ```
#[op(name = "cbrt", extends = FloatUnary)]
pub struct CbrtOp;

/// Gives Gauss's error function.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.erf %a : f32 // 0.520
/// ```
#[op(name = "erf", extends = FloatUnary)]
pub struct ErfOp;

/// Subtracts the error function from 1, without losing accuracy for large operands.
///
/// ```mlir
/// %a = arith.constant 0.5 : f32
/// %b = math.erfc %a : f32 // 0.480
/// ```
#[op(name = "erfc", extends = FloatUnary)]
pub struct ErfcOp;

// Like MLIR, these leave the logarithm and the root of a negative number to the program.
fold_on_host! {
    ExpOp: f32::exp, f64::exp;
    Exp2Op: f32::exp2, f64::exp2;
    ExpM1Op: f32::exp_m1, f64::exp_m1;
    LogOp: f32::ln, f64::ln, if has_plus_sign;
    Log2Op: f32::log2, f64::log2, if has_plus_sign;
    Log10Op: f32::log10, f64::log10, if has_plus_sign;
    Log1pOp: f32::ln_1p, f64::ln_1p, if is_at_least_minus_one;
    SqrtOp: f32::sqrt, f64::sqrt, if has_plus_sign;
    ErfOp: libm::erff, libm::erf;
    ErfcOp: libm::erfcf, libm::erfc;
}

fn has_plus_sign(number: ApFloat) -> bool {
    !number.is_negative()
}

fn is_at_least_minus_one(number: ApFloat) -> bool {
    has_plus_sign(number + ApFloat::from_f64(number.kind(), 1.0))
}

impl Fold for PowFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let power = |operands| host::apply(operands, |[x, y]| x.powf(y), |[x, y]| x.powf(y));
        fold::result(ir, *self, 0, power).map(Folded::from)
    }
}
