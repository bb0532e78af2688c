//! Erasing the symbols that nothing live refers to.
//!
//! This is a mark and sweep over symbol references. The roots are the ops in a symbol table that are not discardable.
//! An op enters the worklist once, when it is marked live. Nothing is erased until the worklist is empty, so an error
//! changes nothing, and a cycle of dead symbols is erased as a whole.

use rustc_hash::FxHashSet;

use crate::attributes::SymbolRefAttr;
use crate::pass::{Pass, Run, Statistic};
use crate::symbols::{SymbolTables, Visibility};
use crate::traits::SymbolTable;
use crate::{Ir, Op, Result};

/// Erases the symbols that cannot be reached from a visible symbol or from an op that is no symbol.
#[derive(Debug, Pass)]
#[pass(name = "symbol-dce")]
pub struct SymbolDce {
    /// Symbols erased.
    erased: Statistic,
}

impl Run for SymbolDce {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = symbol_dce(ir, root)?;
        self.erased.add(count);
        Ok(())
    }
}

/// Does the work of [`SymbolDce`] inside `root`, and returns how many symbols it erased.
///
/// # Errors
///
/// If `root` is no symbol table, or a live op [might be one](Op::might_be_symbol_table). Nothing is changed then.
pub fn symbol_dce(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    if !root.has_trait::<SymbolTable>(ir) {
        return Err(root.error(ir, " was scheduled to run under SymbolDCE, but does not define a symbol table"));
    }
    let mut liveness = Liveness { ir, tables: SymbolTables::new(), live: FxHashSet::default(), worklist: Vec::new() };
    liveness.add_roots(root, root.parent(ir).is_none());
    while let Some(entry) = liveness.worklist.pop() {
        liveness.follow(entry)?;
    }
    let tables = root.walk_post_order(ir).filter(|op| op.has_trait::<SymbolTable>(ir));
    let symbols = tables.flat_map(|table| table.children(ir)).filter(|op| op.is_symbol(ir));
    let dead: Vec<Op> = symbols.filter(|symbol| !liveness.live.contains(symbol)).collect();
    for &symbol in &dead {
        ir.erase_op(symbol)?;
    }
    Ok(dead.len())
}

/// A live op whose references are yet to be followed.
#[derive(Clone, Copy)]
struct Pending {
    op: Op,
    /// The nearest symbol table around the op.
    table: Op,
    /// Whether every reference into that table is in the IR at hand.
    is_hidden: bool,
}

struct Liveness<'a> {
    ir: &'a Ir,
    tables: SymbolTables,
    live: FxHashSet<Op>,
    worklist: Vec<Pending>,
}

impl Liveness<'_> {
    /// Marks the ops in `table` that are live without a reference.
    fn add_roots(&mut self, table: Op, is_in_hidden_table: bool) {
        let ir = self.ir;
        let is_hidden = is_in_hidden_table || !table.is_symbol(ir) || table.visibility(ir) == Visibility::Private;
        for op in table.children(ir).filter(|op| !op.is_discardable_symbol(ir, is_hidden)) {
            self.mark(Pending { op, table, is_hidden });
        }
    }

    fn mark(&mut self, entry: Pending) {
        if self.live.insert(entry.op) {
            self.worklist.push(entry);
        }
    }

    fn follow(&mut self, entry: Pending) -> Result<()> {
        let ir = self.ir;
        let mut walk = entry.op.walk(ir);
        while let Some(op) = walk.next() {
            if op.might_be_symbol_table(ir) {
                let message = "operation contains potentially unknown symbol table, meaning that we can't reliable \
                               compute symbol uses";
                return Err(entry.op.plain_error(ir, message));
            }
            op.for_each_symbol_ref(ir, |reference| self.mark_path(entry, reference));
            if op.has_trait::<SymbolTable>(ir) {
                walk.skip_regions();
                self.add_roots(op, entry.is_hidden);
            }
        }
        Ok(())
    }

    /// Marks each symbol along a reference, if all of it resolves.
    fn mark_path(&mut self, from: Pending, reference: SymbolRefAttr) {
        let ir = self.ir;
        let Some(target) = self.tables.resolve(ir, from.table, reference) else { return };
        let path = std::iter::once(target).chain(target.ancestors(ir));
        for (op, table) in path.zip(target.ancestors(ir)).take(1 + reference.nested().len()) {
            self.mark(Pending { op, table, ..from });
        }
    }
}

impl Op {
    /// Whether the op is a symbol that may go once nothing in the IR at hand refers to it.
    pub(crate) fn is_discardable_symbol(self, ir: &Ir, is_table_hidden: bool) -> bool {
        self.is_symbol(ir)
            && match self.visibility(ir) {
                Visibility::Public => false,
                Visibility::Private => true,
                Visibility::Nested => is_table_hidden,
            }
    }
}
