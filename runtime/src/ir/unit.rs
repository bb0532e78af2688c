//! The arena that holds the regions of one isolated op.
//!
//! A unit is a set of pools, which are indexed by slot. Slots are only appended and never reused, so a stale handle
//! stays recognisable. Links and use lists never leave the unit: a value from another unit is replaced by a stand-in.

use std::ops::Range;

use smallvec::SmallVec;

use super::edges::Edges;
use super::locations::{Locations, StoredLocation};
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
    #[inline]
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
    pub(super) location: StoredLocation,
    /// Grows along the block.
    pub(super) order: u64,
    pub(super) block: Link,
    pub(super) previous: Link,
    pub(super) next: Link,
    pub(super) operands: Span,
    pub(super) results: Results,
    pub(super) rest: Rest,
}

/// The results of an op, which have consecutive slots. Their handles are stored, so that they can be lent as a slice.
#[derive(Clone, Copy)]
pub(super) enum Results {
    One(Value),
    /// With an entry of `Unit::result_lists`, unless there are no results.
    Listed(Link),
}

impl Results {
    const NONE: Self = Self::Listed(Link::NONE);
}

/// Whether an op is erased, and where its other parts are. Most ops have only properties, and then this is their start
/// in the pool. For any other op it is an entry of `Unit::extras`.
#[derive(Clone, Copy)]
pub(super) struct Rest(u32);

impl Rest {
    const ERASED: u32 = 1 << 31;
    const HAS_EXTRAS: u32 = 1 << 30;
    const INDEX: u32 = Self::HAS_EXTRAS - 1;

    #[inline]
    pub(super) fn properties_at(start: usize) -> Self {
        assert!(start <= Self::INDEX as usize, "one isolated op holds fewer than 2^30 properties and ops");
        Self(start as u32)
    }

    #[inline]
    pub(super) fn is_erased(self) -> bool {
        self.0 & Self::ERASED != 0
    }

    pub(super) fn erase(&mut self) {
        self.0 |= Self::ERASED;
    }

    #[inline]
    pub(super) fn has_extras(self) -> bool {
        self.0 & Self::HAS_EXTRAS != 0
    }

    #[inline]
    fn index(self) -> usize {
        (self.0 & Self::INDEX) as usize
    }
}

/// The parts that most ops do without.
#[derive(Clone, Copy)]
pub(super) struct Extras {
    pub(super) attributes: Dictionary,
    pub(super) regions: Span,
    pub(super) successors: Span,
    /// The start in the pool. The length follows from the name.
    properties: u32,
}

#[repr(Rust, packed(4))]
pub(super) struct ValueData {
    pub(super) ty: Type,
    /// The slot of an op, `FIRST_ARGUMENT` plus an entry of `Unit::arguments`, or `OUTSIDE`.
    origin: u32,
}

impl ValueData {
    const FIRST_ARGUMENT: u32 = 1 << 31;
    const OUTSIDE: u32 = u32::MAX;

    #[inline]
    pub(super) fn new(ty: Type, origin: Origin) -> Self {
        let fitting = |index: u32| {
            assert!(
                index < Self::OUTSIDE - Self::FIRST_ARGUMENT,
                "one isolated op holds fewer than 2^31 ops and arguments"
            );
            index
        };
        let origin = match origin {
            Origin::Result(op) => fitting(op),
            Origin::Argument(entry) => Self::FIRST_ARGUMENT + fitting(entry),
            Origin::Outside => Self::OUTSIDE,
        };
        Self { ty, origin }
    }

    #[inline]
    pub(super) fn origin(&self) -> Origin {
        match self.origin {
            ..Self::FIRST_ARGUMENT => Origin::Result(self.origin),
            Self::OUTSIDE => Origin::Outside,
            _ => Origin::Argument(self.origin - Self::FIRST_ARGUMENT),
        }
    }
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
    pub(super) extras: Vec<Extras>,
    pub(super) locations: Locations,
    pub(super) values: Pool<ValueData>,
    pub(super) result_lists: Vec<Box<[Value]>>,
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
            extras: Vec::new(),
            locations: Locations::default(),
            values: Pool::new(),
            result_lists: Vec::new(),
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
        self.values.push(ValueData::new(ty, origin));
        self.operands.add_target();
        value
    }

    /// Adds the record of an op that is in no block, and has neither results nor extras yet. The operands are of this unit.
    #[inline(always)]
    pub(super) fn new_op(
        &mut self,
        name: OpName,
        location: Location,
        operands: &[Value],
        properties: impl Iterator<Item = Option<Attribute>>,
    ) -> Op {
        let op = Op { unit: self.id, slot: slot(self.ops.len()) };
        let rest = Rest::properties_at(self.properties.len());
        // Most ops have one or none, for which `extend` is slower.
        properties.for_each(|property| self.properties.push(property));
        let operands = self.operands.add(op.slot, operands);
        self.ops.push(OpData {
            name,
            location: self.locations.add(location),
            order: 0,
            block: Link::NONE,
            previous: Link::NONE,
            next: Link::NONE,
            operands,
            results: Results::NONE,
            rest,
        });
        op
    }

    /// Gives results to an op that has none.
    #[inline(always)]
    pub(super) fn give_results(&mut self, op: Op, types: impl IntoIterator<Item = Type>) {
        let start = self.values.len();
        for ty in types {
            self.new_value(ty, Origin::Result(op.slot));
        }
        let first = Value { unit: self.id, slot: slot(start) };
        self.ops[op.at()].results = match self.values.len() - start {
            0 => Results::NONE,
            1 => Results::One(first),
            count => self.list_results(first, slot(count)),
        };
    }

    fn list_results(&mut self, first: Value, count: u32) -> Results {
        self.result_lists.push((0..count).map(|offset| first.sibling(offset)).collect());
        Results::Listed(Link::to(slot(self.result_lists.len() - 1)))
    }

    #[inline]
    pub(super) fn results_of<'a>(&'a self, op: &'a OpData) -> &'a [Value] {
        match &op.results {
            Results::One(only) => std::slice::from_ref(only),
            Results::Listed(entry) => self.result_lists.get(entry.0 as usize).map_or(&[], |list| list),
        }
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
            location: StoredLocation::UNKNOWN,
            order: 0,
            block: Link::NONE,
            previous: Link::NONE,
            next: Link::NONE,
            operands: Span::default(),
            results: Results::NONE,
            rest: Rest(Rest::ERASED),
        };
        Self {
            properties: vec![None; erased.name.property_count()],
            ops: Pool::freed(erased),
            values: Pool::freed(ValueData::new(Type::none(), Origin::Outside)),
            blocks: Pool::freed(BlockData { erased: true, ..BlockData::EMPTY }),
            regions: Pool::freed(RegionData::EMPTY),
            ..Self::new(UnitId::PLACEHOLDERS)
        }
    }

    #[inline]
    pub(super) fn extras_of(&self, op: &OpData) -> Option<&Extras> {
        if op.rest.has_extras() { Some(&self.extras[op.rest.index()]) } else { None }
    }

    /// The extras of `op`, which are added if it has none.
    pub(super) fn extras_mut(&mut self, op: Op) -> &mut Extras {
        let rest = &mut self.ops[op.at()].rest;
        if !rest.has_extras() {
            let properties = slot(rest.index());
            *rest = Rest(Rest::properties_at(self.extras.len()).0 | Rest::HAS_EXTRAS | rest.0 & Rest::ERASED);
            let (regions, successors) = Default::default();
            self.extras.push(Extras { attributes: Dictionary::empty(), regions, successors, properties });
        }
        &mut self.extras[rest.index()]
    }

    pub(super) fn set_location(&mut self, op: Op, location: Location) {
        let stored = &mut self.ops[op.at()].location;
        *stored = self.locations.replace(*stored, location);
    }

    #[inline]
    pub(super) fn set_attributes(&mut self, op: Op, attributes: Dictionary) {
        if !attributes.is_empty() || self.ops[op.at()].rest.has_extras() {
            self.extras_mut(op).attributes = attributes;
        }
    }

    #[inline]
    pub(super) fn successors_of(&self, op: u32) -> Span {
        self.extras_of(&self.ops[op as usize]).map_or_else(Span::default, |extras| extras.successors)
    }

    /// Where the properties of `op` lie in the pool.
    #[inline]
    pub(super) fn properties_of(&self, op: &OpData) -> Range<usize> {
        let start = self.first_property_of(op);
        start..start + op.name.property_count()
    }

    #[inline]
    pub(super) fn first_property_of(&self, op: &OpData) -> usize {
        self.extras_of(op).map_or(op.rest.index(), |extras| extras.properties as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_records_stay_small() {
        assert_eq!(size_of::<OpData>(), 56);
        assert!(size_of::<ValueData>() <= 12);
        assert_eq!(size_of::<Option<Value>>(), 8);
    }
}
