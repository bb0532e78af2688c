//! Erasing ops, blocks and block arguments. Whatever is refused leaves the IR as it was.

use rustc_hash::FxHashSet;

use super::unit::{Origin, ValueData};
use super::{Block, Change, Ir, Op, Region, UnitId, Value};
use crate::{Diagnostic, Location, Result};

impl Ir {
    #[inline]
    pub(super) fn expect_live(&self, op: Op) -> Result<()> {
        if op.is_erased(self) { Err(op.error(self, "was already erased")) } else { Ok(()) }
    }

    /// Erases an op and everything in it.
    ///
    /// # Errors
    ///
    /// If the op is already erased, or one of its results is used outside it.
    pub fn erase_op(&mut self, op: impl Into<Op>) -> Result<()> {
        let op = op.into();
        self.expect_live(op)?;
        if let Some(user) = op.users(self).find(|&user| !op.contains(self, user)) {
            return Err(op.error(self, "cannot be erased while it has uses").note(user.location(self), "used here"));
        }
        self.erase_op_unchecked(op);
        Ok(())
    }

    /// Erases ops that may use each other, even in a cycle.
    ///
    /// # Errors
    ///
    /// If an op that stays uses one of them.
    pub fn erase_ops(&mut self, ops: &[Op]) -> Result<()> {
        let to_erase: FxHashSet<Op> = ops.iter().flat_map(|op| op.walk(self)).collect();
        for &op in ops {
            if let Some(user) = op.users(self).find(|user| !to_erase.contains(user)) {
                return Err(op
                    .error(self, "cannot be erased while it has uses")
                    .note(user.location(self), "used here"));
            }
        }
        for &op in ops {
            if !op.is_erased(self) {
                self.erase_op_unchecked(op);
            }
        }
        Ok(())
    }

    pub(super) fn erase_op_unchecked(&mut self, op: Op) {
        // A refusal must come before the ops inside are gone.
        self.expect_writable(op.unit);
        if op.regions(self).is_empty() {
            self.retire(op);
        } else if let Some(body) = self.disposable_body(op) {
            self.free(body, op.block(self).map(|block| block.unit));
            self.retire(op);
        } else {
            for nested in op.walk(self).collect::<Vec<_>>().into_iter().rev() {
                self.retire_blocks_of(nested);
                self.retire(nested);
            }
        }
        self.unit_mut(op.unit).unlink_op(op.slot);
        if op.block(self).is_none() {
            self.external_resources.remove(&op);
        }
    }

    /// The unit of an isolated op, if it can be freed without a word about each op in it: nobody records changes, no op
    /// was taken out of it to live on, and no other unit is nested in it.
    fn disposable_body(&self, op: Op) -> Option<UnitId> {
        let body = self.own_unit(op).filter(|_| self.journal.is_none())?;
        self.expect_writable(body);
        let unit = self.unit(body);
        let live = || unit.ops.iter().filter(|op| !op.rest.is_erased()).count();
        (unit.children.is_empty() && live() == op.walk(self).count() - 1).then_some(body)
    }

    fn retire_blocks_of(&mut self, op: Op) {
        for index in 0..op.regions(self).len() {
            let mut next = op.regions(self)[index].entry(self);
            while let Some(block) = next {
                self.retire_block(block);
                next = block.next(self);
            }
        }
    }

    /// Marks one op as erased, and drops its uses.
    fn retire(&mut self, op: Op) {
        let unit = self.unit_mut(op.unit);
        unit.operands.unlink_all(unit.ops[op.at()].operands);
        unit.successors.unlink_all(unit.successors_of(op.slot));
        unit.ops[op.at()].rest.erase();
        self.note(|| Change::OpErased(op));
        if self.journal.is_some() {
            self.note_released_operands(op);
        } else if let Some(body) = self.own_unit(op).filter(|&body| self.present_unit(body).is_some()) {
            // A pass may have read a constant in a function that it erases, and store it afterwards.
            let heir = op.block(self).map(|block| block.unit);
            self.free_if_dead(body, heir);
        }
    }

    fn note_released_operands(&mut self, op: Op) {
        /// One op may use a value very often, and counting all those uses each time would be quadratic.
        const MAX_USES: usize = 64;
        let mut journal = self.journal.take().unwrap_or_default();
        let edges = &self.unit(op.unit).operands;
        for &operand in op.operands(self) {
            let mut users = edges.edges_to(operand).map(|(_, user)| user).take(MAX_USES);
            if users.next().is_none_or(|first| users.all(|user| user == first)) {
                journal.push(Change::ValueReleased(operand));
            }
        }
        self.journal = Some(journal);
    }

    fn retire_block(&mut self, block: Block) {
        self.unit_mut(block.unit).blocks[block.at()].erased = true;
        self.note(|| Change::BlockErased(block));
    }

    /// Erases a block and everything in it.
    ///
    /// # Errors
    ///
    /// As for [`Ir::erase_blocks`].
    pub fn erase_block(&mut self, block: Block) -> Result<()> {
        self.erase_blocks(&[block])
    }

    /// Erases every block of a region.
    pub fn clear_region(&mut self, region: Region) {
        self.erase_blocks_unchecked(&region.blocks(self).collect::<Vec<_>>());
    }

    /// Erases blocks that may branch to each other and use each other's values.
    ///
    /// # Errors
    ///
    /// If an op that stays branches to one of them or uses one of their values.
    pub fn erase_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        let to_erase: FxHashSet<Op> = blocks.iter().flat_map(|block| block.walk(self)).collect();
        for &block in blocks {
            let values = block.arguments(self).iter().chain(block.ops(self).flat_map(|op| op.results(self)));
            let mut users = values.flat_map(|value| value.users(self)).chain(block.uses(self).map(|edge| edge.op));
            if let Some(user) = users.find(|user| !to_erase.contains(user)) {
                return Err(user.error(self, "still refers to a block that is to be erased"));
            }
        }
        self.erase_blocks_unchecked(blocks);
        Ok(())
    }

    fn erase_blocks_unchecked(&mut self, blocks: &[Block]) {
        for &block in blocks {
            if block.is_erased(self) {
                continue;
            }
            while let Some(op) = block.last_op(self) {
                self.erase_op_unchecked(op);
            }
            self.retire_block(block);
            self.unit_mut(block.unit).unlink_block(block.slot);
        }
    }

    /// Erases the arguments of `block` whose positions `select` accepts.
    ///
    /// # Errors
    ///
    /// If one of them has uses.
    pub fn erase_arguments(&mut self, block: Block, mut select: impl FnMut(usize) -> bool) -> Result<()> {
        let mut to_erase = Vec::<Value>::new();
        let mut kept = Vec::new();
        for (index, &argument) in block.arguments(self).iter().enumerate() {
            if select(index) {
                to_erase.push(argument);
            } else {
                kept.push(argument);
            }
        }
        if let Some(user) = to_erase.iter().find_map(|argument| argument.users(self).next()) {
            return Err(user.error(self, "still uses a block argument that is to be erased"));
        }
        if !to_erase.is_empty() {
            let unit = self.unit_mut(block.unit);
            for argument in to_erase {
                let data = &mut unit.values[argument.at()];
                *data = ValueData::new(data.ty, Origin::Outside);
            }
            unit.blocks[block.at()].arguments = kept.into();
            self.renumber_arguments(block, 0);
        }
        Ok(())
    }

    /// An error at the op that holds `block`.
    pub(super) fn block_error(&self, block: Block, message: &str) -> Diagnostic {
        Diagnostic::error(block.parent(self).map_or(Location::UNKNOWN, |op| op.location(self)), message)
    }
}
