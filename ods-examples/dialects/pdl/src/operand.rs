//! `pdl.operand` and `pdl.operands`

use opdef::prelude::*;

use crate::pattern::verify_is_bound;
use crate::{RewriteOp, TypeRange, TypeType, ValueRange, ValueType};

/// Stands for an operand of a matched op, wherever it comes from.
///
/// ```mlir
/// %byte = pdl.type : i8
/// %input = pdl.operand : %byte
/// ```
#[op(traits = [HasParentNotOf<RewriteOp>], format = "(`:` $value_type^)? attr-dict")]
pub struct OperandOp {
    /// The type that the operand must have.
    value_type: Option<Operand<TypeType>>,
    /// The handle.
    result: OpResult<ValueType>,
}

impl Verify for OperandOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_is_bound(ir, *self)
    }
}

/// Stands for a run of operands of a matched op.
///
/// ```mlir
/// %types = pdl.types
/// %inputs = pdl.operands : %types
/// ```
#[op(traits = [HasParentNotOf<RewriteOp>], format = "(`:` $value_type^)? attr-dict")]
pub struct OperandsOp {
    /// The types that the operands must have.
    value_type: Option<Operand<TypeRange>>,
    /// The handle.
    result: OpResult<ValueRange>,
}

impl Verify for OperandsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_is_bound(ir, *self)
    }
}
