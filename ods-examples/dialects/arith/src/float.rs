//! Arithmetic on floats.

use opdef::prelude::*;

use crate::FastMath;

/// An op on floats of its result's type.
#[op_family(traits = [Pure, SameOperandsAndResultType, Elementwise])]
pub struct FloatArithmetic {
    /// The liberties that may be taken with the op.
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    result: OpResult<FloatLike>,
}

/// An op on two floats.
#[op_family(extends = FloatArithmetic, format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct FloatBinary {
    lhs: Operand<FloatLike>,
    rhs: Operand<FloatLike>,
}

/// An op on one float.
#[op_family(extends = FloatArithmetic, format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct FloatUnary {
    operand: Operand<FloatLike>,
}

/// Flips the sign of a float.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %b = arith.negf %a : f32 // -1.5
/// ```
#[op(name = "negf", extends = FloatUnary)]
pub struct NegFOp;

/// Adds two floats.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.addf %a, %b fastmath<nnan,ninf> : f32 // 9.5
/// ```
#[op(name = "addf", extends = FloatBinary, traits = [Commutative])]
pub struct AddFOp;

/// Subtracts `rhs` from `lhs`.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.subf %a, %b : f32 // 5.5
/// ```
#[op(name = "subf", extends = FloatBinary)]
pub struct SubFOp;

/// Multiplies two floats.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.mulf %a, %b : f32 // 15.0
/// ```
#[op(name = "mulf", extends = FloatBinary, traits = [Commutative])]
pub struct MulFOp;

/// Divides `lhs` by `rhs`.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.divf %a, %b : f32 // 3.75
/// ```
#[op(name = "divf", extends = FloatBinary)]
pub struct DivFOp;

/// Gives the remainder of a division that rounds toward zero, with the sign of `lhs`.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.remf %a, %b : f32 // 1.5
/// ```
#[op(name = "remf", extends = FloatBinary)]
pub struct RemFOp;

/// Picks the greater float, or a NaN if either is one. `0.0` is greater than `-0.0`.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.maximumf %a, %b : f32 // 7.5
/// ```
#[op(name = "maximumf", extends = FloatBinary, traits = [Commutative])]
pub struct MaximumFOp;

/// Picks the greater float. A NaN gives way to the other operand.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.maxnumf %a, %b : f32 // 7.5
/// ```
#[op(name = "maxnumf", extends = FloatBinary, traits = [Commutative])]
pub struct MaxNumFOp;

/// Picks the lesser float, or a NaN if either is one. `-0.0` is less than `0.0`.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.minimumf %a, %b : f32 // 2.0
/// ```
#[op(name = "minimumf", extends = FloatBinary, traits = [Commutative])]
pub struct MinimumFOp;

/// Picks the lesser float. A NaN gives way to the other operand.
///
/// ```mlir
/// %a = arith.constant 7.5 : f32
/// %b = arith.constant 2.0 : f32
/// %c = arith.minnumf %a, %b : f32 // 2.0
/// ```
#[op(name = "minnumf", extends = FloatBinary, traits = [Commutative])]
pub struct MinNumFOp;
