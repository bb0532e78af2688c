//! The lists of ops in a block and of blocks in a region, and the labels that order ops in constant time.
//!
//! Both lists are doubly linked. Labels are above zero and increase strictly along a block, so comparing two labels orders two ops.
//! Insertion restores that invariant by relabelling a short run of ops, and removal cannot break it.

use super::unit::{Link, Unit};

/// The distance between the labels of ops added at either end of a block.
const GAP: u64 = 1 << 30;
const FIRST_LABEL: u64 = 1 << 62;

impl Unit {
    /// Puts a detached op at the end of `block`.
    #[inline(always)]
    pub(super) fn append_op(&mut self, op: u32, block: u32) {
        let list = &mut self.blocks[block as usize];
        let previous = std::mem::replace(&mut list.last_op, Link::to(op));
        let order = match previous.get() {
            Some(previous) => {
                let previous = &mut self.ops[previous as usize];
                previous.next = Link::to(op);
                previous.order + GAP
            }
            None => {
                list.first_op = Link::to(op);
                FIRST_LABEL
            }
        };
        let data = &mut self.ops[op as usize];
        data.block = Link::to(block);
        data.previous = previous;
        data.next = Link::NONE;
        data.order = order;
    }

    /// Puts a detached op into `block`, before the op `next` or else at the end.
    #[inline]
    pub(super) fn link_op(&mut self, op: u32, block: u32, next: Link) {
        let Some(successor) = next.get() else { return self.append_op(op, block) };
        let previous = std::mem::replace(&mut self.ops[successor as usize].previous, Link::to(op));
        match previous.get() {
            Some(previous) => self.ops[previous as usize].next = Link::to(op),
            None => self.blocks[block as usize].first_op = Link::to(op),
        }
        let data = &mut self.ops[op as usize];
        data.block = Link::to(block);
        data.previous = previous;
        data.next = next;

        let high = self.ops[successor as usize].order;
        match previous.get() {
            None if high > GAP => self.ops[op as usize].order = high - GAP,
            None => self.spread_labels(op, 0),
            Some(previous) => self.spread_labels(op, self.ops[previous as usize].order),
        }
    }

    /// Labels `first`, and as few ops after it as leave room for later insertions.
    ///
    /// A run of `n` ops is relabelled once it spans more than `n²` labels, which takes a logarithmic number
    /// of writes per insertion, amortised.
    fn spread_labels(&mut self, first: u32, low: u64) {
        let mut count = 1_u64;
        let mut end = self.ops[first as usize].next;
        let step = loop {
            let Some(bound) = end.get() else { break GAP };
            let bound = &self.ops[bound as usize];
            let room = bound.order.saturating_sub(low);
            if room > count * count && room > count {
                break room / (count + 1);
            }
            count += 1;
            end = bound.next;
        };
        let mut label = low;
        let mut current = Link::to(first);
        while current != end
            && let Some(op) = current.get()
        {
            label += step;
            self.ops[op as usize].order = label;
            current = self.ops[op as usize].next;
        }
    }

    /// Takes an op out of its block. It keeps its own links, so an erased op still tells where it stood.
    pub(super) fn unlink_op(&mut self, op: u32) {
        let data = &self.ops[op as usize];
        let Some(block) = data.block.get() else { return };
        let previous = data.previous;
        let next = data.next;
        match previous.get() {
            Some(previous) => self.ops[previous as usize].next = next,
            None => self.blocks[block as usize].first_op = next,
        }
        match next.get() {
            Some(next) => self.ops[next as usize].previous = previous,
            None => self.blocks[block as usize].last_op = previous,
        }
    }

    /// Puts a detached block into `region`, before the block `next` or else at the end.
    pub(super) fn link_block(&mut self, block: u32, region: u32, next: Link) {
        let list = &mut self.regions[region as usize];
        let previous = match next.get() {
            Some(next) => std::mem::replace(&mut self.blocks[next as usize].previous, Link::to(block)),
            None => std::mem::replace(&mut list.last_block, Link::to(block)),
        };
        match previous.get() {
            Some(previous) => self.blocks[previous as usize].next = Link::to(block),
            None => list.first_block = Link::to(block),
        }
        let data = &mut self.blocks[block as usize];
        data.region = Link::to(region);
        data.previous = previous;
        data.next = next;
    }

    pub(super) fn unlink_block(&mut self, block: u32) {
        let data = &mut self.blocks[block as usize];
        let region = std::mem::replace(&mut data.region, Link::NONE);
        let previous = std::mem::replace(&mut data.previous, Link::NONE);
        let next = std::mem::replace(&mut data.next, Link::NONE);
        let Some(region) = region.get() else { return };
        match previous.get() {
            Some(previous) => self.blocks[previous as usize].next = next,
            None => self.regions[region as usize].first_block = next,
        }
        match next.get() {
            Some(next) => self.blocks[next as usize].previous = previous,
            None => self.regions[region as usize].last_block = previous,
        }
    }
}
