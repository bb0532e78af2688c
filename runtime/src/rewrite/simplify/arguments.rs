//! Drops a block argument that gets the same value from every predecessor.

use super::edge::{self, Edge};
use super::later_blocks;
use crate::{Ir, Region, Result};

pub(super) fn drop_invariant_arguments(ir: &mut Ir, region: Region) -> Result<bool> {
    let mut changed = false;
    for block in later_blocks(ir, region) {
        let Some(edges) = Edge::all_to(ir, block) else { continue };
        let mut is_dropped = Vec::new();
        for (position, argument) in block.arguments(ir).to_vec().into_iter().enumerate() {
            let mut incoming = edges.iter().map(|edge| edge.value_for(ir, position));
            let common =
                incoming.next().flatten().filter(|&first| first != argument && incoming.all(|it| it == Some(first)));
            is_dropped.push(common.is_some());
            if let Some(common) = common {
                ir.replace_all_uses(argument, common);
            }
        }
        if is_dropped.contains(&true) {
            edge::drop_operands(ir, block, &is_dropped);
            ir.erase_arguments(block, |index| is_dropped[index])?;
            changed = true;
        }
    }
    Ok(changed)
}
