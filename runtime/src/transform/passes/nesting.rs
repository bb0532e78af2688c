//! A bound on how deeply passes nest regions.

use crate::{Ir, Op, Region, stack};

/// Without a bound, a long chain of ops or calls becomes a nest that takes quadratic time to build and to print, and
/// that the parser refuses.
const MAX_DEPTH: usize = 512;

/// Whether the regions of `ops` would be within the bound if the ops stood in `destination`.
pub(super) fn has_room_for(ir: &Ir, destination: Region, mut ops: impl Iterator<Item = Op>) -> bool {
    let depth = std::iter::successors(Some(destination), |region| region.parent_region(ir)).take(MAX_DEPTH).count();
    ops.all(|op| fits(ir, op, MAX_DEPTH - depth))
}

fn fits(ir: &Ir, op: Op, levels: usize) -> bool {
    op.regions(ir).is_empty() || levels > 0 && stack::grow(|| op.children(ir).all(|child| fits(ir, child, levels - 1)))
}
