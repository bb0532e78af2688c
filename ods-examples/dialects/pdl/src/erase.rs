//! `pdl.erase`

use opdef::prelude::*;

use crate::{OperationType, PatternOp};

/// Erases an op, whose results must be unused.
///
/// ```mlir
/// func.func @drop(%op: !pdl.operation) {
///   pdl.erase %op
///   return
/// }
/// ```
#[op(traits = [HasParentNotOf<PatternOp>], format = "$target attr-dict")]
pub struct EraseOp {
    /// The op.
    target: Operand<OperationType>,
}
