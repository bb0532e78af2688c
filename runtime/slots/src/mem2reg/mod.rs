//! Promoting slots to SSA values, after Cytron et al., for all slots of a function at once.
//!
//! 1. `candidates` finds the slots whose users can all be rewritten, and where their values may merge.
//! 2. `rename` walks the dominator tree once, and finds the definition that reaches each read. It changes nothing, so
//!    that the merges which no read needs are never built: the result is pruned SSA.
//! 3. `rewrite` adds the block arguments and results, and replaces the accesses.
//!
//! An op with regions counts as one access in its own block, and its regions are renamed in turn. Promoting a slot
//! can free another, whose pointer it held or with which it shared a copy, so the steps repeat until none is left.

mod candidates;
mod frontier;
mod rename;
mod rewrite;

use opdef::pass::Statistic;
use opdef::prelude::*;

use self::candidates::Candidates;
use crate::PromotableSlot;
use crate::scope::for_each_scope;

/// Turns the slots that are only loaded from and stored to into SSA values, through branches, conditionals and loops.
#[derive(Debug, Pass)]
#[pass(name = "mem2reg")]
pub struct Mem2Reg {
    /// Slots promoted.
    promoted: Statistic,
}

impl Run for Mem2Reg {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        for_each_scope::<dyn PromotableSlot>(ir, root, &|ir, scope, mut allocations| {
            loop {
                let mut candidates = Candidates::find(ir, &allocations);
                if candidates.slots.is_empty() {
                    return Ok(());
                }
                let renaming = rename::rename(ir, scope, &mut candidates);
                rewrite::rewrite(ir, &candidates.slots, &renaming)?;
                self.promoted.add(candidates.slots.len());
                allocations.retain(|allocation| !allocation.is_erased(ir));
            }
        })
    }
}
