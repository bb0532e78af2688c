//! Copying ops and regions.

use rustc_hash::FxHashMap;

use super::unit::Link;
use super::{Block, Change, InsertPoint, Ir, Op, OpState, Region, UnitId, Value};
use crate::stack;

/// What stands for what in a copy. Cloning reads it, and adds each value and block that it copies.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// Makes copies use `new` where the original uses `old`.
    pub fn map(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Maps each of `old` to the value at the same position of `new`.
    pub fn map_all(&mut self, old: &[Value], new: &[Value]) {
        self.values.extend(old.iter().copied().zip(new.iter().copied()));
    }

    /// Makes copies branch to `new` where the original branches to `old`.
    pub fn map_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for `value`: the value itself, unless it is mapped.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: the block itself, unless it is mapped.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

struct Cloner<'a> {
    ir: &'a mut Ir,
    mapping: &'a mut Mapping,
    /// Each op with its copy, inner ops first.
    copies: Vec<(Op, Op)>,
}

impl Cloner<'_> {
    /// Copies an op but for its operands, which may be defined later.
    fn op(&mut self, op: Op, unit: UnitId) -> Op {
        let mut state = OpState::like(self.ir, op);
        state.operands.clear();
        for successor in &mut state.successors {
            *successor = self.mapping.block(*successor);
        }
        let copy = self.ir.new_op(unit, &mut state);
        self.mapping.map_all(op.results(self.ir), copy.results(self.ir));
        for (index, &target) in state.regions.iter().enumerate() {
            let source = op.regions(self.ir)[index];
            stack::grow(|| self.region(source, target, None));
        }
        self.copies.push((op, copy));
        copy
    }

    fn region(&mut self, source: Region, target: Region, next: Option<Block>) {
        let blocks: Vec<Block> = source.blocks(self.ir).collect();
        for &block in &blocks {
            let copy = self.ir.insert_block(target, next, []);
            self.mapping.map_block(block, copy);
            for argument in block.arguments(self.ir).to_vec() {
                if !self.mapping.values.contains_key(&argument) {
                    let new = self.ir.add_argument(copy, argument.ty(self.ir), argument.location(self.ir));
                    self.mapping.map(argument, new);
                }
            }
        }
        for block in blocks {
            let (target, mut next) = (self.mapping.block(block), block.first_op(self.ir));
            while let Some(op) = next {
                let copy = self.op(op, target.unit);
                self.ir.attach_op(target, copy);
                next = op.next(self.ir);
            }
        }
    }

    fn connect_operands(self) {
        let mut operands = Vec::new();
        for (op, copy) in self.copies {
            operands.clear();
            operands.extend(op.operands(self.ir).iter().map(|&operand| self.mapping.value(operand)));
            for operand in &mut operands {
                *operand = self.ir.within(copy.unit, *operand);
            }
            let unit = self.ir.unit_mut(copy.unit);
            unit.ops[copy.at()].operands = unit.operands.add(copy.slot, &operands);
            self.ir.note(|| Change::OpCreated(copy));
        }
    }
}

impl Ir {
    /// Puts a copy of `op`, and of everything in it, at `point`.
    pub fn clone_op(&mut self, op: Op, point: InsertPoint, mapping: &mut Mapping) -> Op {
        let place: Option<(Block, Link)> = point.resolve(self);
        let mut cloner = Cloner { ir: self, mapping, copies: Vec::new() };
        let copy = cloner.op(op, place.map_or(UnitId::TOP, |(block, _)| block.unit));
        cloner.connect_operands();
        if let Some((block, next)) = place {
            self.unit_mut(copy.unit).link_op(copy.slot, block.slot, next);
        }
        copy
    }

    /// Copies the blocks of `source` into `target`, before `next` or else to the end.
    ///
    /// A block argument that `mapping` already maps is left out of the copy.
    ///
    /// # Panics
    ///
    /// If `next` is not in `target`, or `target` is nested in `source`.
    pub fn clone_region(&mut self, source: Region, target: Region, next: Option<Block>, mapping: &mut Mapping) {
        assert!(source == target || !source.contains(self, target), "a region cannot be copied into an op of its own");
        let mut cloner = Cloner { ir: self, mapping, copies: Vec::new() };
        cloner.region(source, target, next);
        cloner.connect_operands();
    }
}
