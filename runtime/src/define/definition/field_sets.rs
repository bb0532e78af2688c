//! An op's fields as bit sets. The compiler interprets the checks of each op slowly, and a mask saves it a loop.

use super::{Arity, FieldDef, Kind};

/// A set of fields, one bit each.
pub(crate) type FieldSet = u128;

/// The most fields that an op may have.
pub(crate) const MAX_FIELDS: usize = FieldSet::BITS as usize;

/// All that the checks read of an op's shape. It borrows, so a run-time definition is checked before it is kept.
pub(crate) struct Outline<'a> {
    pub(super) fields: &'a [FieldDef],
    pub(super) sets: FieldSets,
}

impl<'a> Outline<'a> {
    pub(crate) const fn new(fields: &'a [FieldDef]) -> Self {
        Self { fields, sets: FieldSets::new(fields) }
    }
}

/// The fields of one op, by kind and by arity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldSets {
    /// Indexed by [`Kind`].
    pub(crate) of_kind: [FieldSet; Kind::COUNT],
    /// The operands and results.
    pub(super) typed: FieldSet,
    pub(super) single: FieldSet,
    /// The fields that hold any number of items.
    pub(super) unbounded: FieldSet,
    /// The fields that one inferred type describes fully: all operands, whose number is known, and single results.
    pub(super) of_one_type: FieldSet,
}

impl FieldSets {
    /// Leaves out the fields past [`MAX_FIELDS`], for which the definition is refused.
    pub(super) const fn new(fields: &[FieldDef]) -> Self {
        let mut of_kind = [0; Kind::COUNT];
        let mut single = 0;
        let mut unbounded = 0;
        let mut bit: FieldSet = 1;
        each!(field in fields => {
            of_kind[field.kind as usize] |= bit;
            match field.arity {
                Arity::Single => single |= bit,
                Arity::Optional => {}
                Arity::Variadic | Arity::Nested => unbounded |= bit,
            }
            bit <<= 1;
        });
        let operands = of_kind[Kind::Operand as usize];
        let results = of_kind[Kind::Result as usize];
        Self { of_kind, typed: operands | results, single, unbounded, of_one_type: operands | results & single }
    }

    /// The most items of a kind that the op can have.
    pub(super) const fn capacity(&self, kind: Kind) -> usize {
        let fields = self.of_kind[kind as usize];
        if fields & self.unbounded == 0 { fields.count_ones() as usize } else { usize::MAX }
    }
}
