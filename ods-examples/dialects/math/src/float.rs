//! Signs, bounds and the fused multiply-add.

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::{FloatArithmetic, FloatBinary, FloatUnary, fold};

/// Clears the sign of a float.
///
/// ```mlir
/// %a = arith.constant -1.5 : f32
/// %b = math.absf %a : f32 // 1.5
/// ```
#[op(name = "absf", extends = FloatUnary)]
pub struct AbsFOp;

/// Gives the magnitude of `lhs` with the sign of `rhs`.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %b = arith.constant -0.0 : f32
/// %c = math.copysign %a, %b : f32 // -1.5
/// ```
#[op(name = "copysign", extends = FloatBinary)]
pub struct CopySignOp;

/// Lowers `value` to `max` if it is greater, and then raises it to `min` if it is less. Any NaN gives a NaN.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %min = arith.constant 0.0 : f32
/// %max = arith.constant 6.0 : f32
/// %b = math.clampf %a to [%min, %max] : f32 // 6.0
/// ```
#[op(
    name = "clampf",
    extends = FloatArithmetic,
    format = "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
)]
pub struct ClampFOp {
    value: Operand<FloatLike>,
    min: Operand<FloatLike>,
    max: Operand<FloatLike>,
}

/// Multiplies `a` by `b` and adds `c`, and rounds only once.
///
/// ```mlir
/// %a = arith.constant 3.0 : f32
/// %b = math.fma %a, %a, %a : f32 // 12.0
/// ```
#[op(extends = FloatArithmetic, format = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct FmaOp {
    a: Operand<FloatLike>,
    b: Operand<FloatLike>,
    c: Operand<FloatLike>,
}

/// `number` with a sign of choice, if its format has that.
pub(crate) fn with_sign(number: ApFloat, is_negative: bool) -> Option<ApFloat> {
    if number.is_negative() == is_negative {
        return Some(number);
    }
    (number.kind().has_zero() || number.is_nan()).then(|| -number)
}

impl Fold for AbsFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::unary(ir, *self, |number| with_sign(number, false))
    }
}

impl Fold for CopySignOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let copy = |[magnitude, sign]: [ApFloat; 2]| with_sign(magnitude, sign.is_negative());
        fold::result(ir, *self, 0, copy).map(Folded::from)
    }
}
