//! The format language of opdef, shared by its macros and its runtime.
//!
//! Depend on `opdef` instead: but for [`Kind`] and [`Arity`], which it re-exports, any release may change this crate.
//!
//! A format is parsed against the fields of an op ([`OpFormat`]) or the parameters of a type or attribute
//! ([`ParamFormat`]). Parsing makes every check that needs only the fields' kinds: that the format spells
//! everything once, and that one token of lookahead reads back whatever it prints.
//!
//! ```
//! use opdef_format::{Arity, Field, Kind, OpFormat};
//!
//! let fields = [Field::new("input", Kind::Operand, Arity::Single)];
//! assert!(OpFormat::parse("$input attr-dict `:` type($input)", &fields).is_ok());
//!
//! let error = OpFormat::parse("$inptu attr-dict", &fields).unwrap_err();
//! assert_eq!(error.to_string(), "`$inptu` names no field; did you mean `$input`?");
//! ```

#![forbid(unsafe_code)]

mod argument;
mod error;
mod hazard;
mod lookahead;
pub mod op;
pub mod param;
mod spacing;
mod tree;

pub use argument::{Argument, Constant};
pub use error::{Error, nearest};
pub use hazard::{Hazard, Overlap, Start};
pub use op::{Arity, DirectiveFormat, Field, Kind, OpFormat};
pub use param::{Param, ParamFormat, Presence};
pub use spacing::{Spacing, Whitespace};
pub use tree::directive_paths;

#[cfg(test)]
mod tests;
