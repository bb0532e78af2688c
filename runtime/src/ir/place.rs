//! Places in the IR, and moving ops and blocks between them.

use super::unit::Link;
use super::{Block, Change, Ir, Mapping, Op, OpState, Region, Value};
use crate::{Result, Type};

/// Where an op goes.
///
/// A point next to an op that has since been erased means the place where that op stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertPoint {
    /// Just before the op.
    Before(Op),
    /// Just after the op.
    After(Op),
    /// At the start of the block.
    Start(Block),
    /// At the end of the block.
    End(Block),
    /// In no block, as a top-level module is.
    Detached,
}

impl InsertPoint {
    /// Just before a typed op, or any other.
    pub fn before(op: impl Into<Op>) -> Self {
        Self::Before(op.into())
    }

    /// Just after a typed op, or any other.
    pub fn after(op: impl Into<Op>) -> Self {
        Self::After(op.into())
    }

    /// The block that the point is in.
    pub fn block(self, ir: &Ir) -> Option<Block> {
        self.resolve(ir).map(|(block, _)| block)
    }

    /// The same place, named by what follows it, so that ops inserted there keep their order.
    pub(super) fn pinned(self, ir: &Ir) -> Self {
        self.resolve(ir).map_or(Self::Detached, |(block, next)| match next.get() {
            Some(slot) => Self::Before(Op { unit: block.unit, slot }),
            None => Self::End(block),
        })
    }

    /// The block, and the op that will follow.
    #[inline]
    pub(super) fn resolve(self, ir: &Ir) -> Option<(Block, Link)> {
        let (anchor, next) = match self {
            Self::Detached => return None,
            Self::End(block) => return Some((block, Link::NONE)),
            Self::Start(block) => return Some((block, block.data(ir).first_op)),
            Self::Before(op) => (op, Some(op)),
            Self::After(op) => (op, op.next(ir)),
        };
        match std::iter::successors(next, |op| op.next(ir)).find(|op| !op.is_erased(ir)) {
            Some(next) => Some((next.block(ir)?, Link::to(next.slot))),
            None => Some((anchor.block(ir)?, Link::NONE)),
        }
    }
}

impl Ir {
    /// Moves an op, and returns its handle.
    ///
    /// The handle stays the same unless the op enters or leaves an isolated op: that move is a clone and an erase.
    ///
    /// # Errors
    ///
    /// If the op is erased, would move into itself, or would leave its users across an isolated op.
    pub fn move_op(&mut self, op: impl Into<Op>, point: InsertPoint) -> Result<Op> {
        let op = op.into();
        self.expect_live(op)?;
        let place = point.resolve(self);
        if let Some((block, _)) = place {
            if block.parent(self).is_some_and(|parent| op.contains(self, parent)) {
                return Err(op.error(self, "cannot be moved into itself"));
            }
            if block.unit != op.unit {
                if !op.is_unused(self) {
                    return Err(op.error(self, "cannot be moved across an isolated op while it has uses"));
                }
                let copy = self.clone_op(op, point, &mut Mapping::default());
                self.erase_op_unchecked(op);
                return Ok(copy);
            }
        }
        if place.is_none_or(|(_, next)| next != Link::to(op.slot)) {
            self.relink(op, place);
        }
        Ok(op)
    }

    /// Makes the only op of a file a top-level op. An isolated one leaves the unit of the file, which is then freed.
    pub(crate) fn detach_from_file(&mut self, op: Op) -> Result<Op> {
        let has_edges = op.operands(self).len() + op.results(self).len() + op.successors(self).len() > 0;
        let body = match self.own_unit(op) {
            Some(body) if !has_edges => body,
            _ => return self.move_op(op, InsertPoint::Detached),
        };
        let mut state = OpState::like(self, op);
        state.regions = op.regions(self).into();
        state.empty_regions = 0;
        for region in &state.regions {
            self.unit_mut(body).regions[region.at()].parent = None;
        }
        self.unit_mut(op.unit).children.retain(|&child| child != body);
        self.unit_mut(self.top_unit()).children.push(body);
        self.free(op.unit, None);
        Ok(self.create_op(InsertPoint::Detached, state))
    }

    fn relink(&mut self, op: Op, place: Option<(Block, Link)>) {
        let unit = self.unit_mut(op.unit);
        unit.unlink_op(op.slot);
        if let Some((block, next)) = place {
            unit.link_op(op.slot, block.slot, next);
        } else {
            let data = &mut unit.ops[op.at()];
            data.block = Link::NONE;
            data.previous = Link::NONE;
            data.next = Link::NONE;
        }
        self.note(|| Change::OpMoved(op));
    }

    /// Creates an op like `op` but for its result types, just before it, and moves the regions over. What is left
    /// of `op` is to be replaced.
    ///
    /// # Errors
    ///
    /// If the op is erased.
    pub fn rebuild_op(&mut self, op: impl Into<Op>, result_types: &[Type]) -> Result<Op> {
        let op = op.into();
        self.expect_live(op)?;
        let mut state = OpState::like(self, op);
        state.set_result_types(result_types.iter().copied());
        let new = self.create_op(InsertPoint::Before(op), state);
        for index in 0..op.regions(self).len() {
            self.move_blocks(op.regions(self)[index], new.regions(self)[index], None)?;
        }
        Ok(new)
    }

    /// Moves the ops from `point` onwards into a new block after theirs, and returns that block.
    ///
    /// # Panics
    ///
    /// If the point is in no region.
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        const NO_REGION: &str = "only a block in a region can be split";
        let (block, mut next) = point.resolve(self).expect(NO_REGION);
        let region = block.region(self).expect(NO_REGION);
        let tail = self.insert_block(region, block.next(self), []);
        while let Some(slot) = next.get() {
            let op = Op { unit: block.unit, slot };
            next = op.data(self).next;
            self.relink(op, Some((tail, Link::NONE)));
        }
        tail
    }

    /// Moves the ops of `block` to `point` and erases it. `arguments` take the place of its arguments.
    ///
    /// # Errors
    ///
    /// If something branches to the block, the counts differ, or the point is inside the block or across an
    /// isolated op from it.
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) -> Result<()> {
        let Some((target, next)) = point.resolve(self).filter(|(target, _)| target.unit == block.unit) else {
            return Err(self.block_error(block, "a block cannot be inlined across an isolated op; clone its ops"));
        };
        if self.block_contains(block, target) {
            return Err(self.block_error(block, "a block cannot be inlined into itself"));
        }
        if block.uses(self).next().is_some() {
            return Err(self.block_error(block, "a block that has predecessors cannot be inlined"));
        }
        if block.arguments(self).len() != arguments.len()
            || block.arguments(self).iter().any(|own| arguments.contains(own))
        {
            return Err(self.block_error(block, "an inlined block needs one outside value for each of its arguments"));
        }
        for (index, &value) in arguments.iter().enumerate() {
            self.replace_all_uses(block.arguments(self)[index], value);
        }
        while let Some(op) = block.first_op(self) {
            self.relink(op, Some((target, next)));
        }
        self.erase_block(block)
    }

    fn block_contains(&self, outer: Block, inner: Block) -> bool {
        outer == inner || inner.parent(self).is_some_and(|op| outer.ancestor_of(self, op).is_some())
    }

    /// Moves a block into `region`, before `next` or else to the end.
    ///
    /// # Errors
    ///
    /// If `next` is not in the region, or the region is inside the block or across an isolated op from it.
    pub fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) -> Result<()> {
        if region.unit != block.unit {
            return Err(self.block_error(block, "a single block cannot be moved across an isolated op"));
        }
        if block.is_erased(self) || next.is_some_and(|next| next.region(self) != Some(region)) {
            return Err(self.block_error(block, "the block is erased, or its new neighbour is in another region"));
        }
        if region.parent(self).is_some_and(|op| block.ancestor_of(self, op).is_some()) {
            return Err(self.block_error(block, "a block cannot be moved into itself"));
        }
        if next != Some(block) {
            let unit = self.unit_mut(block.unit);
            unit.unlink_block(block.slot);
            unit.link_block(block.slot, region.slot, next.map_or(Link::NONE, |next| Link::to(next.slot)));
            self.note(|| Change::BlockChanged(block));
        }
        Ok(())
    }

    /// Moves every block of `source` into `target`, before `next` or else to the end.
    ///
    /// Across an isolated op, as from one function to another, this clones the blocks and erases the old ones.
    ///
    /// # Errors
    ///
    /// If `target` is inside `source`, or `next` is not in `target`.
    pub fn move_blocks(&mut self, source: Region, target: Region, next: Option<Block>) -> Result<()> {
        let Some(entry) = source.entry(self) else { return Ok(()) };
        if source.contains(self, target) || next.is_some_and(|next| next.region(self) != Some(target)) {
            return Err(self.block_error(entry, "the blocks of a region cannot be moved to that place"));
        }
        if source.unit != target.unit {
            self.clone_region(source, target, next, &mut Mapping::default());
            self.clear_region(source);
        }
        while let Some(block) = source.entry(self) {
            self.move_block(block, target, next)?;
        }
        Ok(())
    }
}
