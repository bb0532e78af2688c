//! Walks over nested ops. They follow the IR's own links, so they need no stack.

use super::unit::Link;
use super::{Block, Ir, Op, Region};

/// The first op of `block` or of a later block in its region.
fn first_op_from(ir: &Ir, block: Option<Block>) -> Option<Op> {
    std::iter::successors(block, |block| block.next(ir)).find_map(|block| block.first_op(ir))
}

#[inline]
fn first_op_in(ir: &Ir, regions: &[Region]) -> Option<Op> {
    regions.iter().find_map(|region| first_op_from(ir, region.entry(ir)))
}

/// The op after `op` that has the same parent, in whichever block or region.
#[inline]
fn next_sibling(ir: &Ir, op: Op) -> Option<Op> {
    if let Some(next) = op.next(ir) {
        return Some(next);
    }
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
    root: Op,
    last: Option<Op>,
    skip_regions: bool,
}

impl PreOrder<'_> {
    /// Leaves out what is inside the op that was returned last.
    pub fn skip_regions(&mut self) {
        self.skip_regions = true;
    }
}

impl Iterator for PreOrder<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        // Most ops have no regions, and are not the last in their block.
        if let Some(last) = self.last.filter(|&last| last != self.root)
            && let data = last.data(self.ir)
            && data.control == Link::NONE
            && let Some(next) = last.linked(data.next)
        {
            self.skip_regions = false;
            self.last = Some(next);
            return self.last;
        }
        self.cross_blocks()
    }
}

impl PreOrder<'_> {
    /// The general step, which may enter or leave a block.
    fn cross_blocks(&mut self) -> Option<Op> {
        let enter = !std::mem::take(&mut self.skip_regions);
        let next = match self.last {
            None => self.root,
            Some(last) if enter && let Some(child) = first_op_in(self.ir, last.regions(self.ir)) => child,
            Some(mut last) => loop {
                if last == self.root {
                    self.skip_regions = !enter;
                    return None;
                }
                match next_sibling(self.ir, last) {
                    Some(sibling) => break sibling,
                    None => last = last.parent(self.ir)?,
                }
            },
        };
        self.last = Some(next);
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
    while let Some(child) = first_op_in(ir, op.regions(ir)) {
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
    pub fn walk(self, ir: &Ir) -> PreOrder<'_> {
        PreOrder { ir, root: self, last: None, skip_regions: false }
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
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}

impl Block {
    /// Every op in the block, at any depth, in pre-order.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}
