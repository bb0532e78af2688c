//! What a dialect tells the inliner.

use crate::traits::ReturnLike;
use crate::{Ir, Op, OpName, Region, Value, interface};

/// A call that is about to be inlined, as an [`Inliner`] sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Inlining<'a> {
    /// The call.
    pub call: Op,
    /// The op that it calls.
    pub callee: Op,
    /// The body of the callee.
    pub source: Region,
    /// The region that holds the call.
    pub destination: Region,
    /// What the call passes for the arguments of `source`.
    pub arguments: &'a [Value],
}

impl Inlining<'_> {
    /// What will stand for `value`, if it is an argument of the callee.
    pub fn argument_for(&self, ir: &Ir, value: Value) -> Option<Value> {
        match value.definition(ir) {
            crate::ir::Definition::Argument(block, index) if self.source.entry(ir) == Some(block) => {
                self.arguments.get(index).copied()
            }
            _ => None,
        }
    }
}

/// A dialect that takes part in inlining. Nothing of a dialect without it is inlined, or inlined into.
///
/// The defaults allow everything, so most dialects need only `impl Inliner for MyDialect {}` and
/// `interfaces = [Inliner]`. Each question goes to the dialect of the op that it is about.
#[interface(dialect)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait Inliner {
    /// Whether `call` may be replaced with the body of `callee`.
    fn allows_call(&self, ir: &Ir, call: Op, callee: Op) -> bool {
        true
    }

    /// Whether the destination, a region of one of this dialect's ops, may receive the callee's body.
    fn allows_destination(&self, ir: &Ir, inlining: &Inlining<'_>) -> bool {
        true
    }

    /// Whether `op`, which is in the callee, may go to the destination.
    fn allows_op(&self, ir: &Ir, op: Op, inlining: &Inlining<'_>) -> bool {
        true
    }

    /// Whether the ops inside `op` must be allowed too.
    fn checks_nested_ops(&self, ir: &Ir, op: Op) -> bool {
        true
    }

    /// Whether `call` does more than run its callee, such as catch a failure, and so must stay a call even where
    /// the other answers allow inlining it.
    fn keeps_call(&self, ir: &Ir, call: Op) -> bool {
        false
    }

    /// The callables of the symbol table `table` in which every call must stay, because their users depend on
    /// where the calls are. The dialects of its callables are asked, once for a whole pass.
    fn callers_to_keep(&self, ir: &Ir, table: Op) -> Vec<Op> {
        Vec::new()
    }

    /// Whether `terminator`, which ends a block of the callee, gives its operands to the caller as the results.
    /// By default, if it is [`ReturnLike`]. Other terminators are copied as they are.
    fn is_return(&self, ir: &Ir, terminator: Op) -> bool {
        terminator.has_trait::<ReturnLike>(ir)
    }

    /// The op that takes the place of this dialect's returns in a callee of several blocks: an unconditional
    /// branch that passes its operands to its one successor. Without one, such a callee is not inlined.
    fn branch_op(&self, ir: &Ir) -> Option<OpName> {
        None
    }
}
