//! Dialects that are defined while the program runs.
//!
//! A [`DialectSpec`] is plain data and closures, with no generic parameters or lifetimes, so that a binding for
//! another language can wrap it. [`Context::load`](crate::Context::load) checks it by the rules that check `#[op]`,
//! and turns it into the same tables, so no query or pass can tell the two kinds of op apart.
//!
//! ```
//! use opdef::definition::Arity;
//! use opdef::dynamic::{DialectSpec, Matcher, OpSpec};
//! use opdef::{Context, Ir, Type};
//!
//! let same = Matcher::variable("T", Matcher::any_of([Matcher::is(Type::I32), Matcher::is(Type::I64)]));
//! let add = OpSpec::new("add")
//!     .operand("lhs", Arity::Single, same.clone())
//!     .operand("rhs", Arity::Single, same.clone())
//!     .result("sum", Arity::Single, same)
//!     .with_trait("Pure")
//!     .with_format("$lhs `,` $rhs attr-dict `:` type($sum)");
//!
//! let mut context = Context::new();
//! context.load(DialectSpec::new("live").op(add))?;
//!
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%x = live.add %x, %x : i64", "example.mlir")?;
//! assert!(module.children(&ir).all(|op| op.is_pure(&ir)));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```
//!
//! What is loaded lives until the process ends, like a compiled definition. A load that fails keeps only names and
//! constraints, which are interned.

mod attach;
mod draft;
mod field;
mod load;
mod lower;
mod matcher;
mod op;
mod op_spec;
mod parametric;
mod parametric_spec;
mod scope;
mod spec;
mod stand_in;
mod traits;
mod validate;

pub use self::draft::NamedDraft;
pub use self::field::FieldSpec;
pub use self::matcher::{Matcher, MatcherKind};
pub use self::op_spec::OpSpec;
pub use self::parametric_spec::{ParamSpec, ParametricSpec};
pub use self::spec::DialectSpec;
pub use self::traits::TraitSpec;
pub use crate::constraints::base::base_name;
