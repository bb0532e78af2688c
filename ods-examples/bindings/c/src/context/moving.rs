//! Moving and copying ops and blocks, with their handles and uses intact.
//!
//! Within a unit, the runtime moves a part in place. Into another unit, the part is copied, and then:
//!
//! 1. The copy gets the operands and successors of the original, resolved through stand-ins.
//! 2. What uses the original from outside uses the copy.
//! 3. C's handles to the original stand for the copy, and the original is erased.

use opdef::ir::{Handle, Mapping, Use};
use opdef::{Block, Diagnostic, InsertPoint, Ir, Location, Op, OpState, Region, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Editor;
use super::links::Target;
use crate::handle::Item;

/// Each part of some IR with its copy, in the order of the text.
#[derive(Default)]
struct Copies {
    ops: Vec<(Op, Op)>,
    regions: Vec<(Region, Region)>,
    blocks: Vec<(Block, Block)>,
    values: Vec<(Value, Value)>,
}

fn pairs<'a, T: Copy>(originals: &'a [T], copies: &'a [T]) -> impl Iterator<Item = (T, T)> {
    originals.iter().copied().zip(copies.iter().copied())
}

impl Copies {
    fn add_op(&mut self, ir: &Ir, original: Op, copy: Op) {
        for (original, copy) in original.walk(ir).zip(copy.walk(ir)) {
            self.ops.push((original, copy));
            self.values.extend(pairs(original.results(ir), copy.results(ir)));
            for (original, copy) in pairs(original.regions(ir), copy.regions(ir)) {
                self.regions.push((original, copy));
                original
                    .blocks(ir)
                    .zip(copy.blocks(ir))
                    .for_each(|(original, copy)| self.add_block(ir, original, copy));
            }
        }
    }

    fn add_block(&mut self, ir: &Ir, original: Block, copy: Block) {
        self.blocks.push((original, copy));
        self.values.extend(pairs(original.arguments(ir), copy.arguments(ir)));
    }

    fn items<'a>(&'a self, ir: &'a Ir) -> impl Iterator<Item = (Item, Item)> {
        fn as_items<T: Copy>(pairs: &[(T, T)], item: fn(T) -> Item) -> impl Iterator<Item = (Item, Item)> {
            pairs.iter().map(move |&(original, copy)| (item(original), item(copy)))
        }
        let uses = self.ops.iter().flat_map(|&(original, copy)| {
            let at = |op, index| Item::Use(Use { op, index });
            (0..original.operands(ir).len()).map(move |index| (at(original, index), at(copy, index)))
        });
        let parts = as_items(&self.ops, Item::Op).chain(as_items(&self.regions, Item::Region));
        parts.chain(as_items(&self.blocks, Item::Block)).chain(as_items(&self.values, Item::Value)).chain(uses)
    }
}

impl Editor<'_> {
    /// Moves an op, from a block or from none.
    pub(crate) fn place_op(&mut self, op: Op, point: InsertPoint) -> Result<Op> {
        let Some(block) = point.block(self).filter(|&block| !block.shares_unit_with(op)) else {
            return self.move_op(op, point);
        };
        if block.parent(self).is_some_and(|parent| op.contains(self, parent)) {
            return Err(op.error(self, "cannot be moved into itself"));
        }
        let (copy, copies) = self.copy_op_at(op, point);
        self.take_over(&copies);
        self.erase_op(op)?;
        Ok(copy)
    }

    /// Moves blocks into `region`, before `next` or else to the end.
    pub(crate) fn place_blocks(&mut self, blocks: &[Block], region: Region, next: Option<Block>) -> Result<()> {
        self.expect_outside(blocks, region)?;
        let holders: Vec<Op> = blocks.iter().filter_map(|&block| self.view().holder(block)).collect();
        if blocks.iter().all(|&block| block.shares_unit_with(region)) {
            blocks.iter().try_for_each(|&block| self.move_block(block, region, next))?;
        } else {
            let copies = self.copy_blocks_into(blocks, region, next);
            self.take_over(&copies);
            self.erase_blocks(blocks)?;
        }
        holders.into_iter().try_for_each(|holder| self.erase_op(holder))
    }

    /// Takes a block out of its region, for C to own.
    pub(crate) fn detach_block(&mut self, block: Block) -> Result<()> {
        let region = self.new_holder(Some(block)).regions(self)[0];
        self.place_blocks(&[block], region, None)
    }

    /// Copies an op with all that is in it, to `point` or else to no block.
    pub(crate) fn copy_op(&mut self, op: Op, point: Option<InsertPoint>) -> Result<Op> {
        if let Some(point) = point {
            return Ok(self.copy_op_at(op, point).0);
        }
        let copy = self.copy_shell(op);
        let mut copies = Copies { ops: vec![(op, copy)], ..Copies::default() };
        copies.values.extend(pairs(op.results(self), copy.results(self)));
        for index in 0..op.regions(self).len() {
            let blocks: Vec<Block> = op.regions(self)[index].blocks(self).collect();
            let region = copy.regions(self)[index];
            self.copy_blocks(&blocks, region, None, &mut copies);
        }
        self.connect(&copies);
        Ok(copy)
    }

    /// Copies an op with its regions left empty, to no block.
    pub(crate) fn copy_shell(&mut self, op: Op) -> Op {
        let state = OpState::like(self, op);
        let copy = self.new_op(state, None);
        self.connect(&Copies { ops: vec![(op, copy)], ..Copies::default() });
        copy
    }

    /// Copies blocks into `region`, before `next` or else to the end.
    pub(crate) fn duplicate_blocks(&mut self, blocks: &[Block], region: Region, next: Option<Block>) -> Result<()> {
        self.expect_outside(blocks, region)?;
        self.copy_blocks_into(blocks, region, next);
        Ok(())
    }

    fn expect_outside(&self, blocks: &[Block], region: Region) -> Result<()> {
        let is_inside = |block: &Block| region.parent(self).is_some_and(|op| block.ancestor_of(self, op).is_some());
        if blocks.iter().any(is_inside) {
            return Err(Diagnostic::error(Location::UNKNOWN, "a block cannot be put into itself"));
        }
        Ok(())
    }

    fn copy_op_at(&mut self, op: Op, point: InsertPoint) -> (Op, Copies) {
        let copy = self.clone_op(op, point, &mut Mapping::default());
        let mut copies = Copies::default();
        copies.add_op(self, op, copy);
        self.connect(&copies);
        (copy, copies)
    }

    fn copy_blocks_into(&mut self, blocks: &[Block], region: Region, next: Option<Block>) -> Copies {
        let mut copies = Copies::default();
        self.copy_blocks(blocks, region, next, &mut copies);
        self.connect(&copies);
        copies
    }

    /// Forward references are left to [`connect`](Self::connect).
    fn copy_blocks(&mut self, blocks: &[Block], region: Region, next: Option<Block>, copies: &mut Copies) {
        let mut mapping = Mapping::default();
        for &block in blocks {
            let copy = self.insert_block(region, next, []);
            mapping.map_block(block, copy);
            for argument in block.arguments(self).to_vec() {
                let ty = argument.ty(self);
                let location = argument.location(self);
                mapping.map(argument, self.add_argument(copy, ty, location));
            }
            copies.add_block(self, block, copy);
        }
        for &block in blocks {
            for op in block.ops(self).collect::<Vec<_>>() {
                let copy = self.clone_op(op, InsertPoint::End(mapping.block(block)), &mut mapping);
                copies.add_op(self, op, copy);
            }
        }
    }

    /// Gives each copied op the operands and successors of its original, or their copies.
    fn connect(&mut self, copies: &Copies) {
        self.connect_targets(&copies.ops, &copies.values);
        self.connect_targets(&copies.ops, &copies.blocks);
    }

    fn connect_targets<T: Target>(&mut self, ops: &[(Op, Op)], targets: &[(T, T)]) {
        let copy_of: FxHashMap<T, T> = targets.iter().copied().collect();
        for &(original, copy) in ops {
            for index in 0..T::of(original, self).len() {
                let target = self.view().resolve(T::of(original, self)[index]);
                let target = copy_of.get(&target).copied().unwrap_or(target);
                if T::of(copy, self)[index] != target {
                    self.link(Use { op: copy, index }, target);
                }
            }
        }
    }

    /// Makes the copies take the place of their originals, for the ops outside and for C.
    fn take_over(&mut self, copies: &Copies) {
        let originals: FxHashSet<Op> = copies.ops.iter().map(|&(original, _)| original).collect();
        self.take_uses(&originals, &copies.values);
        self.take_uses(&originals, &copies.blocks);
        self.owner.redirect(copies.items(self));
    }

    fn take_uses<T: Target>(&mut self, originals: &FxHashSet<Op>, targets: &[(T, T)]) {
        for &(original, copy) in targets {
            let uses: Vec<Use> = self.view().uses(original).filter(|usage| !originals.contains(&usage.op)).collect();
            // The oldest goes first, so that the use list keeps its order.
            for usage in uses.into_iter().rev() {
                self.link(usage, copy);
            }
        }
    }
}
