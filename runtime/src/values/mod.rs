//! Immutable values that the whole process shares: numbers, affine maps, types, attributes and locations.

pub mod affine;
pub mod attributes;
pub(crate) mod diagnostic;
pub(crate) mod dialect_set;
pub(crate) mod intern;
pub(crate) mod location;
pub(crate) mod memo;
pub mod num;
pub(crate) mod small_map;
pub mod stack;
pub(crate) mod string;
pub mod types;
pub(crate) mod view;
