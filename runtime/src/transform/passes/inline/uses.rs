//! Counting the references to callables, to know when one can be erased.
//!
//! A callable has a count only if it is discardable and only callables refer to it. Its total is the sum of its counts
//! by user. A count may be too high, which keeps a dead callable, but must not be too low.

use rustc_hash::FxHashMap;

use crate::inline::CallGraph;
use crate::symbols::{SymbolTables, Visibility};
use crate::traits::SymbolTable;
use crate::{Ir, Op};

/// The references to those callables that may be erased once there are none.
#[derive(Default)]
pub(super) struct CallableUses {
    pub(super) symbols: SymbolTables,
    /// The number of references to each discardable callable.
    totals: FxHashMap<Op, usize>,
    /// For each callable, how often it refers to each discardable callable.
    by_user: FxHashMap<Op, FxHashMap<Op, usize>>,
}

impl CallableUses {
    /// `on_reference` sees each callable with each symbol that it refers to.
    pub(super) fn new(ir: &Ir, root: Op, graph: &CallGraph, mut on_reference: impl FnMut(Op, Op)) -> Self {
        let mut uses = Self::default();
        let mut kept = Vec::new();
        for &table in graph.symbol_tables() {
            let is_hidden = is_hidden(ir, table, root);
            for op in table.children(ir) {
                if !graph.contains(op) {
                    for_each_referenced(ir, op, &mut uses.symbols, |target| kept.push(target));
                } else if op.is_discardable_symbol(ir, is_hidden) {
                    uses.totals.insert(op, 0);
                }
            }
        }
        for target in kept {
            uses.totals.remove(&target);
        }
        for user in graph.callables() {
            uses.add(ir, user, |target| on_reference(user, target));
        }
        uses
    }

    /// How many uses `callable` has, or `None` if it stays whatever their number.
    pub(super) fn count(&self, ir: &Ir, callable: Op) -> Option<usize> {
        if callable.is_symbol(ir) {
            self.totals.get(&callable).copied()
        } else {
            callable.is_effect_free(ir).then(|| callable.users(ir).take(2).count())
        }
    }

    /// Counts afresh the references that `user` holds.
    pub(super) fn recount(&mut self, ir: &Ir, user: Op) {
        self.forget(user);
        self.add(ir, user, |_| {});
    }

    fn add(&mut self, ir: &Ir, user: Op, mut on_reference: impl FnMut(Op)) {
        let Self { symbols, totals, by_user } = self;
        for_each_referenced(ir, user, symbols, |target| {
            on_reference(target);
            if let Some(total) = totals.get_mut(&target) {
                *total += 1;
                *by_user.entry(user).or_default().entry(target).or_default() += 1;
            }
        });
    }

    /// Drops the references that `user` holds.
    pub(super) fn forget(&mut self, user: Op) {
        for (target, count) in self.by_user.remove(&user).unwrap_or_default() {
            self.totals.entry(target).and_modify(|total| *total -= count);
        }
    }

    /// Notes that `call`, in `caller`, is about to be replaced with the body of `callee`.
    pub(super) fn note_inlining(&mut self, ir: &Ir, call: Op, caller: Op, callee: Op) {
        let Self { symbols, totals, by_user } = self;
        let copied = by_user.get(&callee).cloned().unwrap_or_default();
        let own = by_user.entry(caller).or_default();
        for_each_referenced(ir, call, symbols, |target| {
            if let Some(count) = own.get_mut(&target).filter(|count| **count > 0) {
                *count -= 1;
                totals.entry(target).and_modify(|total| *total -= 1);
            }
        });
        for (target, count) in copied.into_iter().filter(|&(_, count)| count > 0) {
            *own.entry(target).or_default() += count;
            totals.entry(target).and_modify(|total| *total += count);
        }
    }
}

/// Whether every reference into `table` is inside `root`.
fn is_hidden(ir: &Ir, table: Op, root: Op) -> bool {
    let hides =
        |op: Op| !op.has_trait::<SymbolTable>(ir) || !op.is_symbol(ir) || op.visibility(ir) == Visibility::Private;
    let mut inside_root = std::iter::once(table).chain(table.ancestors(ir)).take_while(|&op| op != root);
    root.block(ir).is_none() || hides(root) || inside_root.any(hides)
}

/// Visits what `user` and the ops in it refer to, from the symbol table around `user`.
///
/// An unregistered op may or may not be a symbol table. Looking into it errs on the side of keeping a symbol.
fn for_each_referenced(ir: &Ir, user: Op, symbols: &mut SymbolTables, mut visit: impl FnMut(Op)) {
    let Some(table) = user.ancestors(ir).find(|op| op.has_trait::<SymbolTable>(ir)) else { return };
    user.warm_up(ir);
    let mut walk = user.walk(ir);
    while let Some(op) = walk.next() {
        op.for_each_symbol_ref(ir, |reference| {
            if let Some(target) = symbols.resolve(ir, table, reference) {
                visit(target);
            }
        });
        if op.has_trait::<SymbolTable>(ir) {
            walk.skip_regions();
        }
    }
}
