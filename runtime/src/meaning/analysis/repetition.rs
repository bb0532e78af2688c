//! Which ops may run more than once.
//!
//! A block repeats if it lies on a cycle of the control-flow graph: in a strongly connected component with several
//! members, or with a self-edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::strong_components;
use crate::interfaces::{LoopLike, RegionBranch};
use crate::traits::HasParallelRegion;
use crate::{Block, Ir, Op, Region};

/// Tells whether an op may run repeatedly: in a loop, in a cycle of blocks, or in a region of an op that does not
/// say how often it runs it.
///
/// It remembers the cycles of each region that it is asked about, so make a new one after blocks or branches change.
#[derive(Debug, Default)]
pub struct Repetition {
    cycles: FxHashMap<Region, FxHashSet<Block>>,
}

impl Repetition {
    /// Whether `op` may run more than once each time that control enters the region of `ancestor` that holds it.
    pub fn may_repeat(&mut self, ir: &Ir, op: impl Into<Op>, ancestor: impl Into<Op>) -> bool {
        let mut op = op.into();
        let ancestor = ancestor.into();
        while let Some((region, holder)) = op.parent_region(ir).zip(op.parent(ir)) {
            if op.block(ir).is_some_and(|block| self.is_in_cycle(ir, region, block)) {
                return true;
            }
            if holder == ancestor {
                break;
            }
            if repeats_region(ir, holder, region) {
                return true;
            }
            op = holder;
        }
        false
    }

    fn is_in_cycle(&mut self, ir: &Ir, region: Region, block: Block) -> bool {
        // No branch leads to an entry block.
        !block.is_entry(ir)
            && self.cycles.entry(region).or_insert_with(|| blocks_in_cycles(ir, region)).contains(&block)
    }
}

fn repeats_region(ir: &Ir, holder: Op, region: Region) -> bool {
    holder.is::<dyn LoopLike>(ir)
        || holder.has_trait::<HasParallelRegion>(ir)
        || holder.cast::<dyn RegionBranch>(ir).is_none_or(|branch| branch.can_reach(ir, region, region))
}

fn blocks_in_cycles(ir: &Ir, region: Region) -> FxHashSet<Block> {
    let blocks: Vec<Block> = region.blocks(ir).collect();
    let numbers: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let targets = |number: usize| blocks[number].successors(ir).iter().filter_map(|next| numbers.get(next).copied());
    let components = strong_components(blocks.len(), 0..blocks.len(), targets);
    let is_cycle = |members: &Vec<usize>| members.len() > 1 || targets(members[0]).any(|next| next == members[0]);
    components.into_iter().filter(is_cycle).flatten().map(|number| blocks[number]).collect()
}
