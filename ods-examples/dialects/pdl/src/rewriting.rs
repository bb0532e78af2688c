//! What a rewrite does to the ops that were matched.

use opdef::prelude::*;

use crate::{AnyHandle, Entity, OperationType, PatternOp, TypeOrValueRange, ValueOrRange};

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

/// Joins values or types, and ranges of them, into one range.
///
/// ```mlir
/// func.func @join(%head: !pdl.value, %tail: !pdl.range<value>) {
///   %all = pdl.range %head, %tail : !pdl.value, !pdl.range<value>
///   %none = pdl.range : !pdl.range<type>
///   return
/// }
/// ```
#[op(
    traits = [Pure, HasParentNotOf<PatternOp>],
    format = "($parts^ `:` type($parts))? custom<JoinedType>(ref(type($parts)), type($result)) attr-dict"
)]
pub struct RangeOp {
    /// What is joined, in order.
    parts: Variadic<Operand<AnyHandle>>,
    /// The handle.
    result: OpResult<TypeOrValueRange>,
}

impl Verify for RangeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_joined(ir, *self)
    }
}

/// Checks that the operands of `op` are parts of the range that is its result.
///
/// # Errors
///
/// If one stands for another kind of thing.
pub fn verify_joined(ir: &Ir, op: Op) -> Result<()> {
    let element = |ty| Entity::of(ty).map_or(ty, Entity::one);
    let expected = op.result_types(ir).next().map_or(Type::NONE, element);
    let Some(found) = op.operand_types(ir).map(element).find(|&found| found != expected) else { return Ok(()) };
    Err(op.error(ir, format_args!("expected operand to have element type '{expected}', but got '{found}'")))
}

/// `: type` if there are no parts to tell it.
#[derive(Debug)]
pub struct JoinedType;

impl DirectiveWithRefs for JoinedType {
    type Refs = Vec<Type>;
    type Params = Type;

    fn parse(p: &mut OpParser<'_>, parts: Vec<Type>) -> Result<Type> {
        // A first part that is no handle is the verifier's to report.
        parts.first().map_or_else(|| p.colon_type(), |&first| Ok(Entity::of(first).unwrap_or(Entity::Value).range()))
    }

    fn print(p: &mut OpPrinter<'_>, parts: Vec<Type>, ty: Type) {
        if parts.is_empty() {
            p.text(": ").ty(ty);
        }
    }
}

/// Calls a function that the host has registered, which may change the IR and return what it has made.
///
/// ```mlir
/// func.func @widen(%value: !pdl.value) -> !pdl.operation {
///   %op = pdl.apply_native_rewrite "extend"(%value : !pdl.value) : !pdl.operation
///   return %op : !pdl.operation
/// }
/// ```
#[op(
    traits = [HasParentNotOf<PatternOp>],
    format = "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict"
)]
pub struct ApplyNativeRewriteOp {
    /// The name under which the function is registered.
    #[name = "name"]
    function: Attr<StrAttr>,
    /// What it is given.
    args: Variadic<Operand<AnyHandle>>,
    /// What it returns.
    results: Variadic<OpResult<AnyHandle>>,
}

impl Verify for ApplyNativeRewriteOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.args(ir).is_empty() && self.results(ir).is_empty() {
            return Err(self.error(ir, "expected at least one argument or result"));
        }
        Ok(())
    }
}
