//! `pdl.apply_native_constraint`

use opdef::prelude::*;

use crate::{AnyHandle, OperationType, RewriteOp};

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
