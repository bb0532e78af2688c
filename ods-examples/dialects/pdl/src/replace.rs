//! `pdl.replace`

use opdef::prelude::*;

use crate::{OperationType, PatternOp, ValueOrRange};

/// Gives the uses of an op's results to other values, or to the results of another op, and erases it.
///
/// ```mlir
/// func.func @swap(%a: !pdl.operation, %b: !pdl.operation, %new: !pdl.operation, %value: !pdl.value) {
///   pdl.replace %a with %new
///   pdl.replace %b with (%value : !pdl.value)
///   return
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments, HasParentNotOf<PatternOp>],
    format = "$target `with` (`(` $new_values^ `:` type($new_values) `)`)? ($new_op^)? attr-dict"
)]
pub struct ReplaceOp {
    /// The op to replace.
    target: Operand<OperationType>,
    /// The op whose results take over.
    new_op: Option<Operand<OperationType>>,
    /// The values that take over.
    new_values: Variadic<Operand<ValueOrRange>>,
}

impl Verify for ReplaceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.new_op(ir).is_some() && !self.new_values(ir).is_empty() {
            let message = "expected no replacement values to be provided when the replacement operation is present";
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}
