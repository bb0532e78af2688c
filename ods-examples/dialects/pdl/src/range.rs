//! `pdl.range`

use opdef::prelude::*;

use crate::{AnyHandle, Entity, PatternOp, TypeOrValueRange};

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
