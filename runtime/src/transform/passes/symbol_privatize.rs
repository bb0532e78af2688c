//! The pass `symbol-privatize`.

use rustc_hash::FxHashSet;

use crate::pass::{Pass, Run};
use crate::symbols::Visibility;
use crate::{Ir, Op, Result};

/// Makes the symbols directly in the op private, so that `symbol-dce` and `inline` may erase them.
#[derive(Debug, Pass)]
#[pass(name = "symbol-privatize")]
pub struct SymbolPrivatize {
    /// The names of the symbols to leave as they are.
    exclude: Vec<String>,
}

impl Run for SymbolPrivatize {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let excluded: FxHashSet<&[u8]> = self.exclude.iter().map(String::as_bytes).collect();
        for op in root.children(ir).collect::<Vec<_>>() {
            let is_excluded = op.symbol_name(ir).is_some_and(|name| excluded.contains(name.bytes()));
            if op.is_symbol(ir) && !is_excluded && op.visibility(ir) != Visibility::Private {
                ir.set_visibility(op, Visibility::Private);
            }
        }
        Ok(())
    }
}
