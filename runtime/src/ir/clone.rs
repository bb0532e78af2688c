//! Copying ops and regions.
//!
//! Cloning has two phases, because a use may come before its definition. The first copies the ops without their
//! operands and fills the mapping. The second sets the operands through that mapping. Likewise, all blocks of a region
//! are created before its ops, so a branch can name a later block.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::create::has_bulk;
use super::unit::Link;
use super::{Block, Change, InsertPoint, Ir, Op, OpState, Region, UnitId, Value};
use crate::{Result, stack};

/// A map from original values and blocks to their copies. Cloning reads the map, and adds what it copies.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// Makes copies use `new` where the original uses `old`.
    #[inline]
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

    /// Makes room for `values` more values.
    pub(crate) fn reserve(&mut self, values: usize) {
        self.values.reserve(values);
    }

    /// What stands for `value`: the value itself, unless it is mapped.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: the block itself, unless it is mapped.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

struct Cloner<'a> {
    /// Where the originals are, unless they are in `ir`.
    source: Option<&'a Ir>,
    ir: &'a mut Ir,
    mapping: &'a mut Mapping,
    /// Each op with its copy, inner ops first.
    copies: Vec<(Op, Op)>,
}

impl Cloner<'_> {
    fn source(&self) -> &Ir {
        self.source.unwrap_or(self.ir)
    }

    fn place(mut self, op: Op, point: InsertPoint) -> Op {
        let place: Option<(Block, Link)> = point.resolve(self.ir);
        let copy = self.op(op, place.map_or(self.ir.top_unit(), |(block, _)| block.unit));
        self.connect_operands();
        if let Some((block, next)) = place {
            self.ir.unit_mut(copy.unit).link_op(copy.slot, block.slot, next);
        }
        copy
    }

    /// Copies an op without its operands, which may be defined later.
    fn op(&mut self, op: Op, unit: UnitId) -> Op {
        let copy = self.plain_op(op, unit).unwrap_or_else(|| self.any_op(op, unit));
        self.copies.push((op, copy));
        copy
    }

    /// The short way, for an op with one result, at most one property, and neither regions, successors nor bulk data.
    #[inline]
    fn plain_op(&mut self, op: Op, unit: UnitId) -> Option<Op> {
        let view = op.view(self.source());
        let attributes = view.discardable_attrs();
        let (&[result], properties @ ([] | [_])) = (view.results(), view.properties()) else { return None };
        if !view.is_straight() || has_bulk(properties, attributes) {
            return None;
        }
        let name = view.name();
        let location = view.location();
        let ty = view.type_of(result);
        let property = properties.first().copied();
        let unit = self.ir.unit_mut(unit);
        let copy = unit.new_op(name, location, &[], property.into_iter());
        unit.give_results(copy, [ty]);
        unit.set_attributes(copy, attributes);
        self.mapping.map(result, copy.results(self.ir)[0]);
        Some(copy)
    }

    fn any_op(&mut self, op: Op, unit: UnitId) -> Op {
        let mut state = OpState::like(self.source(), op);
        state.is_copy = true;
        state.operands.clear();
        for successor in &mut state.successors {
            *successor = self.mapping.block(*successor);
        }
        let copy = self.ir.new_op(unit, &mut state);
        self.mapping.map_all(op.results(self.source.unwrap_or(self.ir)), copy.results(self.ir));
        for (index, &target) in state.regions.iter().enumerate() {
            let source = op.regions(self.source())[index];
            stack::grow(|| self.region(source, target, None));
        }
        copy
    }

    fn region(&mut self, source: Region, target: Region, next: Option<Block>) {
        let blocks: SmallVec<[Block; 4]> = source.blocks(self.source()).collect();
        for &block in &blocks {
            let copy = self.ir.insert_block(target, next, []);
            self.mapping.map_block(block, copy);
            for argument in SmallVec::<[Value; 4]>::from_slice(block.arguments(self.source())) {
                if !self.mapping.values.contains_key(&argument) {
                    let new = self.ir.add_argument(copy, argument.ty(self.source()), argument.location(self.source()));
                    self.mapping.map(argument, new);
                }
            }
        }
        for block in blocks {
            let target = self.mapping.block(block);
            let mut next = block.first_op(self.source());
            while let Some(op) = next {
                let copy = self.op(op, target.unit);
                self.ir.attach_op(target, copy);
                next = op.next(self.source());
            }
        }
    }

    fn connect_operands(&mut self) {
        let mut operands = Vec::new();
        for (op, copy) in std::mem::take(&mut self.copies) {
            operands.clear();
            operands.extend(op.operands(self.source()).iter().map(|&operand| self.mapping.value(operand)));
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
    pub fn clone_op(&mut self, op: impl Into<Op>, point: InsertPoint, mapping: &mut Mapping) -> Op {
        let op = op.into();
        Cloner { source: None, ir: self, mapping, copies: Vec::new() }.place(op, point)
    }

    /// Like [`Ir::clone_op`], for an op of another `Ir`. `mapping` gives the values and blocks that stand here for
    /// those that the op uses from outside.
    ///
    /// ```
    /// use opdef::ir::Mapping;
    /// use opdef::{Context, InsertPoint, Ir};
    ///
    /// let mut library = Ir::new(Context::new());
    /// let module = library.parse("module @shared {}", "library.mlir")?;
    ///
    /// let mut ir = Ir::new(library.context().clone());
    /// let copy = ir.import_op(&library, module, InsertPoint::Detached, &mut Mapping::default())?;
    /// drop(library);
    /// assert_eq!(copy.display(&ir).to_string(), "module @shared {\n}\n");
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the op is erased, or uses a value or a block from outside that `mapping` lacks. Nothing is copied then.
    pub fn import_op(
        &mut self,
        source: &Ir,
        op: impl Into<Op>,
        point: InsertPoint,
        mapping: &mut Mapping,
    ) -> Result<Op> {
        let op = op.into();
        source.expect_live(op)?;
        let inside: FxHashSet<Op> = op.walk(source).collect();
        let is_inside = |owner: Option<Op>| owner.is_some_and(|owner| inside.contains(&owner));
        let has_value = |value: &Value| {
            let owner = value.defining_op(source).or_else(|| value.block(source)?.parent(source));
            is_inside(owner) || mapping.values.contains_key(value)
        };
        let has_block = |block: &Block| is_inside(block.parent(source)) || mapping.blocks.contains_key(block);
        for user in op.walk(source) {
            if !user.operands(source).iter().all(has_value) || !user.successors(source).iter().all(has_block) {
                return Err(user.error(source, "uses a value or a block that is neither copied nor mapped"));
            }
        }
        let copy = Cloner { source: Some(source), ir: self, mapping, copies: Vec::new() }.place(op, point);
        if let Some(resources) = source.external_resources.get(&op) {
            self.external_resources.insert(copy, resources.clone());
        }
        Ok(copy)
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
        let mut cloner = Cloner { source: None, ir: self, mapping, copies: Vec::new() };
        cloner.region(source, target, next);
        cloner.connect_operands();
    }
}
