//! Creating ops, blocks and block arguments.

use smallvec::SmallVec;

use super::unit::{ArgumentData, Link, Origin, Span, slot};
use super::{Block, Change, InsertPoint, Ir, Op, OpState, Region, UnitId, Value};
use crate::attributes::bulk::Claim;
use crate::definition::structural::IsolatedFromAbove;
use crate::definition::{Kind, infer_result_types};
use crate::{Attribute, Dictionary, Location, OpName, Result, Type, stack};

/// An op without regions, successors or bulk data, as a model for others that differ in their operands and location.
pub(crate) struct Straight {
    name: OpName,
    result_types: Box<[Type]>,
    properties: Box<[Option<Attribute>]>,
    attributes: Dictionary,
}

impl Straight {
    pub(crate) fn like(ir: &Ir, op: Op) -> Option<Self> {
        let view = op.view(ir);
        let attributes = view.discardable_attrs();
        if !view.is_straight() || has_bulk(view.properties(), attributes) {
            return None;
        }
        let result_types = op.result_types(ir).collect();
        Some(Self { name: view.name(), result_types, properties: view.properties().into(), attributes })
    }
}

#[inline]
pub(super) fn has_bulk(properties: &[Option<Attribute>], attributes: Dictionary) -> bool {
    Attribute::from(attributes).summary().has_bulk || properties.iter().flatten().any(|attr| attr.summary().has_bulk)
}

impl Op {
    /// The result types that the op's definition infers from its operands, attributes and regions.
    ///
    /// # Errors
    ///
    /// If none follow.
    pub fn inferred_result_types(self, ir: &Ir) -> Result<Vec<Type>> {
        infer_result_types(ir, self).map(SmallVec::into_vec)
    }
}

impl Ir {
    /// Creates an op at `point`.
    ///
    /// If result types are to be inferred and cannot be, they are `none`, and the verifier says why.
    pub fn create_op(&mut self, point: InsertPoint, mut state: OpState) -> Op {
        let point = if state.nested.is_empty() { point } else { self.create_nested(point, &mut state) };
        let place = point.resolve(self);
        let op = self.new_op(place.map_or(self.top_unit(), |(block, _)| block.unit), &mut state);
        if let Some((block, next)) = place {
            self.unit_mut(op.unit).link_op(op.slot, block.slot, next);
        }
        if state.infers_results && self.infer_results(op).is_err() {
            let count = state.name().layout().required(Kind::Result);
            self.unit_mut(op.unit).give_results(op, vec![Type::none(); count]);
        }
        self.note(|| Change::OpCreated(op));
        op
    }

    /// Creates the drafts that are nested in `state` and makes their results its operands. Returns the point after them.
    fn create_nested(&mut self, point: InsertPoint, state: &mut OpState) -> InsertPoint {
        let point = point.pinned(self);
        for (index, mut nested) in std::mem::take(&mut state.nested).into_iter().enumerate() {
            if nested.location.is_unknown() {
                nested.location = state.location;
            }
            let op = stack::grow(|| self.create_op(point, nested));
            let &[result] = op.results(self) else {
                panic!("'{}' has {} results, so it cannot be an operand", op.name(self), op.results(self).len());
            };
            for operand in &mut state.operands {
                if *operand == Value::pending(index) {
                    *operand = result;
                }
            }
        }
        point
    }

    /// Creates an op in `unit` and in no block. The caller follows up on `state.infers_results`.
    #[inline]
    pub(crate) fn new_op(&mut self, unit: UnitId, state: &mut OpState) -> Op {
        for operand in &mut state.operands {
            *operand = self.within(unit, *operand);
        }
        let attributes = match state.attributes.as_slice() {
            [] => Dictionary::empty(),
            entries => Dictionary::new(entries.iter().copied()),
        };
        let defaults = state.name().layout().stored_defaults();
        let properties = state.properties.iter().zip(defaults).map(|(given, default)| given.or(*default));

        let unit = self.unit_mut(unit);
        let op = unit.new_op(state.name(), state.location, &state.operands, properties);
        unit.give_results(op, state.result_types.iter().copied());
        unit.set_attributes(op, attributes);
        if state.regions.len() + state.empty_regions + state.successors.len() > 0 {
            self.give_regions_and_successors(op, state);
        }
        if has_bulk(&state.properties, attributes) {
            self.hold_all(op, if state.is_copy { Claim::Nothing } else { Claim::Ticket });
        }
        op
    }

    /// Creates an op at the end of `block`. Its `operands` are of the block's unit.
    #[inline]
    pub(crate) fn append_straight(
        &mut self,
        block: Block,
        op: &Straight,
        location: Location,
        operands: &[Value],
    ) -> Op {
        let unit = self.unit_mut(block.unit);
        let new = unit.new_op(op.name, location, operands, op.properties.iter().copied());
        unit.give_results(new, op.result_types.iter().copied());
        unit.set_attributes(new, op.attributes);
        unit.append_op(new.slot, block.slot);
        new
    }

    fn give_regions_and_successors(&mut self, op: Op, state: &mut OpState) {
        if state.empty_regions > 0 {
            let home = match state.regions.first() {
                Some(region) => region.unit,
                None if state.name().has_trait::<IsolatedFromAbove>() => self.new_unit(op.unit),
                None => op.unit,
            };
            state.regions.extend((0..state.empty_regions).map(|_| self.new_region(home)));
        }
        for (index, region) in state.regions.iter().enumerate() {
            let data = &mut self.unit_mut(region.unit).regions[region.at()];
            assert!(data.parent.is_none(), "the region already belongs to an op");
            data.parent = Some(op);
            data.index = slot(index);
        }
        let successors: SmallVec<[Block; 2]> =
            state.successors.iter().map(|&block| self.block_within(op.unit, block)).collect();

        let unit = self.unit_mut(op.unit);
        let start = unit.region_lists.len();
        unit.region_lists.extend_from_slice(&state.regions);
        let regions = Span::between(start, unit.region_lists.len());
        let successors = unit.successors.add(op.slot, &successors);
        let extras = unit.extras_mut(op);
        extras.regions = regions;
        extras.successors = successors;
    }

    /// Gives a new op, which has no results yet, those that its definition implies.
    pub(crate) fn infer_results(&mut self, op: Op) -> Result<()> {
        let types = infer_result_types(self, op)?;
        self.unit_mut(op.unit).give_results(op, types);
        Ok(())
    }

    /// `value` if it is in `unit`, else a stand-in that the verifier will report: no use crosses units.
    #[inline]
    pub(super) fn within(&mut self, unit: UnitId, value: Value) -> Value {
        if value.unit == unit { value } else { self.new_stand_in(unit, value.ty(self)) }
    }

    pub(super) fn block_within(&mut self, unit: UnitId, block: Block) -> Block {
        if block.unit == unit {
            return block;
        }
        self.expect_own(block.unit);
        self.new_block(unit)
    }

    /// A value with no definition, for the ops of `block` to use until a reader has met the real one. The verifier
    /// reports any use that is left.
    pub fn placeholder(&mut self, block: Block, ty: Type) -> Value {
        self.new_stand_in(block.unit, ty)
    }

    /// A value with no definition.
    #[cold]
    pub(crate) fn new_stand_in(&mut self, unit: UnitId, ty: Type) -> Value {
        self.unit_mut(unit).new_value(ty, Origin::Outside)
    }

    /// A region that no op holds yet.
    pub(crate) fn new_region(&mut self, unit: UnitId) -> Region {
        self.unit_mut(unit).new_region()
    }

    /// A block that no region holds yet.
    pub(crate) fn new_block(&mut self, unit: UnitId) -> Block {
        self.unit_mut(unit).new_block()
    }

    /// Appends an op from [`Ir::new_op`] to a block of the same unit.
    #[inline]
    pub(crate) fn attach_op(&mut self, block: Block, op: Op) {
        self.unit_mut(block.unit).append_op(op.slot, block.slot);
    }

    /// Appends a block from [`Ir::new_block`] to a region of the same unit.
    pub(crate) fn attach_block(&mut self, region: Region, block: Block) {
        self.unit_mut(region.unit).link_block(block.slot, region.slot, Link::NONE);
    }

    /// Adds a block to the end of `region`. Its arguments get the location of the region's op.
    pub fn append_block(&mut self, region: Region, argument_types: impl IntoIterator<Item = Type>) -> Block {
        self.insert_block(region, None, argument_types)
    }

    /// Adds a block to `region`, before `next` or else at the end.
    ///
    /// # Panics
    ///
    /// If `next` is not in `region`.
    pub fn insert_block(
        &mut self,
        region: Region,
        next: Option<Block>,
        argument_types: impl IntoIterator<Item = Type>,
    ) -> Block {
        assert!(next.is_none_or(|next| next.region(self) == Some(region)), "the next block is in another region");
        let location = region.parent(self).map_or(Location::UNKNOWN, |op| op.location(self));
        let block = self.new_block(region.unit);
        let next = next.map_or(Link::NONE, |next| Link::to(next.slot));
        self.unit_mut(region.unit).link_block(block.slot, region.slot, next);
        self.note(|| Change::BlockChanged(block));
        for ty in argument_types {
            self.add_argument(block, ty, location);
        }
        block
    }

    /// Appends an argument to a block.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, block.arguments(self).len(), ty, location)
    }

    /// Adds an argument to a block, at position `index`.
    ///
    /// # Panics
    ///
    /// If the block has fewer than `index` arguments.
    pub fn insert_argument(&mut self, block: Block, index: usize, ty: Type, location: Location) -> Value {
        let unit = self.unit_mut(block.unit);
        let value = unit.new_value(ty, Origin::Argument(slot(unit.arguments.len())));
        unit.arguments.push(ArgumentData { location, block: block.slot, index: slot(index) });
        unit.blocks[block.at()].arguments.insert(index, value);
        self.renumber_arguments(block, index + 1);
        value
    }

    pub(super) fn renumber_arguments(&mut self, block: Block, from: usize) {
        let unit = self.unit_mut(block.unit);
        for (index, argument) in unit.blocks[block.at()].arguments.iter().enumerate().skip(from) {
            if let Origin::Argument(entry) = unit.values[argument.at()].origin() {
                unit.arguments[entry as usize].index = slot(index);
            }
        }
        self.note(|| Change::BlockChanged(block));
    }
}
