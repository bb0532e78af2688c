//! Reading a block.

use super::unit::{BlockData, Link};
use super::{Block, Ir, Op, Region, Use, Value};
use crate::Type;
use crate::definition::structural::Terminator;

impl Block {
    #[inline]
    pub(super) fn data(self, ir: &Ir) -> &BlockData {
        &ir.unit(self.unit).blocks[self.at()]
    }

    #[inline]
    fn op_at(self, link: Link) -> Option<Op> {
        link.get().map(|slot| Op { unit: self.unit, slot })
    }

    /// The values that the block receives.
    #[inline]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        &self.data(ir).arguments
    }

    /// The type of each argument.
    pub fn argument_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        ir.types_of(self.arguments(ir))
    }

    /// The ops in the block, in order.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let ops = &ir.unit(self.unit).ops;
        std::iter::successors(self.first_op(ir), move |op| self.op_at(ops[op.at()].next))
    }

    /// The first op.
    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        self.op_at(self.data(ir).first_op)
    }

    /// The last op.
    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        self.op_at(self.data(ir).last_op)
    }

    /// The last op, if it is a terminator or might be one.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.might_have_trait::<Terminator>(ir))
    }

    /// Whether the block holds no op.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.first_op(ir).is_none()
    }

    /// Whether the block was erased.
    pub fn is_erased(self, ir: &Ir) -> bool {
        self.data(ir).erased
    }

    /// The region that holds the block.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.data(ir).region.get().map(|slot| Region { unit: self.unit, slot })
    }

    /// The op that holds the block.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir)?.parent(ir)
    }

    /// Whether the block is the first of its region.
    #[inline]
    pub fn is_entry(self, ir: &Ir) -> bool {
        self.region(ir).is_some() && self.previous(ir).is_none()
    }

    /// The next block in the region.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        self.data(ir).next.get().map(|slot| Block { unit: self.unit, slot })
    }

    /// The previous block in the region.
    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Block> {
        self.data(ir).previous.get().map(|slot| Block { unit: self.unit, slot })
    }

    /// The blocks that the last op may branch to.
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The branches to this block, newest first.
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let unit = ir.unit(self.unit);
        unit.successors.edges_to(self).map(move |(edge, slot)| Use {
            op: Op { unit: self.unit, slot },
            index: (edge - unit.successors_of(slot).start) as usize,
        })
    }

    /// The blocks that branch to this one, once for each edge.
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        self.uses(ir).filter_map(|branch| branch.op.block(ir))
    }

    /// The op of this block that is `op` or holds it.
    pub fn ancestor_of(self, ir: &Ir, op: impl Into<Op>) -> Option<Op> {
        let op = op.into();
        std::iter::once(op).chain(op.ancestors(ir)).find(|op| op.block(ir) == Some(self))
    }
}
