//! The arena that holds the regions of one isolated op.
//!
//! A unit is a set of pools, which are indexed by slot. Slots are only appended and never reused, so a stale handle
//! stays recognisable. Links and use lists never leave the unit: a value from another unit is replaced by a stand-in.

use std::ops::Range;

use smallvec::SmallVec;

use super::edges::Edges;
use super::pool::Pool;
use super::{Block, Op, Region, UnitId, Value};
use crate::attributes::bulk::Holdings;
use crate::{Attribute, Dictionary, Location, OpName, Type};

/// A slot of the same unit, or none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    pub(super) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn to(slot: u32) -> Self {
        Self(slot)
    }

    #[inline]
    pub(super) fn get(self) -> Option<u32> {
        (self != Self::NONE).then_some(self.0)
    }
}

/// A run of entries in one of a unit's pools.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Span {
    pub(super) fn between(start: usize, end: usize) -> Self {
        Self { start: slot(start), len: slot(end) - slot(start) }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[inline]
pub(super) fn slot(index: usize) -> u32 {
    u32::try_from(index).expect("one isolated op holds fewer than 2^32 of each thing")
}

pub(super) struct OpData {
    pub(super) name: OpName,
    pub(super) location: Location,
    pub(super) attributes: Dictionary,
    /// Grows along the block.
    pub(super) order: u64,
    pub(super) block: Link,
    pub(super) previous: Link,
    pub(super) next: Link,
    pub(super) operands: Span,
    pub(super) results: Span,
    /// The start in the pool. The length follows from the name.
    pub(super) properties: u32,
    /// An entry of `Unit::control`, which most ops do without.
    pub(super) control: Link,
    pub(super) erased: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Control {
    pub(super) regions: Span,
    pub(super) successors: Span,
}

pub(super) struct ValueData {
    pub(super) ty: Type,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// With the slot of the op.
    Result(u32),
    /// With an entry of `Unit::arguments`.
    Argument(u32),
    /// A stand-in for a value of another unit, or for one that the parser has yet to meet.
    Outside,
}

pub(super) struct ArgumentData {
    pub(super) location: Location,
    pub(super) block: u32,
    pub(super) index: u32,
}

pub(super) struct BlockData {
    pub(super) arguments: SmallVec<[Value; 2]>,
    pub(super) region: Link,
    pub(super) previous: Link,
    pub(super) next: Link,
    pub(super) first_op: Link,
    pub(super) last_op: Link,
    pub(super) erased: bool,
}

impl BlockData {
    const EMPTY: Self = Self {
        arguments: SmallVec::new_const(),
        region: Link::NONE,
        previous: Link::NONE,
        next: Link::NONE,
        first_op: Link::NONE,
        last_op: Link::NONE,
        erased: false,
    };
}

pub(super) struct RegionData {
    pub(super) parent: Option<Op>,
    pub(super) index: u32,
    pub(super) first_block: Link,
    pub(super) last_block: Link,
}

impl RegionData {
    const EMPTY: Self = Self { parent: None, index: 0, first_block: Link::NONE, last_block: Link::NONE };
}

pub(super) struct Unit {
    pub(super) id: UnitId,
    /// The unit can be changed only while this many ops are leased.
    pub(super) lease_depth: usize,
    /// Whether an op in the unit is or was leased, so that an anchor may stand for it.
    pub(super) has_lent_ops: bool,
    pub(super) holdings: Holdings,
    /// The units of the isolated ops in this one.
    pub(super) children: Vec<UnitId>,
    pub(super) ops: Pool<OpData>,
    pub(super) control: Vec<Control>,
    pub(super) values: Pool<ValueData>,
    /// Every value's own handle, so that the results of an op are a slice.
    pub(super) value_handles: Vec<Value>,
    pub(super) arguments: Vec<ArgumentData>,
    pub(super) blocks: Pool<BlockData>,
    pub(super) regions: Pool<RegionData>,
    pub(super) region_lists: Vec<Region>,
    pub(super) properties: Vec<Option<Attribute>>,
    pub(super) operands: Edges<Value>,
    pub(super) successors: Edges<Block>,
}

impl Unit {
    pub(super) fn new(id: UnitId) -> Self {
        Self {
            id,
            lease_depth: 0,
            has_lent_ops: false,
            holdings: Holdings::default(),
            children: Vec::new(),
            ops: Pool::new(),
            control: Vec::new(),
            values: Pool::new(),
            value_handles: Vec::new(),
            arguments: Vec::new(),
            blocks: Pool::new(),
            regions: Pool::new(),
            region_lists: Vec::new(),
            properties: Vec::new(),
            operands: Edges::default(),
            successors: Edges::default(),
        }
    }

    pub(super) fn with_placeholders() -> Self {
        let mut unit = Self::new(UnitId::PLACEHOLDERS);
        unit.new_value(Type::none(), Origin::Outside);
        unit.new_block();
        unit.new_region();
        unit
    }

    #[inline]
    pub(super) fn new_value(&mut self, ty: Type, origin: Origin) -> Value {
        let value = Value { unit: self.id, slot: slot(self.values.len()) };
        self.values.push(ValueData { ty, origin });
        self.value_handles.push(value);
        self.operands.add_target();
        value
    }

    pub(super) fn new_block(&mut self) -> Block {
        let block = Block { unit: self.id, slot: slot(self.blocks.len()) };
        self.blocks.push(BlockData::EMPTY);
        self.successors.add_target();
        block
    }

    pub(super) fn new_region(&mut self) -> Region {
        let region = Region { unit: self.id, slot: slot(self.regions.len()) };
        self.regions.push(RegionData::EMPTY);
        region
    }

    /// What every freed unit reads as.
    pub(super) fn tombstone() -> Self {
        let erased = OpData {
            name: OpName::unregistered("<<erased>>".into()),
            location: Location::UNKNOWN,
            attributes: Dictionary::empty(),
            order: 0,
            block: Link::NONE,
            previous: Link::NONE,
            next: Link::NONE,
            operands: Span::default(),
            results: Span::default(),
            properties: 0,
            control: Link::NONE,
            erased: true,
        };
        Self {
            properties: vec![None; erased.name.property_count()],
            ops: Pool::freed(erased),
            values: Pool::freed(ValueData { ty: Type::none(), origin: Origin::Outside }),
            blocks: Pool::freed(BlockData { erased: true, ..BlockData::EMPTY }),
            regions: Pool::freed(RegionData::EMPTY),
            ..Self::new(UnitId::PLACEHOLDERS)
        }
    }

    #[inline]
    pub(super) fn control_of(&self, op: u32) -> Control {
        self.ops[op as usize].control.get().map_or_else(Control::default, |entry| self.control[entry as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_records_stay_small() {
        assert!(size_of::<OpData>() <= 80);
        assert!(size_of::<ValueData>() <= 16);
        assert_eq!(size_of::<Option<Value>>(), 8);
    }
}
