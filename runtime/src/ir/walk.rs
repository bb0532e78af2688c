//! Walks over nested ops. They follow the IR's own links, so they need no stack.

use super::{Block, Ir, Op, Region};

/// The first op of `block` or of a later block in its region.
pub(super) fn first_op_from(ir: &Ir, block: Option<Block>) -> Option<Op> {
    std::iter::successors(block, |block| block.next(ir)).find_map(|block| block.first_op(ir))
}

#[inline]
fn first_op_in(ir: &Ir, regions: &[Region]) -> Option<Op> {
    regions.iter().find_map(|region| first_op_from(ir, region.entry(ir)))
}

/// The op after `op` that has the same parent, in whichever block or region.
#[inline]
fn next_sibling(ir: &Ir, op: Op) -> Option<Op> {
    op.next(ir).or_else(|| first_op_after_block_of(ir, op))
}

#[inline(never)]
fn first_op_after_block_of(ir: &Ir, op: Op) -> Option<Op> {
    let block = op.block(ir)?;
    if let Some(next) = first_op_from(ir, block.next(ir)) {
        return Some(next);
    }
    let region = block.region(ir)?;
    first_op_in(ir, &region.parent(ir)?.regions(ir)[region.index(ir) + 1..])
}

/// Visits each op before the ops inside it. Made by [`Op::walk`].
#[derive(Clone, Debug)]
pub struct PreOrder<'a> {
    ir: &'a Ir,
    /// The op to start with, until the walk has started.
    first: Option<Op>,
    /// The last of the outermost ops.
    end: Option<Op>,
    /// The op that was returned last, until the walk has ended.
    last: Option<Op>,
    skip_regions: bool,
}

impl<'a> PreOrder<'a> {
    /// A walk over the siblings from `first` to `end`.
    #[inline]
    fn between(ir: &'a Ir, first: Option<Op>, end: Option<Op>) -> Self {
        Self { ir, first, end, last: None, skip_regions: false }
    }

    /// Leaves out what is inside the op that was returned last.
    #[inline]
    pub fn skip_regions(&mut self) {
        self.skip_regions = true;
    }

    /// The general step, which may enter or leave a block.
    fn cross_blocks(&self, mut last: Op, enters: bool) -> Option<Op> {
        if enters && let Some(child) = first_op_in(self.ir, last.regions(self.ir)) {
            return Some(child);
        }
        while Some(last) != self.end {
            match next_sibling(self.ir, last) {
                Some(sibling) => return Some(sibling),
                None => last = last.parent(self.ir)?,
            }
        }
        None
    }
}

impl Iterator for PreOrder<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let skips = std::mem::take(&mut self.skip_regions);
        let Some(last) = self.last else {
            self.last = self.first.take();
            return self.last;
        };
        let data = last.data(self.ir);
        let enters = data.rest.has_extras() && !skips;
        // Most ops have no regions, and are not the last in their block.
        self.last = match last.linked(data.next) {
            _ if !enters && Some(last) == self.end => None,
            Some(next) if !enters => Some(next),
            _ => self.cross_blocks(last, enters),
        };
        self.last
    }
}

/// Visits each op after the ops inside it. Made by [`Op::walk_post_order`].
#[derive(Clone, Debug)]
pub struct PostOrder<'a> {
    ir: &'a Ir,
    root: Op,
    next: Option<Op>,
}

#[inline]
fn innermost_first(ir: &Ir, mut op: Op) -> Op {
    while op.data(ir).rest.has_extras()
        && let Some(child) = first_op_in(ir, op.regions(ir))
    {
        op = child;
    }
    op
}

impl Iterator for PostOrder<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let current = self.next.take()?;
        if current != self.root {
            self.next = match next_sibling(self.ir, current) {
                Some(sibling) => Some(innermost_first(self.ir, sibling)),
                None => current.parent(self.ir),
            };
        }
        Some(current)
    }
}

impl Op {
    /// This op and every op inside it, in pre-order. To change the IR on the way, collect the walk first.
    #[inline]
    pub fn walk(self, ir: &Ir) -> PreOrder<'_> {
        PreOrder::between(ir, Some(self), Some(self))
    }

    /// Every op inside this one and then the op itself, in post-order.
    pub fn walk_post_order(self, ir: &Ir) -> PostOrder<'_> {
        PostOrder { ir, root: self, next: Some(innermost_first(ir, self)) }
    }

    /// The ops directly in this op's regions.
    pub fn children(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(first_op_in(ir, self.regions(ir)), |&op| next_sibling(ir, op))
    }
}

impl Region {
    /// Every op in the region, at any depth, in pre-order.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let mut blocks_backwards = std::iter::successors(self.last_block(ir), |block| block.previous(ir));
        let end = blocks_backwards.find_map(|block| block.last_op(ir));
        PreOrder::between(ir, first_op_from(ir, self.entry(ir)), end)
    }
}

impl Block {
    /// Every op in the block, at any depth, in pre-order.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        PreOrder::between(ir, self.first_op(ir), self.last_op(ir))
    }
}
