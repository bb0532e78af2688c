//! Promises and hints for the optimizer, and traps.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;

use super::Function;
use crate::constraints::LlvmType;
use crate::ops::{Bundles, verify_bundles};

/// Promises that a condition holds, and what each bundle says.
#[op(
    name = "intr.assume",
    format = "$cond (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)?
              `:` type($cond) attr-dict"
)]
pub struct AssumeOp {
    cond: Operand<I1>,
    #[segments = op_bundle_sizes]
    op_bundle_operands: Variadic<Variadic<Operand<LlvmType>>>,
    op_bundle_sizes: Attr<DenseI32ArrayAttr>,
    /// What each list of operands promises, such as `"align"`.
    op_bundle_tags: Option<Attr<ArrayAttr>>,
}

impl Verify for AssumeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_bundles(ir, *self, self.op_bundle_sizes(ir).len())
    }
}

/// Gives `val`, and hints that it equals `expected`.
#[op(
    name = "intr.expect",
    extends = Function,
    traits = [SameOperandsAndResultType],
    format = "$val `,` $expected attr-dict `:` type($val)"
)]
pub struct ExpectOp {
    val: Operand<AnySignlessInteger>,
    expected: Operand<AnySignlessInteger>,
}

/// Gives `val`, and hints that it equals `expected` with the probability `prob`.
#[op(
    name = "intr.expect.with.probability",
    extends = Function,
    traits = [AllTypesMatch<val, expected, res>],
    format = "$val `,` $expected `,` $prob attr-dict `:` type($val)"
)]
pub struct ExpectWithProbabilityOp {
    val: Operand<AnySignlessInteger>,
    expected: Operand<AnySignlessInteger>,
    prob: Attr<F64Attr>,
}

members! { [format = "attr-dict"]
    /// Stops the program.
    TrapOp = "intr.trap",
    /// Hands control to a debugger.
    DebugTrapOp = "intr.debugtrap",
}

/// Stops the program because a check for undefined behaviour failed.
#[op(name = "intr.ubsantrap", format = "prop-dict attr-dict")]
pub struct UbsanTrapOp {
    /// Which check.
    #[name = "failureKind"]
    failure_kind: Attr<I8Attr>,
}

/// Whether the optimizer finds the operand to be a constant.
#[op(name = "intr.is.constant", traits = [Pure])]
pub struct IsConstantOp {
    val: Operand<LlvmType>,
    res: OpResult<I1>,
}

/// Gives its operand a second name.
#[op(
    name = "intr.ssa.copy",
    extends = Function,
    traits = [SameOperandsAndResultType],
    format = "$operand attr-dict `:` type($operand)"
)]
pub struct SSACopyOp {
    operand: Operand<AnyType>,
}
