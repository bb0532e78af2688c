//! Ops that tie the program to its source, for debuggers and other tools.

use opdef::prelude::*;
use opdef_slots::PromotableAccess;

use crate::constraints::{LlvmType, Pointer};
use crate::{DiExpressionAttr, DiLabelAttr, DiLocalVariableAttr};

#[op_family]
struct OfVariable {
    #[name = "varInfo"]
    variable: Attr<DiLocalVariableAttr>,
    /// The way from the operand to the variable.
    #[name = "locationExpr"]
    #[default = DiExpressionAttr::default()]
    expression: Attr<DiExpressionAttr>,
}

/// Says that a variable lives at an address.
#[op(
    name = "intr.dbg.declare",
    extends = OfVariable,
    interfaces = [PromotableAccess],
    format = "qualified($varInfo) (qualified($locationExpr)^)? `=` $addr `:` type($addr) attr-dict"
)]
pub struct DbgDeclareOp {
    addr: Operand<Pointer>,
}

/// Says that a variable has a value from here on.
#[op(
    name = "intr.dbg.value",
    extends = OfVariable,
    interfaces = [PromotableAccess],
    format = "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` type($value) attr-dict"
)]
pub struct DbgValueOp {
    value: Operand<LlvmType>,
}

/// Says that a label stands here.
#[op(name = "intr.dbg.label", format = "$label attr-dict")]
pub struct DbgLabelOp {
    label: Attr<DiLabelAttr>,
}

/// Attaches a string to a local variable.
#[op(name = "intr.var.annotation", traits = [AllTypesMatch<annotation, file_name, arguments>])]
pub struct VarAnnotationOp {
    val: Operand<Pointer>,
    annotation: Operand<Pointer>,
    #[name = "fileName"]
    file_name: Operand<Pointer>,
    line: Operand<I32>,
    #[name = "attr"]
    arguments: Operand<Pointer>,
}

/// Attaches a string to a pointer, and gives the pointer.
#[op(name = "intr.ptr.annotation", traits = [AllTypesMatch<res, ptr>, AllTypesMatch<annotation, file_name, arguments>])]
pub struct PtrAnnotationOp {
    ptr: Operand<Pointer>,
    annotation: Operand<Pointer>,
    #[name = "fileName"]
    file_name: Operand<Pointer>,
    line: Operand<I32>,
    #[name = "attr"]
    arguments: Operand<Pointer>,
    res: OpResult<Pointer>,
}

/// Attaches a string to an integer, and gives the integer.
#[op(name = "intr.annotation", traits = [AllTypesMatch<res, integer>, AllTypesMatch<annotation, file_name>])]
pub struct AnnotationOp {
    integer: Operand<AnySignlessInteger>,
    annotation: Operand<Pointer>,
    #[name = "fileName"]
    file_name: Operand<Pointer>,
    line: Operand<I32>,
    res: OpResult<AnySignlessInteger>,
}
