//! Combining the elements of a vector into one value.

use opdef::prelude::*;

use super::{Applied, Function};
use crate::FastMath;
use crate::constraints::{Float, FloatVector, IntVector, LlvmType};

#[op_family(extends = Function, traits = [SameOperandsAndResultElementType])]
struct OfInts {
    #[name = "in"]
    input: Operand<IntVector>,
}

#[op_family(extends = Applied, traits = [SameOperandsAndResultElementType])]
struct OfFloats {
    #[name = "in"]
    input: Operand<FloatVector>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
}

#[op_family(extends = Function, traits = [SameOperandsAndResultElementType])]
struct InOrder {
    start_value: Operand<Float>,
    input: Operand<FloatVector>,
    /// With `reassoc`, the elements may be combined in any order.
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
}

members! { [extends = OfInts]
    /// The sum of the elements.
    VectorReduceAddOp = "intr.vector.reduce.add",
    /// The product of the elements.
    VectorReduceMulOp = "intr.vector.reduce.mul",
    /// The bits that are set in all elements.
    VectorReduceAndOp = "intr.vector.reduce.and",
    /// The bits that are set in any element.
    VectorReduceOrOp = "intr.vector.reduce.or",
    /// The bits that are set in an odd number of elements.
    VectorReduceXorOp = "intr.vector.reduce.xor",
    /// The greatest signed element.
    VectorReduceSMaxOp = "intr.vector.reduce.smax",
    /// The least signed element.
    VectorReduceSMinOp = "intr.vector.reduce.smin",
    /// The greatest unsigned element.
    VectorReduceUMaxOp = "intr.vector.reduce.umax",
    /// The least unsigned element.
    VectorReduceUMinOp = "intr.vector.reduce.umin",
}

members! { [extends = OfFloats]
    /// Combines the elements with `llvm.intr.maxnum`.
    VectorReduceFMaxOp = "intr.vector.reduce.fmax",
    /// Combines the elements with `llvm.intr.minnum`.
    VectorReduceFMinOp = "intr.vector.reduce.fmin",
    /// Combines the elements with `llvm.intr.maximum`.
    VectorReduceFMaximumOp = "intr.vector.reduce.fmaximum",
    /// Combines the elements with `llvm.intr.minimum`.
    VectorReduceFMinimumOp = "intr.vector.reduce.fminimum",
}

members! { [extends = InOrder]
    /// Adds each element in turn to `start_value`.
    VectorReduceFAddOp = "intr.vector.reduce.fadd",
    /// Multiplies `start_value` by each element in turn.
    VectorReduceFMulOp = "intr.vector.reduce.fmul",
}
