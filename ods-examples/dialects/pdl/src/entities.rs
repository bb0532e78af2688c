//! The attributes, types and operands that a pattern matches, and conditions on them.

use opdef::prelude::*;

use crate::pattern::{is_directly_in, verify_is_bound};
use crate::{AnyHandle, AttributeType, OperationType, RewriteOp, TypeRange, TypeType, ValueRange, ValueType};

/// Stands for an attribute: any, any of a type, or the one given.
///
/// ```mlir
/// func.func @attributes(%type: !pdl.type) {
///   %any = pdl.attribute
///   %typed = pdl.attribute : %type
///   %zero = pdl.attribute = 0 : i32
///   return
/// }
/// ```
#[op(format = "(`:` $value_type^)? (`=` $value^)? attr-dict-with-keyword")]
pub struct AttributeOp {
    /// The type that the attribute must have.
    value_type: Option<Operand<TypeType>>,
    /// The attribute itself. A rewrite needs it.
    value: Option<Attr<AnyAttr>>,
    /// The handle.
    attribute: OpResult<AttributeType>,
}

impl Verify for AttributeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match (self.value(ir), self.value_type(ir)) {
            (Some(_), Some(_)) => Err(self.error(ir, "expected only one of [`type`, `value`] to be set")),
            (Some(_), None) => Ok(()),
            (None, _) if is_directly_in::<RewriteOp>(ir, *self) => {
                Err(self.error(ir, "expected constant value when specified within a `pdl.rewrite`"))
            }
            (None, _) => verify_is_bound(ir, *self),
        }
    }
}

/// Stands for a type: any, or the one given.
///
/// ```mlir
/// %any = pdl.type
/// %byte = pdl.type : i8
/// ```
#[op(format = "attr-dict (`:` $constantType^)?")]
pub struct TypeOp {
    /// The type itself.
    #[name = "constantType"]
    constant_type: Option<Attr<TypeAttr>>,
    /// The handle.
    result: OpResult<TypeType>,
}

/// Stands for a list of types: any, or the one given.
///
/// ```mlir
/// %any = pdl.types
/// %pair = pdl.types : [i8, f32]
/// ```
#[op(format = "attr-dict (`:` $constantTypes^)?")]
pub struct TypesOp {
    /// The types themselves.
    #[name = "constantTypes"]
    constant_types: Option<Attr<TypeArrayAttr>>,
    /// The handle.
    result: OpResult<TypeRange>,
}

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

macro_rules! need_binding {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                // A constant is a property, and needs nothing to bind it.
                if self.properties(ir).iter().any(Option::is_some) { Ok(()) } else { verify_is_bound(ir, *self) }
            }
        }
    )*};
}

need_binding!(TypeOp, TypesOp, OperandOp, OperandsOp);

/// Lets the match go on only if a function that the host has registered accepts the arguments.
///
/// ```mlir
/// func.func @small(%size: !pdl.attribute) -> !pdl.attribute {
///   pdl.apply_native_constraint "is_zero"(%size : !pdl.attribute) {isNegated = true}
///   %log = pdl.apply_native_constraint "exact_log2"(%size : !pdl.attribute) : !pdl.attribute
///   return %log : !pdl.attribute
/// }
/// ```
#[op(
    traits = [HasParentNotOf<RewriteOp>],
    format = "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict"
)]
pub struct ApplyNativeConstraintOp {
    /// The name under which the function is registered.
    #[name = "name"]
    function: Attr<StrAttr>,
    /// What it is given.
    args: Variadic<Operand<AnyHandle>>,
    /// Whether the match goes on only if the function refuses.
    #[name = "isNegated"]
    #[default = false]
    is_negated: Attr<BoolAttr>,
    /// What it works out on the way.
    results: Variadic<OpResult<AnyHandle>>,
}

impl Verify for ApplyNativeConstraintOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.args(ir).is_empty() {
            return Err(self.error(ir, "expected at least one argument"));
        }
        if self.result_types(ir).any(Type::is::<OperationType>) {
            return Err(self.error(ir, "returning an operation from a constraint is not supported"));
        }
        Ok(())
    }
}
