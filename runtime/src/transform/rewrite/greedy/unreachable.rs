//! Noticing blocks that have become unreachable in the middle of an iteration.
//!
//! Dominance does not hold in them: once a dead loop has collapsed, `%a = addi %a, %one` is valid, and a pattern can
//! rewrite it for ever. Such blocks are erased between iterations. Until then, a block that keeps being rewritten is
//! searched for a path from the entry. A search visits no more blocks than there were rewrites, so the cost stays linear.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Ir, Op};

/// A block is searched after this many rewrites in it, and again each time that the number doubles.
const FIRST_SEARCH: usize = 8;

#[derive(Default)]
pub(super) struct Unreachable {
    known: FxHashSet<Block>,
    rewrites: FxHashMap<Block, usize>,
}

impl Unreachable {
    /// Whether `op` is known to lie in an unreachable block.
    #[inline]
    pub(super) fn contains(&self, ir: &Ir, op: Op) -> bool {
        !self.known.is_empty() && enclosing_blocks(ir, op).any(|block| self.known.contains(&block))
    }

    /// Counts a rewrite of `op`, which may be erased.
    pub(super) fn count_rewrite(&mut self, ir: &Ir, op: Op) {
        for block in enclosing_blocks(ir, op).filter(|block| !block.is_erased(ir) && !block.is_entry(ir)) {
            let count = self.rewrites.entry(block).or_default();
            *count += 1;
            let count = *count;
            if count >= FIRST_SEARCH
                && count.is_power_of_two()
                && let Some(blocks) = self.unreachable_ancestors(ir, block, count)
            {
                self.known.extend(blocks);
            }
        }
    }

    /// Searches the control-flow graph backwards, and returns `start` and all blocks with a path to it. Returns `None`
    /// if the entry block is among them, or if the search needs more than `budget` edges.
    fn unreachable_ancestors(&self, ir: &Ir, start: Block, mut budget: usize) -> Option<FxHashSet<Block>> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut worklist = vec![start];
        while let Some(block) = worklist.pop() {
            for predecessor in block.predecessors(ir) {
                budget = budget.checked_sub(1)?;
                if predecessor.is_entry(ir) {
                    return None;
                }
                if !self.known.contains(&predecessor) && seen.insert(predecessor) {
                    worklist.push(predecessor);
                }
            }
        }
        Some(seen)
    }
}

fn enclosing_blocks(ir: &Ir, op: Op) -> impl Iterator<Item = Block> {
    std::iter::successors(op.block(ir), |block| block.parent(ir)?.block(ir))
}
