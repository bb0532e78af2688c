//! MLIR's op-definition system as Rust macros.

#![forbid(unsafe_code)]

// Generated code says `::opdef`, here as in any other crate.
extern crate self as opdef;

#[macro_use]
mod constant;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod affine;
pub mod analysis;
pub mod attributes;
pub mod builtin;
pub mod constraints;
mod context;
pub mod convert;
pub mod definition;
mod diagnostic;
mod dialect_set;
#[cfg(feature = "driver")]
mod driver;
pub mod dynamic;
pub mod effects;
mod equivalence;
pub mod format;
pub mod inline;
pub mod interface;
pub mod interfaces;
mod intern;
pub mod ir;
mod location;
pub mod num;
pub mod parametric;
pub mod pass;
pub mod passes;
pub mod prelude;
#[cfg(feature = "driver")]
pub mod reference;
#[cfg(feature = "driver")]
mod regex;
#[cfg(feature = "driver")]
mod report;
pub mod rewrite;
pub mod stack;
mod string;
pub mod symbols;
pub mod syntax;
#[cfg(feature = "driver")]
pub mod testing;
pub mod traits;
pub mod types;
mod verify;
mod view;

pub use opdef_macros::{Attribute, Dialect, OpTrait, Type, interface, op, op_family, pattern};

pub use crate::attributes::{AttrView, Attribute, Dictionary};
pub use crate::context::Context;
pub use crate::definition::{Dialect, OpName, OpTrait};
pub use crate::diagnostic::{Diagnostic, Result, Severity};
#[cfg(feature = "driver")]
pub use crate::driver::{Driver, SourceText, with_two_dashes};
pub use crate::ir::{Block, Builder, InsertPoint, Ir, Op, OpState, Region, Value};
pub use crate::location::{Location, LocationKind};
#[cfg(feature = "driver")]
pub use crate::report::Renderer;
pub use crate::string::Str;
pub use crate::types::{Type, TypeView};
