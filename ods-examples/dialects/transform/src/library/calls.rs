//! Checking the calls of a symbol table, and nothing else in it.

use opdef::inline::CallGraph;
use opdef::prelude::*;

use crate::ops::NamedSequenceOp;

/// Verifies each call and callable inside `table`, but not their bodies, and then that none is recursive.
pub(crate) fn verify_calls(ir: &Ir, table: Op) -> Result<()> {
    verify_each_call(ir, table)?;
    verify_no_recursion(ir, table)
}

pub(super) fn verify_each_call(ir: &Ir, table: Op) -> Result<()> {
    let mut symbols = SymbolTables::new();
    for op in
        table.walk_post_order(ir).filter(|&op| op != table && (op.is::<dyn Call>(ir) || op.is::<dyn Callable>(ir)))
    {
        op.verify_shallow(ir)?;
        // This needs the marks of other sequences. Here one lookup table serves them all.
        if let Some(sequence) = op.cast::<NamedSequenceOp>(ir) {
            sequence.verify_consumption(ir, &mut symbols)?;
        }
    }
    Ok(())
}

pub(super) fn verify_no_recursion(ir: &Ir, table: Op) -> Result<()> {
    let cycle = CallGraph::new(ir, table).first_cycle().unwrap_or_default();
    let Some((first, others)) = cycle.split_first() else { return Ok(()) };
    let error = Diagnostic::error(first.location(ir), "recursion not allowed in named sequences");
    Err(others.iter().fold(error, |error, other| error.note(other.location(ir), "operation on recursion stack")))
}
