//! Arithmetic on integers.

use opdef::prelude::*;
use opdef_dataflow::InferIntRange;

use crate::Overflow;
use crate::speculation::{SignedDivision, UnsignedDivision};

/// An op on two integers of its result's type.
#[op_family(traits = [SameOperandsAndResultType, Elementwise], format = "$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct IntBinary {
    lhs: Operand<SignlessIntegerOrIndexLike>,
    rhs: Operand<SignlessIntegerOrIndexLike>,
    result: OpResult<SignlessIntegerOrIndexLike>,
}

/// An op whose result wraps around.
#[op_family(
    extends = IntBinary,
    traits = [Pure],
    format = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
)]
pub struct Wrapping {
    /// The ways in which the op promises not to wrap.
    #[name = "overflowFlags"]
    #[default = Overflow::None]
    overflow: Attr<Overflow>,
}

/// An op that drops a remainder.
#[op_family(extends = IntBinary, format = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)")]
struct Truncating {
    /// Promises that only zeros are dropped. If not, the result is poison.
    #[name = "isExact"]
    is_exact: Flag,
}

/// An op that gives all of a product, in two halves.
#[op_family(
    traits = [Pure, Commutative, AllTypesMatch<lhs, rhs, low, high>, Elementwise],
    format = "$lhs `,` $rhs attr-dict `:` type($lhs)"
)]
struct FullProduct {
    lhs: Operand<SignlessIntegerOrIndexLike>,
    rhs: Operand<SignlessIntegerOrIndexLike>,
    low: OpResult<SignlessIntegerOrIndexLike>,
    high: OpResult<SignlessIntegerOrIndexLike>,
}

/// Adds two integers.
///
/// ```mlir
/// %a = arith.constant 100 : i8
/// %b = arith.constant 20 : i8
/// %c = arith.addi %a, %b overflow<nsw> : i8 // 120
/// ```
#[op(name = "addi", extends = Wrapping, traits = [Commutative], interfaces = [InferIntRange])]
pub struct AddIOp;

/// Subtracts `rhs` from `lhs`.
///
/// ```mlir
/// %a = arith.constant 3 : i8
/// %b = arith.constant 5 : i8
/// %c = arith.subi %a, %b : i8 // -2
/// ```
#[op(name = "subi", extends = Wrapping, interfaces = [InferIntRange])]
pub struct SubIOp;

/// Multiplies two integers.
///
/// ```mlir
/// %a = arith.constant 16 : i8
/// %b = arith.constant 17 : i8
/// %c = arith.muli %a, %b : i8 // 16
/// ```
#[op(name = "muli", extends = Wrapping, traits = [Commutative], interfaces = [InferIntRange])]
pub struct MulIOp;

/// Adds two unsigned integers, and tells whether the sum wrapped.
///
/// ```mlir
/// %a = arith.constant 200 : i8
/// %sum, %carry = arith.addui_extended %a, %a : i8, i1 // 144, true
/// ```
#[op(
    name = "addui_extended",
    traits = [Pure, Commutative, AllTypesMatch<lhs, rhs, sum>, Elementwise],
    format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
)]
pub struct AddUIExtendedOp {
    lhs: Operand<SignlessIntegerOrIndexLike>,
    rhs: Operand<SignlessIntegerOrIndexLike>,
    sum: OpResult<SignlessIntegerOrIndexLike>,
    overflow: OpResult<BoolLike>,
}

/// Multiplies two signed integers, and gives both halves of the product.
///
/// ```mlir
/// %a = arith.constant -16 : i8
/// %low, %high = arith.mulsi_extended %a, %a : i8 // 0, 1
/// ```
#[op(name = "mulsi_extended", extends = FullProduct)]
pub struct MulSIExtendedOp;

/// Multiplies two unsigned integers, and gives both halves of the product.
///
/// ```mlir
/// %a = arith.constant 200 : i8
/// %low, %high = arith.mului_extended %a, %a : i8 // 64, 156
/// ```
#[op(name = "mului_extended", extends = FullProduct)]
pub struct MulUIExtendedOp;

/// Divides unsigned integers, and rounds down. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = arith.constant 7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.divui %a, %b : i8 // 3
/// ```
#[op(name = "divui", extends = Truncating, traits = [UnsignedDivision], interfaces = [InferIntRange])]
pub struct DivUIOp;

/// Divides signed integers, and rounds toward zero.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = arith.constant -7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.divsi %a, %b : i8 // -3
/// ```
#[op(name = "divsi", extends = Truncating, traits = [SignedDivision], interfaces = [InferIntRange])]
pub struct DivSIOp;

/// Divides unsigned integers, and rounds up. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = arith.constant 7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.ceildivui %a, %b : i8 // 4
/// ```
#[op(name = "ceildivui", extends = IntBinary, traits = [UnsignedDivision], interfaces = [InferIntRange])]
pub struct CeilDivUIOp;

/// Divides signed integers, and rounds up.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = arith.constant -7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.ceildivsi %a, %b : i8 // -3
/// ```
#[op(name = "ceildivsi", extends = IntBinary, traits = [SignedDivision], interfaces = [InferIntRange])]
pub struct CeilDivSIOp;

/// Divides signed integers, and rounds down.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = arith.constant -7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.floordivsi %a, %b : i8 // -4
/// ```
#[op(name = "floordivsi", extends = IntBinary, traits = [SignedDivision], interfaces = [InferIntRange])]
pub struct FloorDivSIOp;

/// Gives the remainder of an unsigned division. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = arith.constant 7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.remui %a, %b : i8 // 1
/// ```
#[op(name = "remui", extends = IntBinary, traits = [UnsignedDivision], interfaces = [InferIntRange])]
pub struct RemUIOp;

/// Gives the remainder of a signed division, with the sign of `lhs`.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = arith.constant -7 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.remsi %a, %b : i8 // -1
/// ```
#[op(name = "remsi", extends = IntBinary, traits = [SignedDivision], interfaces = [InferIntRange])]
pub struct RemSIOp;

/// Keeps the bits that are set in both operands.
///
/// ```mlir
/// %a = arith.constant 6 : i8
/// %b = arith.constant 3 : i8
/// %c = arith.andi %a, %b : i8 // 2
/// ```
#[op(name = "andi", extends = IntBinary, traits = [Pure, Commutative, Idempotent], interfaces = [InferIntRange])]
pub struct AndIOp;

/// Keeps the bits that are set in either operand.
///
/// ```mlir
/// %a = arith.constant 6 : i8
/// %b = arith.constant 3 : i8
/// %c = arith.ori %a, %b : i8 // 7
/// ```
#[op(name = "ori", extends = IntBinary, traits = [Pure, Commutative, Idempotent], interfaces = [InferIntRange])]
pub struct OrIOp;

/// Keeps the bits that are set in exactly one operand.
///
/// ```mlir
/// %a = arith.constant 6 : i8
/// %b = arith.constant 3 : i8
/// %c = arith.xori %a, %b : i8 // 5
/// ```
#[op(name = "xori", extends = IntBinary, traits = [Pure, Commutative], interfaces = [InferIntRange])]
pub struct XOrIOp;

/// Shifts `lhs` left by `rhs` bits. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = arith.constant 5 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.shli %a, %b : i8 // 20
/// ```
#[op(name = "shli", extends = Wrapping, interfaces = [InferIntRange])]
pub struct ShLIOp;

/// Shifts `lhs` right by `rhs` bits, and fills with zeros. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = arith.constant -8 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.shrui %a, %b : i8 // 62
/// ```
#[op(name = "shrui", extends = Truncating, traits = [Pure], interfaces = [InferIntRange])]
pub struct ShRUIOp;

/// Shifts `lhs` right by `rhs` bits, and fills with its sign. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = arith.constant -8 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.shrsi %a, %b exact : i8 // -2
/// ```
#[op(name = "shrsi", extends = Truncating, traits = [Pure], interfaces = [InferIntRange])]
pub struct ShRSIOp;

/// Picks the greater of two signed integers.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.maxsi %a, %b : i8 // 2
/// ```
#[op(name = "maxsi", extends = IntBinary, traits = [Pure, Commutative], interfaces = [InferIntRange])]
pub struct MaxSIOp;

/// Picks the greater of two unsigned integers.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.maxui %a, %b : i8 // -1
/// ```
#[op(name = "maxui", extends = IntBinary, traits = [Pure, Commutative], interfaces = [InferIntRange])]
pub struct MaxUIOp;

/// Picks the lesser of two signed integers.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.minsi %a, %b : i8 // -1
/// ```
#[op(name = "minsi", extends = IntBinary, traits = [Pure, Commutative], interfaces = [InferIntRange])]
pub struct MinSIOp;

/// Picks the lesser of two unsigned integers.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.constant 2 : i8
/// %c = arith.minui %a, %b : i8 // 2
/// ```
#[op(name = "minui", extends = IntBinary, traits = [Pure, Commutative], interfaces = [InferIntRange])]
pub struct MinUIOp;
