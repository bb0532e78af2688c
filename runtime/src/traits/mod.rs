//! The standard op traits, under their ODS names.

mod core;
mod relations;

pub use self::core::*;
pub use self::relations::*;
