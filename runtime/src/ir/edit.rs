//! Changing operands, successors, attributes, types and locations in place.

use smallvec::SmallVec;

use super::unit::{Origin, slot};
use super::{Block, Change, Ir, Op, Use, Value};
use crate::attributes::bulk::Claim;
use crate::{Attribute, Dictionary, Location, Result, Type};

impl Ir {
    /// Notes that `op` is about to change.
    #[inline]
    fn modify(&mut self, op: Op) {
        assert!(!op.is_erased(self), "the op was erased");
        self.note(|| Change::OpModified(op));
    }

    /// Makes `value` the operand of `op` at `index`.
    ///
    /// # Panics
    ///
    /// If there is no such operand. Like every setter, also if the op was erased.
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        let op = op.into();
        let span = op.data(self).operands;
        assert!(index < span.len as usize, "the op has no operand #{index}");
        self.modify(op);
        let value = self.within(op.unit, value);
        self.unit_mut(op.unit).operands.retarget(span.start + slot(index), value);
    }

    /// Replaces all operands. Segment sizes stay as they are; [`Ir::set_field_operands`] keeps them right.
    pub fn set_operands(&mut self, op: impl Into<Op>, operands: impl IntoIterator<Item = Value>) {
        let op = op.into();
        self.modify(op);
        let operands: SmallVec<[Value; 8]> = operands.into_iter().map(|value| self.within(op.unit, value)).collect();
        let unit = self.unit_mut(op.unit);
        let data = &mut unit.ops[op.at()];
        data.operands = unit.operands.replace(op.slot, data.operands, &operands);
    }

    /// Makes `block` the successor of `op` at `index`.
    ///
    /// # Panics
    ///
    /// If there is no such successor.
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        let span = self.unit(op.unit).successors_of(op.slot);
        assert!(index < span.len as usize, "the op has no successor #{index}");
        self.modify(op);
        let block = self.block_within(op.unit, block);
        self.unit_mut(op.unit).successors.retarget(span.start + slot(index), block);
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        if old == new || old.is_unused(self) {
            return;
        }
        if old.unit != new.unit {
            return self.replace_uses_if(old, new, |_, _| true);
        }
        while let Some(user) = self.unit_mut(old.unit).operands.retarget_newest(old, new) {
            self.note(|| Change::OpModified(Op { unit: old.unit, slot: user }));
        }
    }

    /// Makes the uses of `old` that `select` accepts use `new`.
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut select: impl FnMut(&Ir, Use) -> bool) {
        if old == new {
            return;
        }
        let uses: SmallVec<[Use; 8]> = old.uses(self).filter(|&usage| select(self, usage)).collect();
        for Use { op, index } in uses {
            self.set_operand(op, index, new);
        }
    }

    /// Makes every branch to `old` go to `new`.
    pub fn replace_block_uses(&mut self, old: Block, new: Block) {
        for Use { op, index } in old.uses(self).collect::<Vec<_>>() {
            self.set_successor(op, index, new);
        }
    }

    /// Replaces the uses of `op`'s results with `values`, and erases `op`.
    ///
    /// # Errors
    ///
    /// If the op is already erased, the counts differ, or one of the values would be erased with it. Nothing is
    /// changed then.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) -> Result<()> {
        let op = op.into();
        let results: SmallVec<[Value; 2]> = op.results(self).iter().copied().collect();
        if results.len() != values.len() {
            let found = values.len();
            let needed = results.len();
            return Err(op.error(self, format_args!("has {needed} results and cannot be replaced by {found} values")));
        }
        for (result, value) in results.iter().zip(values).filter(|(result, _)| !result.is_unused(self)) {
            let owner = value.defining_op(self).or_else(|| value.block(self)?.parent(self));
            if owner.is_some_and(|owner| owner.is_erased(self) || op.contains(self, owner)) {
                return Err(op.error(self, "cannot be replaced by a value that is erased with it or before it"));
            }
            if result.unit != value.unit {
                return Err(op.error(self, "cannot be replaced by a value from across an isolated op"));
            }
        }
        self.expect_live(op)?;
        self.note(|| Change::OpReplaced(op, values.to_vec()));
        for (&result, &value) in results.iter().zip(values) {
            self.replace_all_uses(result, value);
        }
        self.erase_op(op)
    }

    /// Gives a value another type.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.unit_mut(value.unit).values[value.at()].ty = ty;
        match value.defining_op(self) {
            Some(op) => self.modify(op),
            None if let Some(block) = value.block(self) => self.note(|| Change::BlockChanged(block)),
            None => {}
        }
    }

    /// Gives an op another location.
    pub fn set_location(&mut self, op: impl Into<Op>, location: Location) {
        let op = op.into();
        self.modify(op);
        match self.anchor_mut(op) {
            Some(anchor) => anchor.location = location,
            None => self.unit_mut(op.unit).set_location(op, location),
        }
    }

    /// Gives a block argument another location. A result has that of its op, and is left alone.
    pub fn set_argument_location(&mut self, argument: Value, location: Location) {
        let unit = self.unit_mut(argument.unit);
        if let Origin::Argument(entry) = unit.values[argument.at()].origin() {
            unit.arguments[entry as usize].location = location;
            self.revision += 1;
        }
    }

    /// Sets an attribute: an inherent one if the op has a property of that name, else a discardable one.
    pub fn set_attr(&mut self, op: impl Into<Op>, name: &str, value: impl Into<Attribute>) {
        let op = op.into();
        self.put_attr(op, name, Some(value.into()));
    }

    /// Removes an attribute, and returns it.
    pub fn remove_attr(&mut self, op: impl Into<Op>, name: &str) -> Option<Attribute> {
        let op = op.into();
        let removed = op.attr(self, name)?;
        self.put_attr(op, name, None);
        Some(removed)
    }

    fn put_attr(&mut self, op: Op, name: &str, value: Option<Attribute>) {
        let updated = |old: Dictionary| value.map_or_else(|| old.without(name), |value| old.with(name, value));
        if let Some(index) = op.name(self).property_index(name) {
            self.set_property(op, index, value);
        } else if let Some(properties) = op.opaque_properties_with(self, name) {
            self.set_property(op, 0, Some(updated(properties).into()));
        } else {
            self.set_discardable_attrs(op, updated(op.discardable_attrs(self)));
        }
    }

    /// Replaces all discardable attributes.
    pub fn set_discardable_attrs(&mut self, op: impl Into<Op>, attributes: Dictionary) {
        let op = op.into();
        self.modify(op);
        self.hold(op, attributes.into(), Claim::Ticket);
        match self.anchor_mut(op) {
            Some(anchor) => anchor.attributes = attributes,
            None => self.unit_mut(op.unit).set_attributes(op, attributes),
        }
    }

    /// Sets the entry of [`Op::properties`] at `index`.
    pub(crate) fn set_property(&mut self, op: Op, index: usize, value: Option<Attribute>) {
        self.modify(op);
        if let Some(value) = value {
            self.hold(op, value, Claim::Ticket);
        }
        let start = self.unit(op.unit).first_property_of(op.data(self));
        match self.anchor_mut(op) {
            Some(anchor) => anchor.properties[index] = value,
            None => self.unit_mut(op.unit).properties[start + index] = value,
        }
    }
}
