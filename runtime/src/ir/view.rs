//! An op with its record at hand. Each method of [`Op`] looks the record up anew, which adds up in code that asks
//! several questions about every op.

use super::lease::Anchor;
use super::pool::touch;
use super::unit::{Link, OpData, Origin, Unit};
use super::{Block, Ir, Op, Region, Value};
use crate::values::memo::Key;
use crate::{Attribute, Dictionary, Location, OpName, Type};

/// A longer signature is seldom met twice.
pub(crate) const SIGNATURE_WORDS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct OpView<'a> {
    pub(crate) op: Op,
    ir: &'a Ir,
    unit: &'a Unit,
    data: &'a OpData,
}

/// A place in a block. Only those of one unit can be compared.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    block: Link,
    order: u64,
}

impl Spot {
    #[inline]
    pub(crate) fn precedes_in_block(self, other: Self) -> bool {
        self.block == other.block && self.order < other.order
    }
}

impl Op {
    /// Draws the records inside an isolated op into the cache, ahead of a walk. The walk follows links, and so would wait
    /// for each in turn, while these reads overlap.
    pub(crate) fn warm_up(self, ir: &Ir) {
        /// More would not stay in the cache.
        const MOST_OPS: usize = 2048;
        let Some(unit) = ir.own_unit(self).map(|id| ir.unit(id)).filter(|unit| unit.ops.len() <= MOST_OPS) else {
            return;
        };
        touch(&unit.ops, |op| op.order);
        touch(&unit.values, |value| value.ty);
        touch(&unit.properties, |&property| property);
        unit.operands.warm_up();
    }

    #[inline]
    pub(crate) fn view(self, ir: &Ir) -> OpView<'_> {
        let unit = ir.unit(self.unit);
        OpView { op: self, ir, unit, data: &unit.ops[self.at()] }
    }
}

impl Value {
    /// The op that the value is a result of.
    #[inline]
    pub(crate) fn definition_view(self, ir: &Ir) -> Option<OpView<'_>> {
        let unit = ir.unit(self.unit);
        let Origin::Result(slot) = unit.values[self.at()].origin() else { return None };
        Some(OpView { op: Op { unit: self.unit, slot }, ir, unit, data: &unit.ops[slot as usize] })
    }
}

impl Block {
    /// The ops in the block, in order.
    #[inline]
    pub(crate) fn views(self, ir: &Ir) -> impl Iterator<Item = OpView<'_>> + Clone {
        std::iter::successors(self.first_op(ir).map(|first| first.view(ir)), |view| view.next())
    }
}

impl<'a> OpView<'a> {
    #[inline]
    fn next(self) -> Option<Self> {
        let op = self.op.linked(self.data.next)?;
        Some(Self { op, data: &self.unit.ops[op.at()], ..self })
    }

    /// Only an op with regions can be leased.
    #[inline]
    fn anchor(self) -> Option<&'a Anchor> {
        if self.data.rest.has_extras() && self.unit.has_lent_ops { self.ir.find_anchor(self.op) } else { None }
    }

    #[inline]
    pub(crate) fn name(self) -> OpName {
        self.data.name
    }

    #[inline]
    pub(crate) fn location(self) -> Location {
        self.anchor().map_or_else(|| self.unit.locations.get(self.data.location), |anchor| anchor.location)
    }

    #[inline]
    pub(crate) fn operands(self) -> &'a [Value] {
        self.unit.operands.targets(self.data.operands)
    }

    #[inline]
    pub(crate) fn results(self) -> &'a [Value] {
        self.unit.results_of(self.data)
    }

    #[inline]
    pub(crate) fn regions(self) -> &'a [Region] {
        self.unit.extras_of(self.data).map_or(&[], |extras| &self.unit.region_lists[extras.regions.range()])
    }

    #[inline]
    pub(crate) fn successors(self) -> &'a [Block] {
        self.unit.extras_of(self.data).map_or(&[], |extras| self.unit.successors.targets(extras.successors))
    }

    /// Whether the op has neither regions nor successors.
    #[inline]
    pub(crate) fn is_straight(self) -> bool {
        self.unit.extras_of(self.data).is_none_or(|extras| extras.regions.len == 0 && extras.successors.len == 0)
    }

    /// The entry of [`properties`](Self::properties) at `index`, which must be among them.
    #[inline]
    pub(super) fn property(self, index: usize) -> Option<Attribute> {
        match self.anchor() {
            Some(anchor) => anchor.properties[index],
            None => self.unit.properties[self.unit.first_property_of(self.data) + index],
        }
    }

    #[inline(always)]
    pub(crate) fn properties(self) -> &'a [Option<Attribute>] {
        match self.anchor() {
            Some(anchor) => &anchor.properties,
            None => &self.unit.properties[self.unit.properties_of(self.data)],
        }
    }

    #[inline]
    pub(crate) fn discardable_attrs(self) -> Dictionary {
        match self.anchor() {
            Some(anchor) => anchor.attributes,
            None => self.unit.extras_of(self.data).map_or(Dictionary::empty(), |extras| extras.attributes),
        }
    }

    /// The type of an operand or a result of this op.
    #[inline]
    pub(crate) fn type_of(self, value: Value) -> Type {
        self.unit.values[value.at()].ty
    }

    /// Whether no result has a use.
    #[inline]
    pub(crate) fn is_unused(self) -> bool {
        self.unit.operands.are_unused(self.results())
    }

    /// The place of the op, which must be in a block.
    #[inline]
    pub(crate) fn spot(self) -> Spot {
        Spot { block: self.data.block, order: self.data.order }
    }

    /// The place from which on `operand` is defined, unless its definition is gone.
    #[inline]
    pub(crate) fn spot_of(self, operand: Value) -> Option<Spot> {
        match self.unit.values.get(operand.at())?.origin() {
            Origin::Result(slot) => {
                let definition = self.unit.ops.get(slot as usize).filter(|op| !op.rest.is_erased())?;
                Some(Spot { block: definition.block, order: definition.order })
            }
            Origin::Argument(entry) => {
                Some(Spot { block: Link::to(self.unit.arguments[entry as usize].block), order: 0 })
            }
            Origin::Outside => None,
        }
    }

    /// Adds what makes up the op's *signature* beside its name: its attributes and the types of its operands and
    /// results. An op with regions or successors has none.
    #[inline(always)]
    pub(crate) fn write_signature(self, key: &mut Key<'_, SIGNATURE_WORDS>) -> Option<()> {
        if !self.is_straight() {
            return None;
        }
        let operands = self.operands();
        let extras = self.unit.extras_of(self.data);
        key.add(2 * operands.len() + usize::from(extras.is_some()));
        if let Some(extras) = extras {
            key.add(extras.attributes);
        }
        for property in &self.unit.properties[self.unit.properties_of(self.data)] {
            match property {
                Some(attr) => key.add(attr),
                None => key.add(0_usize),
            }
        }
        let values = self.unit.values.as_slice();
        for operand in operands {
            key.add(values.get(operand.at())?.ty);
        }
        for result in self.results() {
            key.add(values.get(result.at())?.ty);
        }
        Some(())
    }
}
