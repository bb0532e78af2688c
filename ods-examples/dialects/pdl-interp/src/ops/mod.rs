//! The ops of the dialect.

mod actions;
mod checks;
mod control;
mod getters;
mod switches;

use opdef::prelude::*;
use opdef_pdl::{Entity, RangeType};

pub use self::actions::*;
pub use self::checks::*;
pub use self::control::*;
pub use self::getters::*;
pub use self::switches::*;

/// `!pdl.range<..>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "range of pdl type values")]
pub struct AnyRange(RangeType);

/// `!pdl.range<operation>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "range of PDL handle to an `mlir::Operation *` values", exact = Entity::Operation.range())]
pub struct OperationRange(RangeType);

/// A position or a count.
type Natural = ConfinedAttr<I32Attr, IntNonNegative>;

/// The type of a range of handles of type `element`.
fn range_of(element: Type) -> Option<Type> {
    Entity::of(element).filter(|_| !element.is::<RangeType>()).map(Entity::range)
}
