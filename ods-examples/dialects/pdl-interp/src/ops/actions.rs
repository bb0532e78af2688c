//! Ops that make something, or change the IR.

use opdef::definition::Kind;
use opdef::prelude::*;
use opdef_pdl::{
    AnyHandle, AttributeType, JoinedType, NamedOperands, OperationType, TypeOrRange, TypeOrValueRange, TypeRange,
    TypeType, ValueOrRange, verify_joined,
};

/// Gives a handle to an attribute.
///
/// ```mlir
/// pdl_interp.func @example() {
///   %zero = pdl_interp.create_attribute 0 : index
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$value attr-dict-with-keyword")]
pub struct CreateAttributeOp {
    /// The attribute.
    value: Attr<AnyAttr>,
    /// The handle.
    result: OpResult<AttributeType>,
}

/// Gives a handle to a type.
///
/// ```mlir
/// pdl_interp.func @example() {
///   %byte = pdl_interp.create_type i8
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$value attr-dict")]
pub struct CreateTypeOp {
    /// The type.
    value: Attr<TypeAttr>,
    /// The handle.
    result: OpResult<TypeType>,
}

/// Gives a handle to a list of types.
///
/// ```mlir
/// pdl_interp.func @example() {
///   %pair = pdl_interp.create_types [i8, f32]
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$value attr-dict")]
pub struct CreateTypesOp {
    /// The types.
    value: Attr<TypeArrayAttr>,
    /// The handle.
    result: OpResult<TypeRange>,
}

/// Joins values or types, and ranges of them, into one range.
///
/// ```mlir
/// pdl_interp.func @example(%head: !pdl.value, %tail: !pdl.range<value>) {
///   %all = pdl_interp.create_range %head, %tail : !pdl.value, !pdl.range<value>
///   pdl_interp.finalize
/// }
/// ```
#[op(
    traits = [Pure],
    format = "($parts^ `:` type($parts))? custom<JoinedType>(ref(type($parts)), type($result)) attr-dict",
)]
pub struct CreateRangeOp {
    /// What is joined, in order.
    parts: Variadic<Operand<AnyHandle>>,
    /// The range.
    result: OpResult<TypeOrValueRange>,
}

impl Verify for CreateRangeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_joined(ir, *self)
    }
}

/// Creates an op before the root of the match.
///
/// ```mlir
/// pdl_interp.func @example(%x: !pdl.value, %size: !pdl.attribute, %type: !pdl.type) {
///   %new = pdl_interp.create_operation "my.pad"(%x : !pdl.value) {"by" = %size} -> (%type : !pdl.type)
///   pdl_interp.finalize
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments],
    format = "$name (`(` $operand_values^ `:` type($operand_values) `)`)? ``
        custom<NamedOperands>($attribute_values, $inputAttributeNames)
        ` ` (` ` `->` custom<ResultTypes>($type_values, type($type_values), $inferredResultTypes)^)? attr-dict",
)]
pub struct CreateOperationOp {
    /// The kind of op.
    #[name = "name"]
    op_name: Attr<StrAttr>,
    /// The operands.
    operand_values: Variadic<Operand<ValueOrRange>>,
    /// The attributes.
    attribute_values: Variadic<Operand<AttributeType>>,
    /// The name of each attribute.
    #[name = "inputAttributeNames"]
    attribute_names: Attr<StrArrayAttr>,
    /// The types of the results.
    type_values: Variadic<Operand<TypeOrRange>>,
    /// Whether those are left to the op's definition instead.
    #[name = "inferredResultTypes"]
    infers_types: Flag,
    /// The new op.
    result: OpResult<OperationType>,
}

impl Verify for CreateOperationOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let name = self.op_name(ir);
        if self.attribute_names(ir).len() != self.attribute_values(ir).len() {
            Err(self.error(ir, "expected the same number of attribute values and attribute names"))
        } else if !self.infers_types(ir) {
            Ok(())
        } else if !self.type_values(ir).is_empty() {
            Err(self.error(ir, "with inferred results cannot also have explicit result types"))
        } else if !can_infer_types(ir, name) {
            let lack = "does not support result type inference (or is not registered)";
            Err(self.error(ir, format_args!("has inferred results, but the created operation '{name}' {lack}")))
        } else {
            Ok(())
        }
    }
}

/// Whether ops called `name` have results, and can work out their types.
pub(crate) fn can_infer_types(ir: &Ir, name: Str) -> bool {
    let has_results = |name: OpName| name.fields().iter().any(|field| field.kind == Kind::Result);
    ir.context().find_op(&name).is_some_and(|name| has_results(name) && name.infers_result_types())
}

/// `-> (%a, %b : types)`, `-> <inferred>`, or nothing.
#[derive(Directive)]
#[directive(format = "(`<` `inferred` $is_inferred^ `>`):(`(` $handles `:` $types `)`)?")]
struct ResultTypes {
    handles: Vec<OperandName>,
    types: Vec<Type>,
    is_inferred: bool,
}

/// Erases an op, whose results must be unused.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.erase %op
///   pdl_interp.finalize
/// }
/// ```
#[op(format = "$target attr-dict")]
pub struct EraseOp {
    /// The op.
    target: Operand<OperationType>,
}

/// Gives the uses of an op's results to other values, and erases it.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation, %x: !pdl.value) {
///   pdl_interp.replace %op with (%x : !pdl.value)
///   pdl_interp.finalize
/// }
/// ```
#[op(format = "$target `with` ` ` `(` ($new_values^ `:` type($new_values))? `)` attr-dict")]
pub struct ReplaceOp {
    /// The op.
    target: Operand<OperationType>,
    /// The values that take over.
    new_values: Variadic<Operand<ValueOrRange>>,
}

/// Calls a function that the host has registered, which may change the IR.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %wide = pdl_interp.apply_rewrite "widen"(%op : !pdl.operation) : !pdl.value
///   pdl_interp.finalize
/// }
/// ```
#[op(format = "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict")]
pub struct ApplyRewriteOp {
    /// The name under which the function is registered.
    #[name = "name"]
    function: Attr<StrAttr>,
    /// What it is given.
    args: Variadic<Operand<AnyHandle>>,
    /// What it returns.
    results: Variadic<OpResult<AnyHandle>>,
}
