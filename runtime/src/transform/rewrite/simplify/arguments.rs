//! Drops a block argument that gets the same value from every predecessor.
//!
//! Such an argument is a trivial phi. It is dropped only if every edge into its block is known, which means that every
//! predecessor ends in a `Branch`.

use rustc_hash::FxHashMap;

use super::edge::{self, Edge};
use super::later_blocks;
use crate::{Block, Ir, Region, Result, Value};

pub(super) fn drop_invariant_arguments(ir: &mut Ir, region: Region) -> Result<bool> {
    let mut edges_to: FxHashMap<Block, Vec<Edge>> = FxHashMap::default();
    for branch in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
        for (edge, &target) in Edge::all_from(ir, branch).into_iter().zip(branch.successors(ir)) {
            edges_to.entry(target).or_default().push(edge);
        }
    }

    let mut dropped = Vec::new();
    for block in later_blocks(ir, region) {
        let Some(edges) = edges_to.get(&block).filter(|edges| edges.len() == block.uses(ir).count()) else { continue };
        let mut is_dropped = Vec::new();
        for (position, argument) in block.arguments(ir).to_vec().into_iter().enumerate() {
            let common = common_incoming(ir, edges, position).filter(|&value| value != argument);
            is_dropped.push(common.is_some());
            if let Some(common) = common {
                ir.replace_all_uses(argument, common);
            }
        }
        if is_dropped.contains(&true) {
            dropped.push((block, is_dropped));
        }
    }
    edge::drop_operands(ir, &dropped);
    for (block, is_dropped) in &dropped {
        ir.erase_arguments(*block, |index| is_dropped[index])?;
    }
    Ok(!dropped.is_empty())
}

/// The value that all of `edges` pass to the argument at `position`, if they agree.
fn common_incoming(ir: &Ir, edges: &[Edge], position: usize) -> Option<Value> {
    let (first, others) = edges.split_first()?;
    let value = first.value_for(ir, position)?;
    others.iter().all(|edge| edge.value_for(ir, position) == Some(value)).then_some(value)
}
