//! Erasing trivially dead ops and unreachable blocks.
//!
//! A worklist visits users before definitions. An op that was kept is enqueued again when one of its users is erased,
//! so one run reaches the fixed point. A cycle of dead ops stays, since each of its ops has a use.

use super::scope::{for_each_scope, ops_in_scope, region_holders};
use crate::ir::SideTable;
use crate::pass::{Pass, Run, Statistic};
use crate::rewrite::erase_unreachable_blocks;
use crate::{Ir, Op, Result};

/// Erases unreachable blocks, and ops whose results are unused and whose effects do not matter.
#[derive(Debug, Pass)]
#[pass(name = "trivial-dce")]
pub struct TrivialDce {
    /// Clean nested regions too, and not only those of the op that the pass runs on.
    #[pass(default = true)]
    recursive: bool,
    /// Erase the blocks that the entry of their region does not reach.
    #[pass(default = true)]
    remove_blocks: bool,
    /// Dead ops erased.
    erased: Statistic,
}

impl Run for TrivialDce {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = self.clean(ir, root)?;
        self.erased.add(count);
        Ok(())
    }
}

/// Does the work of [`TrivialDce`] inside `root`, and returns how many [dead](Op::is_trivially_dead) ops it erased.
///
/// # Errors
///
/// Only if the IR is invalid.
pub fn trivial_dce(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    TrivialDce::default().clean(ir, root)
}

impl TrivialDce {
    fn clean(&self, ir: &mut Ir, root: Op) -> Result<usize> {
        for_each_scope(ir, root, &|ir, scope, nested_scopes| {
            let holders = if self.recursive { region_holders(ir, scope, nested_scopes) } else { vec![scope] };
            if self.remove_blocks {
                for region in holders.iter().flat_map(|op| op.regions(ir)).copied().collect::<Vec<_>>() {
                    erase_unreachable_blocks(ir, region);
                }
            }
            let ops = if self.recursive { ops_in_scope(ir, scope).collect() } else { scope.children(ir).collect() };
            erase_dead_ops(ir, ops)
        })
    }
}

/// Erases the ops of `worklist` that are dead or become dead. Users should come after definitions.
fn erase_dead_ops(ir: &mut Ir, mut worklist: Vec<Op>) -> Result<usize> {
    let mut was_kept = SideTable::<Op, bool>::default();
    let mut erased = 0;
    while let Some(op) = worklist.pop() {
        if op.is_erased(ir) {
            continue;
        }
        if !op.is_trivially_dead(ir) {
            was_kept[op] = true;
            continue;
        }
        let definitions = op.walk(ir).flat_map(|user| user.operands(ir)).filter_map(|value| value.defining_op(ir));
        for definition in definitions {
            if was_kept[definition] {
                was_kept[definition] = false;
                worklist.push(definition);
            }
        }
        ir.erase_op(op)?;
        erased += 1;
    }
    Ok(erased)
}
