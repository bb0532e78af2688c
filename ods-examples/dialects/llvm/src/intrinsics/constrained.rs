//! Float conversions for code that changes the rounding mode, or looks at exceptions.

use opdef::prelude::*;

use crate::constraints::LlvmType;
use crate::{ExceptionBehavior, RoundingMode};

#[op_family(
    interfaces = [MemoryEffects],
    format = "$arg_0 $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)"
)]
struct Exact {
    #[name = "arg_0"]
    arg: Operand<LlvmType>,
    #[name = "fpExceptionBehavior"]
    exceptions: Attr<ExceptionBehavior>,
    res: OpResult<LlvmType>,
}

#[op_family(
    extends = Exact,
    format = "$arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)"
)]
struct Rounded {
    #[name = "roundingmode"]
    rounding: Attr<RoundingMode>,
}

members! { [extends = Exact]
    /// Like `llvm.fpext`.
    ConstrainedFPExtOp = "intr.experimental.constrained.fpext",
}

members! { [extends = Rounded]
    /// Like `llvm.fptrunc`.
    ConstrainedFPTruncOp = "intr.experimental.constrained.fptrunc",
    /// Like `llvm.sitofp`.
    ConstrainedSIToFPOp = "intr.experimental.constrained.sitofp",
    /// Like `llvm.uitofp`.
    ConstrainedUIToFPOp = "intr.experimental.constrained.uitofp",
}

macro_rules! touch_the_environment {
    ($($op:ident),*) => {$(
        impl MemoryEffects for $op {
            fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
                effects(self.attr(ir, "roundingmode").and_then(RoundingMode::read), self.exceptions(ir))
            }
        }
    )*};
}

touch_the_environment!(ConstrainedFPExtOp, ConstrainedFPTruncOp, ConstrainedSIToFPOp, ConstrainedUIToFPOp);

/// The mode and the exception flags are state, which any call may read or change.
fn effects(rounding: Option<RoundingMode>, exceptions: ExceptionBehavior) -> Vec<Effect> {
    let mut effects = Vec::new();
    if rounding == Some(RoundingMode::Dynamic) {
        effects.push(Effect::read());
    }
    if exceptions == ExceptionBehavior::Strict {
        effects.push(Effect::write());
    }
    effects
}
