//! Definitions as data: constraints, descriptors, interfaces, run-time specs, and the context that lists them.

#[macro_use]
pub(crate) mod const_fn;

pub mod constraints;
pub(crate) mod context;
pub mod definition;
pub mod dynamic;
pub mod interface;
pub mod parametric;
pub(crate) mod pool;
