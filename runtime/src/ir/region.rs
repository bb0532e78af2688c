//! Reading a region.

use super::unit::RegionData;
use super::walk::first_op_from;
use super::{Block, Ir, Op, Region, Value};

impl Region {
    #[inline]
    fn data(self, ir: &Ir) -> &RegionData {
        &ir.unit(self.unit).regions[self.at()]
    }

    /// The op that holds the region.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.data(ir).parent
    }

    /// The position among the regions of its op.
    #[inline]
    pub fn index(self, ir: &Ir) -> usize {
        self.data(ir).index as usize
    }

    /// The region that holds this region's op.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent(ir)?.parent_region(ir)
    }

    /// The first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.data(ir).first_block.get().map(|slot| Block { unit: self.unit, slot })
    }

    /// The last block.
    #[inline]
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        self.data(ir).last_block.get().map(|slot| Block { unit: self.unit, slot })
    }

    /// The block of a region that has exactly one.
    #[inline]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        self.entry(ir).filter(|entry| entry.next(ir).is_none())
    }

    /// The blocks, in order.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        std::iter::successors(self.entry(ir), |block| block.next(ir))
    }

    /// The ops directly in the region, block by block.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let after = |op: &Op| op.next(ir).or_else(|| first_op_from(ir, op.block(ir)?.next(ir)));
        std::iter::successors(first_op_from(ir, self.entry(ir)), after)
    }

    /// The arguments of the first block.
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        self.entry(ir).map_or(&[], |entry| entry.arguments(ir))
    }

    /// Whether the region has no block.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// Whether `other` is this region or lies inside it, at any depth.
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region(ir)).any(|region| region == self)
    }

    /// Whether `value` is defined in this region, at any depth.
    pub fn defines(self, ir: &Ir, value: Value) -> bool {
        value.region(ir).is_some_and(|region| self.contains(ir, region))
    }

    /// The op directly in this region that is `op` or holds it.
    pub fn ancestor_of(self, ir: &Ir, op: impl Into<Op>) -> Option<Op> {
        let op = op.into();
        std::iter::once(op).chain(op.ancestors(ir)).find(|op| op.parent_region(ir) == Some(self))
    }
}
