//! Functions of floats. On vectors, each works element by element.

use opdef::prelude::*;

use super::{Applied, Function};
use crate::constraints::{Float, Floats, LlvmType};
use crate::{FastMath, StructType};

#[op_family(extends = Applied)]
struct Relaxable {
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
}

#[op_family(extends = Relaxable, traits = [SameOperandsAndResultType])]
struct Unary {
    #[name = "in"]
    input: Operand<Floats>,
}

#[op_family(extends = Relaxable, traits = [SameOperandsAndResultType])]
struct Binary {
    a: Operand<Floats>,
    b: Operand<Floats>,
}

#[op_family(extends = Binary)]
struct Ternary {
    c: Operand<Floats>,
}

#[op_family(extends = Relaxable)]
struct Scaling {
    val: Operand<Floats>,
    power: Operand<AnySignlessInteger>,
}

#[op_family(extends = Relaxable)]
struct Splitting {
    val: Operand<Floats>,
}

#[op_family(extends = Applied)]
struct ToInteger {
    val: Operand<Floats>,
}

members! { [extends = Unary]
    /// The absolute value.
    FAbsOp = "intr.fabs",
    /// The square root.
    SqrtOp = "intr.sqrt",
    /// e to a power.
    ExpOp = "intr.exp",
    /// 2 to a power.
    Exp2Op = "intr.exp2",
    /// 10 to a power.
    Exp10Op = "intr.exp10",
    /// The natural logarithm.
    LogOp = "intr.log",
    /// The logarithm to base 2.
    Log2Op = "intr.log2",
    /// The logarithm to base 10.
    Log10Op = "intr.log10",
    /// Rounds up to a whole number.
    FCeilOp = "intr.ceil",
    /// Rounds down to a whole number.
    FFloorOp = "intr.floor",
    /// Rounds toward zero, to a whole number.
    FTruncOp = "intr.trunc",
    /// The nearest whole number, and on a tie the one away from zero.
    RoundOp = "intr.round",
    /// The nearest whole number, and on a tie the even one.
    RoundEvenOp = "intr.roundeven",
    /// Rounds to a whole number in the current mode.
    RintOp = "intr.rint",
    /// Rounds to a whole number in the current mode, and never signals that it was inexact.
    NearbyintOp = "intr.nearbyint",
    /// The sine.
    SinOp = "intr.sin",
    /// The cosine.
    CosOp = "intr.cos",
    /// The tangent.
    TanOp = "intr.tan",
    /// The inverse sine.
    ASinOp = "intr.asin",
    /// The inverse cosine.
    ACosOp = "intr.acos",
    /// The inverse tangent.
    ATanOp = "intr.atan",
    /// The hyperbolic sine.
    SinhOp = "intr.sinh",
    /// The hyperbolic cosine.
    CoshOp = "intr.cosh",
    /// The hyperbolic tangent.
    TanhOp = "intr.tanh",
}

members! { [extends = Binary]
    /// The magnitude of `a` with the sign of `b`.
    CopySignOp = "intr.copysign",
    /// `a` to the power `b`.
    PowOp = "intr.pow",
    /// The angle of the point (`b`, `a`).
    ATan2Op = "intr.atan2",
    /// The greater operand. If one is a NaN, the other.
    MaxNumOp = "intr.maxnum",
    /// The lesser operand. If one is a NaN, the other.
    MinNumOp = "intr.minnum",
    /// The greater operand, where -0 is less than 0. If one is a NaN, so is the result.
    MaximumOp = "intr.maximum",
    /// The lesser operand, where -0 is less than 0. If one is a NaN, so is the result.
    MinimumOp = "intr.minimum",
}

members! { [extends = Ternary]
    /// `a * b + c`, rounded once.
    FMAOp = "intr.fma",
    /// `a * b + c`, rounded once or twice, whichever is faster.
    FMulAddOp = "intr.fmuladd",
}

members! { [extends = Scaling]
    /// A float to an integer power.
    PowIOp = "intr.powi",
    /// A float times 2 to an integer power.
    LoadExpOp = "intr.ldexp",
}

members! { [extends = Splitting]
    /// A struct of the fraction and the exponent, as from C's `frexp`.
    FractionExpOp = "intr.frexp",
    /// A struct of the sine and the cosine.
    SincosOp = "intr.sincos",
}

impl Verify for SincosOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.val_type(ir);
        let result = self.res_type(ir);
        if result.cast::<StructType>().is_none_or(|record| record.fields != [ty, ty]) {
            let expected = "an homogeneous struct with two elements matching the operand type";
            return Err(self.error(ir, format_args!("expected result type to be {expected}, but got '{result}'")));
        }
        Ok(())
    }
}

members! { [extends = ToInteger]
    /// The nearest integer, and on a tie the one away from zero.
    LroundOp = "intr.lround",
    /// Rounds to an integer in the current mode.
    LrintOp = "intr.lrint",
    /// Rounds to an integer in the current mode, as C's `llrint`.
    LlrintOp = "intr.llrint",
}

/// The integer nearest to a scalar, and on a tie the one away from zero.
#[op(name = "intr.llround", extends = Applied)]
pub struct LlroundOp {
    val: Operand<Float>,
}

/// Whether a float is in one of some classes.
#[op(name = "intr.is.fpclass", extends = Function)]
pub struct IsFPClassOp {
    #[name = "in"]
    input: Operand<Floats>,
    /// From the lowest bit: signaling NaN, quiet NaN, and then the eight classes from -infinity to infinity.
    bit: Attr<I32Attr>,
}
