//! Terminators with at most two successors.

use opdef::prelude::*;

use crate::constraints::LlvmType;
use crate::{FuncOp, LoopAnnotationAttr};

/// Goes on with another block.
#[op(
    traits = [Pure, Terminator],
    interfaces = [Branch],
    format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"
)]
pub struct BrOp {
    dest: Successor,
    #[name = "destOperands"]
    dest_operands: Variadic<Operand<LlvmType>>,
    /// Hints for the loop that this branch closes.
    loop_annotation: Option<Attr<LoopAnnotationAttr>>,
}

impl Branch for BrOp {}

/// Goes on with one of two blocks.
#[op(
    traits = [AttrSizedOperandSegments, Pure, Terminator],
    interfaces = [Branch, WeightedBranch],
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
              $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict"
)]
pub struct CondBrOp {
    condition: Operand<I1>,
    #[name = "trueDest"]
    true_dest: Successor,
    #[name = "trueDestOperands"]
    true_operands: Variadic<Operand<LlvmType>>,
    #[name = "falseDest"]
    false_dest: Successor,
    #[name = "falseDestOperands"]
    false_operands: Variadic<Operand<LlvmType>>,
    /// How likely each way is, compared with the other.
    branch_weights: Option<Attr<DenseI32ArrayAttr>>,
    /// Hints for the loop that this branch closes.
    loop_annotation: Option<Attr<LoopAnnotationAttr>>,
}

impl Branch for CondBrOp {}
impl WeightedBranch for CondBrOp {}

/// Ends a function, or the initializer of a global.
#[op(traits = [Pure, ReturnLike, Terminator], format = "attr-dict ($arg^ `:` type($arg))?")]
pub struct ReturnOp {
    arg: Option<Operand<LlvmType>>,
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.enclosing::<FuncOp>(ir) else { return Ok(()) };
        let message = match (function.function_type(ir).returned(), self.arg_type(ir)) {
            (needed, found) if needed == found => return Ok(()),
            (None, _) => "expected no operands",
            (_, None) => "expected 1 operand",
            _ => "mismatching result types",
        };
        Err(self.error(ir, message).note(function.location(ir), "when returning from function"))
    }
}

/// Ends a block that control never reaches.
#[op(traits = [Terminator], format = "attr-dict")]
pub struct UnreachableOp {}
