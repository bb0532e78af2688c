//! Simplifications that need a whole region in view.
//!
//! They run in this order: unreachable block elimination, dead code elimination, block merging, and the removal of
//! trivial block arguments. Unreachable blocks go first because dominance does not hold in them.

mod arguments;
mod edge;
mod liveness;
mod merge;

use rustc_hash::FxHashSet;

use crate::{Block, Ir, Region, Result};

/// How far to simplify regions. Each level includes the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simplify {
    /// Not at all.
    Disabled,
    /// Erase unreachable blocks, unused block arguments, and cycles of dead ops.
    #[default]
    Normal,
    /// Merge equal blocks, and drop a block argument that always gets the same value.
    Aggressive,
}

/// Simplifies `region` and all regions inside it, once. Returns whether that changed anything.
///
/// # Errors
///
/// Only on invalid IR, such as a branch whose operands do not fit its target.
pub fn simplify_region(ir: &mut Ir, region: Region, level: Simplify) -> Result<bool> {
    let before = ir.revision();
    once(ir, region, level)?;
    Ok(ir.revision() != before)
}

/// Returns whether patterns deserve another look. As in MLIR, the loss of an unused argument alone is no reason.
pub(super) fn once(ir: &mut Ir, root: Region, level: Simplify) -> Result<bool> {
    if level == Simplify::Disabled {
        return Ok(false);
    }
    let mut changed = false;
    let mut ops = Vec::with_capacity(ir.ops_made_beside(root).min(super::TYPICAL_OPS));
    ops.extend(root.walk(ir));
    let branching = branching_regions(ir, root, &ops);
    for &region in &branching {
        changed |= erase_unreachable_blocks(ir, region);
    }
    if changed {
        ops.retain(|op| !op.is_erased(ir));
    }
    changed |= liveness::erase_dead(ir, &ops, &branching)?;
    if level == Simplify::Aggressive {
        for &region in &branching {
            changed |= merge::merge_equal_blocks(ir, region)?;
        }
        for &region in &branching {
            changed |= arguments::drop_invariant_arguments(ir, region)?;
        }
    }
    Ok(changed)
}

/// Those of `root` and the regions of `ops` that have several blocks.
pub(super) fn branching_regions(ir: &Ir, root: Region, ops: &[crate::Op]) -> Vec<Region> {
    let mut branching = Vec::new();
    let all = [root].into_iter().chain(ops.iter().flat_map(|op| op.regions(ir)).copied());
    all.filter(|region| region.entry(ir) != region.last_block(ir)).for_each(|region| branching.push(region));
    branching
}

/// The blocks after the entry block. There are none if the region was erased with its op.
fn later_blocks(ir: &Ir, region: Region) -> Vec<Block> {
    region.blocks(ir).skip(1).filter(|block| !block.is_erased(ir)).collect()
}

/// Erases the blocks of `region` that no path from its entry reaches. Returns whether there were any.
///
/// Nested regions are left alone, and so are blocks whose values reachable code uses, which only invalid IR has.
pub fn erase_unreachable_blocks(ir: &mut Ir, region: Region) -> bool {
    let mut unreached = later_blocks(ir, region);
    if unreached.is_empty() {
        return false;
    }
    let mut reached = FxHashSet::default();
    let mut worklist = Vec::from_iter(region.entry(ir));
    while let Some(block) = worklist.pop() {
        for &successor in block.successors(ir) {
            if reached.insert(successor) {
                worklist.push(successor);
            }
        }
    }
    unreached.retain(|block| !reached.contains(block));
    if unreached.is_empty() {
        return false;
    }
    ir.erase_blocks(&unreached).is_ok()
}
