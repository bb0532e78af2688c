//! Regions and blocks that C owns. C makes them without naming a context.
//!
//! - A region is only a list of block handles until an op takes it.
//! - A block without arguments is *blank* until it first meets something that has a context.

use std::collections::BTreeMap;
use std::sync::Mutex;

use opdef::Block;

use crate::prelude::*;

pub(crate) struct Blank;

owned! {
    MlirRegion => Mutex<Vec<MlirBlock>>;
    MlirBlock => Blank;
}

/// The region of each block that is in a region that C owns.
static PARENTS: Mutex<BTreeMap<MlirBlock, MlirRegion>> = Mutex::new(BTreeMap::new());

impl MlirBlock {
    pub(super) fn is_blank(self) -> bool {
        self.try_object().is_some()
    }

    /// The block in the IR, which is made now if this is blank.
    pub(crate) fn bind(self, ir: &mut Editor<'_>) -> Block {
        if !self.is_blank() {
            return ir.get(self);
        }
        let block = ir.new_block(None);
        ir.owner.adopt(self, block);
        block
    }

    /// What `work` says of the block, or the default if it is blank.
    pub(crate) fn query<R: Default>(self, work: impl FnOnce(&View<'_>, Block) -> R) -> R {
        if self.is_blank() { R::default() } else { self.read(work) }
    }

    pub(super) fn loose_parent(self) -> Option<MlirRegion> {
        lock(&PARENTS).get(&self).copied()
    }

    fn leave_loose_parent(self) {
        let Some(region) = lock(&PARENTS).remove(&self) else { return };
        let blocks = region.object();
        let mut blocks = lock(&blocks);
        let position = position_of(&blocks, self);
        blocks.remove(position);
    }

    pub(super) fn detach(self) {
        self.leave_loose_parent();
        if !self.is_blank() {
            self.edit(|ir, block| if ir.view().holder(block).is_some() { Ok(()) } else { ir.detach_block(block) });
        }
    }

    pub(crate) fn erase(self) {
        self.leave_loose_parent();
        if self.is_null() || self.is_blank() {
            return self.destroy();
        }
        self.edit(|ir, block| ir.destroy_block(block));
    }

    pub(crate) fn region(self) -> MlirRegion {
        self.loose_parent().unwrap_or_else(|| self.query(|ir, block| ir.wrap_optional(ir.region_of(block))))
    }

    pub(super) fn next(self) -> MlirBlock {
        let Some(region) = self.loose_parent() else {
            return self.query(|ir, block| ir.wrap_optional(block.next(ir)));
        };
        let blocks = region.object();
        let blocks = lock(&blocks);
        blocks.get(position_of(&blocks, self) + 1).copied().unwrap_or_default()
    }
}

/// Blocks are mostly added near the end.
fn position_of(blocks: &[MlirBlock], block: MlirBlock) -> usize {
    blocks.iter().rposition(|&other| other == block).unwrap_or_else(|| misuse!("the block is not in the region"))
}

impl MlirRegion {
    pub(super) fn is_loose(self) -> bool {
        self.try_object().is_some()
    }

    /// The blocks of a region that C must own.
    pub(super) fn owned_blocks(self) -> Vec<MlirBlock> {
        require!(self.try_open().is_none(), "the region belongs to an op");
        lock(&self.object()).clone()
    }

    /// Empties a region that C owns, and leaves its blocks in none.
    pub(super) fn release_blocks(self) {
        let mut parents = lock(&PARENTS);
        for block in lock(&self.object()).drain(..) {
            parents.remove(&block);
        }
    }

    pub(crate) fn blocks(self) -> Vec<MlirBlock> {
        if self.is_loose() {
            return self.owned_blocks();
        }
        self.read(|ir, region| region.blocks(ir).map(|block| ir.wrap(block)).collect())
    }

    pub(super) fn first_block(self) -> MlirBlock {
        match self.try_object() {
            Some(blocks) => lock(&blocks).first().copied().unwrap_or_default(),
            None => self.read(|ir, region| ir.wrap_optional(region.entry(ir))),
        }
    }

    /// Moves blocks here from wherever they are, before `next`, or to the end if that is null.
    pub(crate) fn insert(self, blocks: &[MlirBlock], next: MlirBlock) {
        require!(next.is_null() || next.region() == self, "the reference block is not in the region");
        if !next.is_null() && blocks == [next] {
            return;
        }
        let Some(list) = self.try_object() else {
            blocks.iter().rev().for_each(|block| block.leave_loose_parent());
            self.edit(|ir, region| {
                let blocks: Vec<Block> = blocks.iter().map(|block| block.bind(ir)).collect();
                let next = next.non_null().map(|next| ir.get(next));
                ir.place_blocks(&blocks, region, next)
            });
            return;
        };
        blocks.iter().rev().for_each(|block| block.detach());
        lock(&PARENTS).extend(blocks.iter().map(|&block| (block, self)));
        let mut list = lock(&list);
        let position = if next.is_null() { list.len() } else { position_of(&list, next) };
        list.splice(position..position, blocks.iter().copied());
    }

    /// Erases every block.
    pub(super) fn clear(self) {
        if !self.is_loose() {
            return self.write(|ir, region| ir.clear_region(region));
        }
        let blocks = self.owned_blocks();
        self.release_blocks();
        // The context of a block may be gone already.
        blocks.into_iter().filter(|block| block.is_blank() || block.try_open().is_some()).for_each(MlirBlock::erase);
    }
}
