//! Ops that branch on the answer to a question.

use opdef::prelude::*;
use opdef_pdl::{AnyHandle, AttributeType, OperationType, TypeRange, TypeType};

use super::Natural;

#[op_family(traits = [Terminator])]
struct Check {
    /// Where to go if the answer is yes.
    if_true: Successor,
    /// Where to go if it is no.
    if_false: Successor,
}

/// Asks a function that the host has registered.
///
/// ```mlir
/// pdl_interp.func @example(%size: !pdl.attribute) {
///   %log = pdl_interp.apply_constraint "exact_log2"(%size : !pdl.attribute) : !pdl.attribute -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, format = "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict `->` successors")]
pub struct ApplyConstraintOp {
    /// The name under which the function is registered.
    #[name = "name"]
    function: Attr<StrAttr>,
    /// What it is given.
    args: Variadic<Operand<AnyHandle>>,
    /// Whether the answer is turned round.
    #[name = "isNegated"]
    #[default = false]
    is_negated: Attr<BoolAttr>,
    /// What it works out on the way.
    results: Variadic<OpResult<AnyHandle>>,
}

/// Asks whether two handles stand for the same.
///
/// ```mlir
/// pdl_interp.func @example(%a: !pdl.value, %b: !pdl.value) {
///   pdl_interp.are_equal %a, %b : !pdl.value -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure, SameTypeOperands], format = "operands `:` type($lhs) attr-dict `->` successors")]
pub struct AreEqualOp {
    /// One handle.
    lhs: Operand<AnyHandle>,
    /// The other.
    rhs: Operand<AnyHandle>,
}

/// Asks whether a handle stands for anything.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.is_not_null %op : !pdl.operation -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure], format = "$value `:` type($value) attr-dict `->` successors")]
pub struct IsNotNullOp {
    /// The handle.
    value: Operand<AnyHandle>,
}

/// Asks whether an attribute is the one given.
///
/// ```mlir
/// pdl_interp.func @example(%size: !pdl.attribute) {
///   pdl_interp.check_attribute %size is 0 : index -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure], format = "$attribute `is` $constantValue attr-dict `->` successors")]
pub struct CheckAttributeOp {
    /// The attribute.
    attribute: Operand<AttributeType>,
    /// What it must be.
    #[name = "constantValue"]
    expected: Attr<AnyAttr>,
}

/// Asks whether an op has the name given.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.check_operation_name of %op is "arith.addi" -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure], format = "`of` $target `is` $name attr-dict `->` successors")]
pub struct CheckOperationNameOp {
    /// The op.
    target: Operand<OperationType>,
    /// What it must be called.
    #[name = "name"]
    expected: Attr<StrAttr>,
}

/// Asks whether a type is the one given.
///
/// ```mlir
/// pdl_interp.func @example(%type: !pdl.type) {
///   pdl_interp.check_type %type is i1 -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure], format = "$value `is` $type attr-dict `->` successors")]
pub struct CheckTypeOp {
    /// The type.
    value: Operand<TypeType>,
    /// What it must be.
    #[name = "type"]
    expected: Attr<TypeAttr>,
}

/// Asks whether a list of types is the one given.
///
/// ```mlir
/// pdl_interp.func @example(%types: !pdl.range<type>) {
///   pdl_interp.check_types %types are [i1, f32] -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Check, traits = [Pure], format = "$value `are` $types attr-dict `->` successors")]
pub struct CheckTypesOp {
    /// The types.
    value: Operand<TypeRange>,
    /// What they must be.
    #[name = "types"]
    expected: Attr<TypeArrayAttr>,
}

/// Asks whether an op has so many operands.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.check_operand_count of %op is at_least 2 -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(
    extends = Check,
    traits = [Pure],
    format = "`of` $target `is` (`at_least` $compareAtLeast^)? $count attr-dict `->` successors",
)]
pub struct CheckOperandCountOp {
    /// The op.
    target: Operand<OperationType>,
    /// How many.
    count: Attr<Natural>,
    /// Whether more will do as well.
    #[name = "compareAtLeast"]
    at_least: Flag,
}

/// Asks whether an op has so many results.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.check_result_count of %op is at_least 2 -> ^yes, ^no
/// ^yes:
///   pdl_interp.finalize
/// ^no:
///   pdl_interp.finalize
/// }
/// ```
#[op(
    extends = Check,
    traits = [Pure],
    format = "`of` $target `is` (`at_least` $compareAtLeast^)? $count attr-dict `->` successors",
)]
pub struct CheckResultCountOp {
    /// The op.
    target: Operand<OperationType>,
    /// How many.
    count: Attr<Natural>,
    /// Whether more will do as well.
    #[name = "compareAtLeast"]
    at_least: Flag,
}
