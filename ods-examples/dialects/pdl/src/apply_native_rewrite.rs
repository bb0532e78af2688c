//! `pdl.apply_native_rewrite`

use opdef::prelude::*;

use crate::{AnyHandle, PatternOp};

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
