//! MLIR's op-definition system as Rust macros.

#![forbid(unsafe_code)]

// Generated code says `::opdef`, here as in any other crate.
extern crate self as opdef;

pub mod affine;
pub mod attributes;
pub mod constraints;
mod diagnostic;
mod intern;
mod location;
pub mod num;
pub mod parametric;
mod stack;
mod string;
pub mod syntax;
pub mod types;
mod view;

pub use crate::attributes::{AttrView, Attribute, Dictionary};
pub use crate::diagnostic::{Diagnostic, Result, Severity};
pub use crate::location::{Location, LocationKind};
pub use crate::string::Str;
pub use crate::types::{Type, TypeView};
