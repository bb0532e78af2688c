//! A pattern, and the rewrite that ends it.

use opdef::prelude::*;
use rustc_hash::FxHashSet;

use crate::{AnyHandle, OperandOp, OperandsOp, OperationOp, OperationType, ResultOp, ResultsOp};

/// Describes connected ops to find, and ends with what to do with them.
///
/// A pattern that is marked `nonmaterializable` may hold ops of other dialects, such as calls of helpers, and need not
/// be connected. It cannot run until [`Materialize`](crate::Materialize) has cleared the marker.
///
/// ```mlir
/// pdl.pattern @self_and : benefit(1) {
///   %x = operand
///   %type = type
///   %and = operation "arith.andi"(%x, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
///   rewrite %and {
///     replace %and with (%x : !pdl.value)
///   }
/// }
/// ```
#[op(
    traits = [IsolatedFromAbove, SingleBlock, Symbol],
    interfaces = [Callable],
    format = "($sym_name^)? `:` `benefit` `(` $benefit `)` (`nonmaterializable` $nonmaterializable^)?
        attr-dict-with-keyword $bodyRegion",
    default_dialect = "pdl",
)]
pub struct PatternOp {
    /// Of two patterns that match, the one with the higher benefit is applied.
    benefit: Attr<ConfinedAttr<I16Attr, IntNonNegative>>,
    /// The name, for diagnostics and for references to the pattern.
    sym_name: Option<Attr<SymbolNameAttr>>,
    /// Whether the body may still hold more than a description of a match.
    nonmaterializable: Flag,
    /// The description.
    #[name = "bodyRegion"]
    body: Region<SizedRegion<1>>,
}

/// The inliner only inlines calls that are inside something callable.
impl Callable for PatternOp {}

impl VerifyRegions for PatternOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let body = self.body(ir);
        if self.rewriter(ir).is_none() {
            let last = body.ops(ir).last().map_or(Location::UNKNOWN, |last| last.location(ir));
            let error = self.error(ir, "expected body to terminate with `pdl.rewrite`");
            return Err(error.note(last, "see terminator defined here"));
        }
        if self.nonmaterializable(ir) {
            return Ok(());
        }
        let is_foreign = |op: &Op| op.name(ir).dialect() != Self::NAME.dialect();
        if let Some(foreign) = self.walk_post_order(ir).find(is_foreign) {
            let error = self.error(ir, "expected only `pdl` operations within the pattern body");
            return Err(error.note(foreign.location(ir), "see non-`pdl` operation defined here"));
        }
        if !body.ops(ir).any(|op| op.is::<OperationOp>(ir)) {
            return Err(self.error(ir, "the pattern must contain at least one `pdl.operation`"));
        }
        let Some(island) = self.first_island(ir) else { return Ok(()) };
        let error = self.error(ir, "the operations must form a connected component");
        Err(error.note(island.location(ir), "see a disconnected value / operation here"))
    }
}

impl PatternOp {
    /// The op that ends a valid pattern.
    pub fn rewriter(self, ir: &Ir) -> Option<RewriteOp> {
        self.body(ir).entry(ir)?.last_op(ir)?.cast::<RewriteOp>(ir)
    }

    /// Of the ops and values that the rewrite uses, the first that no chain of uses joins to those before it.
    fn first_island(self, ir: &Ir) -> Option<Op> {
        let is_result = |op: Op| op.is::<ResultOp>(ir) || op.is::<ResultsOp>(ir);
        let is_in_rewrite = |op: Op| op.is::<RewriteOp>(ir) || is_directly_in::<RewriteOp>(ir, op);
        let mut used = self.body(ir).ops(ir).filter(|&op| {
            (op.is::<OperandOp>(ir) || op.is::<OperandsOp>(ir) || op.is::<OperationOp>(ir) || is_result(op))
                && op.users(ir).any(is_in_rewrite)
        });

        let mut pending = vec![used.next()?];
        let mut joined = FxHashSet::default();
        while let Some(op) = pending.pop() {
            if is_in_rewrite(op) || !joined.insert(op) {
                continue;
            }
            let inputs = match op.cast::<OperationOp>(ir) {
                Some(operation) => operation.operand_values(ir),
                None if is_result(op) => op.operands(ir),
                None => &[],
            };
            pending.extend(inputs.iter().filter_map(|input| input.defining_op(ir)).chain(op.users(ir)));
        }
        used.find(|op| !joined.contains(op))
    }
}

/// Says what to do with a match: run the ops in the region, or call a function that the host has registered.
///
/// ```mlir
/// pdl.pattern : benefit(1) {
///   %size = attribute
///   %op = operation "my.alloc" {"size" = %size}
///   rewrite %op with "shrink"(%size : !pdl.attribute)
/// }
/// ```
#[op(
    traits = [Terminator, HasParent<PatternOp>, NoTerminator, NoRegionArguments, SingleBlock, AttrSizedOperandSegments],
    format = "($root^)? (`with` $name^ (`(` $args^ `:` type($args) `)`)?)? ($bodyRegion^)? attr-dict-with-keyword",
    default_dialect = "pdl",
)]
pub struct RewriteOp {
    /// The op at which matching starts. Without it, the cheapest is chosen.
    root: Option<Operand<OperationType>>,
    /// The name under which the function is registered.
    #[name = "name"]
    function: Option<Attr<StrAttr>>,
    /// What the function is given after the root.
    args: Variadic<Operand<AnyHandle>>,
    /// The ops to run, if there is no function.
    #[name = "bodyRegion"]
    body: Region,
}

impl VerifyRegions for RewriteOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let complaint = match (self.function(ir).is_some(), self.body(ir).is_empty(ir)) {
            (true, false) => "expected rewrite region to be empty when rewrite is external",
            (false, true) => "expected rewrite region to be non-empty if external name is not specified",
            (false, false) if !self.args(ir).is_empty() => {
                "expected no external arguments when the rewrite is specified inline"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, complaint))
    }
}

pub(crate) fn is_directly_in<P: TypedOp>(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some_and(|parent| parent.name(ir) == P::NAME)
}

/// In a pattern, something must use `op`. Naming a result of it is no use, unless that result is used.
pub(crate) fn verify_is_bound(ir: &Ir, op: Op) -> Result<()> {
    let binds = |user: Op| !(user.is::<ResultOp>(ir) || user.is::<ResultsOp>(ir)) || !user.is_unused(ir);
    if is_directly_in::<PatternOp>(ir, op) && !op.users(ir).any(binds) {
        return Err(op.error(ir, "expected a bindable user when defined in the matcher body of a `pdl.pattern`"));
    }
    Ok(())
}
