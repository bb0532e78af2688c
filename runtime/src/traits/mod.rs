//! The standard op traits, under their ODS names.

mod algebra;
mod core;
mod matching;
mod parents;
mod regions;
mod relations;
mod shapes;
mod symbols;

pub use self::algebra::*;
pub use self::core::*;
pub use self::matching::*;
pub use self::parents::*;
pub use self::regions::*;
pub use self::relations::*;
pub use self::shapes::*;
pub use self::symbols::*;

pub use crate::rewrite::ConstantLike;
