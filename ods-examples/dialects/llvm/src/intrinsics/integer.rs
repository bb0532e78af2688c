//! Functions of integers. On vectors, each works element by element.

use opdef::prelude::*;

use super::{Applied, Function};
use crate::constraints::{Ints, LlvmType};

#[op_family(extends = Applied, traits = [SameOperandsAndResultType])]
struct Unary {
    #[name = "in"]
    input: Operand<Ints>,
}

#[op_family(extends = Applied, traits = [SameOperandsAndResultType])]
struct Binary {
    a: Operand<Ints>,
    b: Operand<Ints>,
}

#[op_family(extends = Binary)]
struct Ternary {
    c: Operand<Ints>,
}

#[op_family(extends = Function, traits = [SameOperandsAndResultType])]
struct CountZeros {
    #[name = "in"]
    input: Operand<Ints>,
    /// Whether zero gives poison, and not the width.
    is_zero_poison: Attr<I1Attr>,
}

#[op_family(extends = Applied, traits = [SameTypeOperands])]
struct ThreeWay {
    a: Operand<Ints>,
    b: Operand<Ints>,
    res: OpResult<Ints>,
}

#[op_family(extends = Function, traits = [SameOperandsElementType])]
struct Checked {
    lhs: Operand<Ints>,
    rhs: Operand<Ints>,
}

/// The absolute value.
#[op(name = "intr.abs", extends = Function)]
pub struct AbsOp {
    #[name = "in"]
    input: Operand<Ints>,
    /// Whether the least integer gives poison, and not itself.
    is_int_min_poison: Attr<I1Attr>,
}

members! { [extends = Unary]
    /// Reverses the bits.
    BitReverseOp = "intr.bitreverse",
    /// Reverses the bytes.
    ByteSwapOp = "intr.bswap",
    /// Counts the bits that are set.
    CtPopOp = "intr.ctpop",
}

members! { [extends = CountZeros]
    /// Counts the zeros above the highest bit that is set.
    CountLeadingZerosOp = "intr.ctlz",
    /// Counts the zeros below the lowest bit that is set.
    CountTrailingZerosOp = "intr.cttz",
}

members! { [extends = Binary]
    /// The greater of two signed integers.
    SMaxOp = "intr.smax",
    /// The lesser of two signed integers.
    SMinOp = "intr.smin",
    /// The greater of two unsigned integers.
    UMaxOp = "intr.umax",
    /// The lesser of two unsigned integers.
    UMinOp = "intr.umin",
    /// A signed sum, clamped to the type.
    SAddSatOp = "intr.sadd.sat",
    /// An unsigned sum, clamped to the type.
    UAddSatOp = "intr.uadd.sat",
    /// A signed difference, clamped to the type.
    SSubSatOp = "intr.ssub.sat",
    /// An unsigned difference, clamped to the type.
    USubSatOp = "intr.usub.sat",
    /// A signed left shift, clamped to the type.
    SShlSatOp = "intr.sshl.sat",
    /// An unsigned left shift, clamped to the type.
    UShlSatOp = "intr.ushl.sat",
}

members! { [extends = Ternary]
    /// Joins `a` above `b`, shifts left by `c` modulo the width, and keeps the high half.
    FshlOp = "intr.fshl",
    /// Joins `a` above `b`, shifts right by `c` modulo the width, and keeps the low half.
    FshrOp = "intr.fshr",
}

members! { [extends = ThreeWay]
    /// -1, 0 or 1, as the signed `a` is less than, equal to or greater than `b`.
    SCmpOp = "intr.scmp",
    /// -1, 0 or 1, as the unsigned `a` is less than, equal to or greater than `b`.
    UCmpOp = "intr.ucmp",
}

members! { [extends = Checked]
    /// A struct of a signed sum, and whether it wrapped.
    SAddWithOverflowOp = "intr.sadd.with.overflow",
    /// A struct of an unsigned sum, and whether it wrapped.
    UAddWithOverflowOp = "intr.uadd.with.overflow",
    /// A struct of a signed difference, and whether it wrapped.
    SSubWithOverflowOp = "intr.ssub.with.overflow",
    /// A struct of an unsigned difference, and whether it wrapped.
    USubWithOverflowOp = "intr.usub.with.overflow",
    /// A struct of a signed product, and whether it wrapped.
    SMulWithOverflowOp = "intr.smul.with.overflow",
    /// A struct of an unsigned product, and whether it wrapped.
    UMulWithOverflowOp = "intr.umul.with.overflow",
}
