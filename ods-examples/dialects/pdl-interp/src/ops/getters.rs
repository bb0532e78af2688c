//! Ops that lead from one handle to another. Where there is nothing, the result is null.

use opdef::prelude::*;
use opdef_pdl::{
    AnyHandle, AttributeType, Entity, OperationType, RangeType, TypeOrRange, TypeType, ValueOrRange, ValueType,
};

use super::{AnyRange, Natural, OperationRange, range_of};

/// Gets an attribute of an op, be it inherent or not.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %size = pdl_interp.get_attribute "size" of %op
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$name `of` $target attr-dict")]
pub struct GetAttributeOp {
    /// The op.
    target: Operand<OperationType>,
    /// The name of the attribute.
    #[name = "name"]
    key: Attr<StrAttr>,
    /// The attribute.
    result: OpResult<AttributeType>,
}

/// Gets the type of an attribute.
///
/// ```mlir
/// pdl_interp.func @example(%size: !pdl.attribute) {
///   %type = pdl_interp.get_attribute_type of %size
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "`of` $value attr-dict")]
pub struct GetAttributeTypeOp {
    /// The attribute.
    value: Operand<AttributeType>,
    /// Its type.
    result: OpResult<TypeType>,
}

/// Gets the op that defines a value, or the first value of a range.
///
/// ```mlir
/// pdl_interp.func @example(%x: !pdl.value) {
///   %op = pdl_interp.get_defining_op of %x : !pdl.value
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "`of` $value `:` type($value) attr-dict")]
pub struct GetDefiningOpOp {
    /// The value or values.
    value: Operand<ValueOrRange>,
    /// The op.
    result: OpResult<OperationType>,
}

/// Gets one operand of an op.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %second = pdl_interp.get_operand 1 of %op
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$index `of` $target attr-dict")]
pub struct GetOperandOp {
    /// The op.
    target: Operand<OperationType>,
    /// The position among all its operands.
    index: Attr<Natural>,
    /// The value.
    result: OpResult<ValueType>,
}

/// Gets all operands of an op, or one group of them.
///
/// A group is a segment if the op has segment sizes, and else all operands from that position on.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %rest = pdl_interp.get_operands 1 of %op : !pdl.range<value>
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "($index^)? `of` $target `:` type($result) attr-dict")]
pub struct GetOperandsOp {
    /// The op.
    target: Operand<OperationType>,
    /// The position of the group.
    index: Option<Attr<Natural>>,
    /// The values. A single one is null unless the group has exactly one.
    result: OpResult<ValueOrRange>,
}

/// Gets one result of an op.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %second = pdl_interp.get_result 1 of %op
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "$index `of` $target attr-dict")]
pub struct GetResultOp {
    /// The op.
    target: Operand<OperationType>,
    /// The position among all its results.
    index: Attr<Natural>,
    /// The value.
    result: OpResult<ValueType>,
}

/// Gets all results of an op, or one group of them.
///
/// A group is a segment if the op has segment sizes, and else all results from that position on.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   %rest = pdl_interp.get_results 1 of %op : !pdl.range<value>
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "($index^)? `of` $target `:` type($result) attr-dict")]
pub struct GetResultsOp {
    /// The op.
    target: Operand<OperationType>,
    /// The position of the group.
    index: Option<Attr<Natural>>,
    /// The values. A single one is null unless the group has exactly one.
    result: OpResult<ValueOrRange>,
}

/// Gets the ops that use a value, or any value of a range, once for each use.
///
/// ```mlir
/// pdl_interp.func @example(%x: !pdl.value) {
///   %users = pdl_interp.get_users of %x : !pdl.value
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure], format = "`of` $value `:` type($value) attr-dict")]
pub struct GetUsersOp {
    /// The value or values.
    value: Operand<ValueOrRange>,
    /// The ops.
    result: OpResult<OperationRange>,
}

/// Gets the type of a value, or those of a range.
///
/// ```mlir
/// pdl_interp.func @example(%x: !pdl.value) {
///   %type = pdl_interp.get_value_type of %x : !pdl.type
///   pdl_interp.finalize
/// }
/// ```
#[op(
    traits = [Pure, TypesMatchWith<result, value, ValuesOfTypes>],
    format = "`of` $value `:` type($result) attr-dict",
)]
pub struct GetValueTypeOp {
    /// The value or values.
    value: Operand<ValueOrRange>,
    /// The type or types.
    result: OpResult<TypeOrRange>,
}

struct ValuesOfTypes;

impl TypeTransform for ValuesOfTypes {
    const SUMMARY: &'static str = "`value` type matches arity of `result`";

    fn apply(ty: Type) -> Option<Type> {
        Some(if ty.is::<RangeType>() { Entity::Value.range() } else { Entity::Value.one() })
    }
}

/// Gets one element of a range.
///
/// ```mlir
/// pdl_interp.func @example(%values: !pdl.range<value>) {
///   %first = pdl_interp.extract 0 of %values : !pdl.value
///   pdl_interp.finalize
/// }
/// ```
#[op(
    traits = [Pure, TypesMatchWith<result, range, RangeOfElement>],
    format = "$index `of` $range `:` type($result) attr-dict",
)]
pub struct ExtractOp {
    /// The range.
    range: Operand<AnyRange>,
    /// The position.
    index: Attr<Natural>,
    /// The element.
    result: OpResult<AnyHandle>,
}

struct RangeOfElement;

impl TypeTransform for RangeOfElement {
    const SUMMARY: &'static str = "`range` is a PDL range whose element type matches type of `result`";

    fn apply(ty: Type) -> Option<Type> {
        range_of(ty)
    }
}
