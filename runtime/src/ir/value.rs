//! Reading a value and its uses.

use super::unit::Origin;
use super::{Block, Ir, Op, Region, Value};
use crate::definition::Cast;
use crate::{Location, Type};

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// The result of an op, with its position.
    Result(Op, usize),
    /// The argument of a block, with its position.
    Argument(Block, usize),
    /// Nowhere within reach, which happens only in invalid IR: the value stands in for one from outside an
    /// isolated op, or for a missing operand.
    Outside,
}

/// One reference to a value or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The op that refers to it.
    pub op: Op,
    /// The position among that op's operands or successors.
    pub index: usize,
}

impl Value {
    /// The type of the value.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.unit(self.unit).values[self.at()].ty
    }

    /// Where the value comes from.
    #[inline]
    pub fn definition(self, ir: &Ir) -> Definition {
        let unit = ir.unit(self.unit);
        match unit.values[self.at()].origin() {
            Origin::Result(slot) => {
                let index = self.slot - unit.results_of(&unit.ops[slot as usize])[0].slot;
                Definition::Result(Op { unit: self.unit, slot }, index as usize)
            }
            Origin::Argument(entry) => {
                let argument = &unit.arguments[entry as usize];
                Definition::Argument(Block { unit: self.unit, slot: argument.block }, argument.index as usize)
            }
            Origin::Outside => Definition::Outside,
        }
    }

    /// The op that the value is a result of.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match ir.unit(self.unit).values[self.at()].origin() {
            Origin::Result(slot) => Some(Op { unit: self.unit, slot }),
            Origin::Argument(_) | Origin::Outside => None,
        }
    }

    /// The op that the value is a result of, if it casts to `T`.
    #[inline]
    pub fn defined_by<T: Cast + ?Sized>(self, ir: &Ir) -> Option<T::Output> {
        self.defining_op(ir)?.cast::<T>(ir)
    }

    /// The block that defines the value.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self.definition(ir) {
            Definition::Result(op, _) => op.block(ir),
            Definition::Argument(block, _) => Some(block),
            Definition::Outside => None,
        }
    }

    /// The region that defines the value.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The location of the argument, or of the defining op.
    pub fn location(self, ir: &Ir) -> Location {
        let unit = ir.unit(self.unit);
        match unit.values[self.at()].origin() {
            Origin::Result(slot) => unit.locations.get(unit.ops[slot as usize].location),
            Origin::Argument(entry) => unit.arguments[entry as usize].location,
            Origin::Outside => Location::UNKNOWN,
        }
    }

    /// The uses of the value, newest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let unit = ir.unit(self.unit);
        unit.operands.edges_to(self).map(move |(edge, slot)| Use {
            op: Op { unit: self.unit, slot },
            index: (edge - unit.ops[slot as usize].operands.start) as usize,
        })
    }

    /// The ops that use the value, once for each use.
    #[inline]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        ir.unit(self.unit).operands.edges_to(self).map(move |(_, slot)| Op { unit: self.unit, slot })
    }

    /// Whether nothing uses the value.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.users(ir).next().is_none()
    }

    /// Whether the value has exactly one use.
    #[inline]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.users(ir).take(2).count() == 1
    }
}

impl Ir {
    /// The type of each of `values`.
    #[inline]
    pub fn types_of(&self, values: &[Value]) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        values.iter().map(|value| value.ty(self))
    }
}
