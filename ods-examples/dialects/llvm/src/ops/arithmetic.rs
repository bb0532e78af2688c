//! Arithmetic on integers and floats. On vectors, each op works element by element.

use opdef::num::ApInt;
use opdef::prelude::*;

use crate::constraints::{Floats, Ints};
use crate::{ConstantOp, FastMath, Overflow, OverflowProp};

#[op_family(traits = [SameOperandsAndResultType], format = "$lhs `,` $rhs attr-dict `:` type($res)")]
struct IntBinary {
    lhs: Operand<Ints>,
    rhs: Operand<Ints>,
    res: OpResult<Ints>,
}

#[op_family(
    extends = IntBinary,
    traits = [Pure],
    format = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($res)"
)]
struct Wrapping {
    /// The ways in which the op promises not to wrap.
    #[name = "overflowFlags"]
    #[default = Overflow::None]
    overflow: Attr<OverflowProp>,
}

#[op_family(extends = IntBinary, format = "(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)")]
struct Truncating {
    /// Promises that only zeros are dropped. If not, the result is poison.
    #[name = "isExact"]
    is_exact: Flag,
}

#[op_family(traits = [Pure, SameOperandsAndResultType], format = "$lhs `,` $rhs attr-dict `:` type($res)")]
struct FloatBinary {
    lhs: Operand<Floats>,
    rhs: Operand<Floats>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    res: OpResult<Floats>,
}

members! { [extends = Wrapping, traits = [Commutative]]
    /// Adds two integers.
    AddOp = "add",
    /// Multiplies two integers.
    MulOp = "mul",
}

members! { [extends = Wrapping]
    /// Subtracts `rhs` from `lhs`.
    SubOp = "sub",
    /// Shifts left. A shift by the width or more gives poison.
    ShlOp = "shl",
}

members! { [extends = Truncating, traits = [Pure]]
    /// Shifts right, and fills with zeros. A shift by the width or more gives poison.
    LShrOp = "lshr",
    /// Shifts right, and fills with the sign. A shift by the width or more gives poison.
    AShrOp = "ashr",
}

members! { [extends = Truncating, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable]]
    /// Divides unsigned integers. Dividing by zero is undefined.
    UDivOp = "udiv",
    /// Divides signed integers, toward zero. Dividing by zero is undefined, and so is overflow.
    SDivOp = "sdiv",
}

members! { [extends = IntBinary, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable]]
    /// The remainder of `llvm.udiv`, which is undefined where that is.
    URemOp = "urem",
    /// The remainder of `llvm.sdiv`, which is undefined where that is.
    SRemOp = "srem",
}

members! { [extends = IntBinary, traits = [Pure]]
    /// The bits that are set in both operands.
    AndOp = "and",
    /// The bits that are set in exactly one operand.
    XOrOp = "xor",
}

/// The bits that are set in either operand.
#[op(extends = IntBinary, traits = [Pure], format = "(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)")]
pub struct OrOp {
    /// Promises that no bit is set in both. If one is, the result is poison.
    #[name = "isDisjoint"]
    is_disjoint: Flag,
}

members! { [extends = FloatBinary]
    /// Adds two floats.
    FAddOp = "fadd",
    /// Subtracts the float `rhs` from `lhs`.
    FSubOp = "fsub",
    /// Multiplies two floats.
    FMulOp = "fmul",
    /// Divides the float `lhs` by `rhs`.
    FDivOp = "fdiv",
    /// The remainder of a float division toward zero, as C's `fmod`.
    FRemOp = "frem",
}

/// Flips the sign of a float.
#[op(name = "fneg", traits = [Pure, SameOperandsAndResultType], format = "$operand attr-dict `:` type($res)")]
pub struct FNegOp {
    operand: Operand<Floats>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    res: OpResult<Floats>,
}

/// A division may run early only if its divisor is a constant that passes `is_safe`.
macro_rules! speculatable_if {
    ($($op:ident),* => $is_safe:expr) => {$(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, ir: &Ir) -> Speculatability {
                Speculatability::Speculatable.only_if(integer(ir, self.rhs(ir)).is_some_and($is_safe))
            }
        }
    )*};
}

speculatable_if!(UDivOp, URemOp => |divisor| !divisor.is_zero());
speculatable_if!(SDivOp, SRemOp => |divisor| !divisor.is_zero() && !divisor.is_all_ones());

/// The value of a constant integer or splat. The attribute of a constant may have another width than its result.
pub(super) fn integer(ir: &Ir, value: Value) -> Option<ApInt> {
    let width = value.ty(ir).element_type_or_self().int_width()?;
    let constant = value.constant(ir)?;
    let scalar = constant.cast().map_or(Some(constant), DenseElementsAttr::splat_value)?;
    Some(ConstantOp::fit(scalar.cast()?, width))
}

/// Both operands of a scalar op, if they are constant.
fn scalar_operands(ir: &Ir, op: Op) -> Option<(Type, ApInt, ApInt)> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    let ty = Some(lhs.ty(ir)).filter(|ty| ty.is_integer())?;
    Some((ty, integer(ir, lhs)?, integer(ir, rhs)?))
}

impl Fold for OrOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (ty, lhs, rhs) = scalar_operands(ir, *self)?;
        Some(IntegerAttr::new(ty, &lhs | &rhs).into())
    }
}

impl Fold for ShlOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (ty, lhs, rhs) = scalar_operands(ir, *self)?;
        let amount = u32::try_from(rhs.to_u64()?).ok().filter(|&amount| amount < lhs.width())?;
        Some(IntegerAttr::new(ty, lhs.shift_left(amount)).into())
    }
}
