//! MLIR's op-definition system as Rust macros, with a runtime that reads, verifies, rewrites and prints MLIR.
//!
//! Write [`#[op]`](macro@op) on a struct, and it becomes a typed op with a builder, a verifier, a parser and a printer.
//! Its traits tell the standard passes what they may do with it.
//!
//! ```
//! use opdef::pass::Pipeline;
//! use opdef::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "demo", ops = [SquareOp, ShowOp])]
//! struct Demo;
//!
//! /// Multiplies an integer by itself.
//! #[op(traits = [Pure], format = "$input attr-dict")]
//! struct SquareOp {
//!     input: Operand<I32>,
//!     result: OpResult<I32>,
//! }
//!
//! /// Prints integers.
//! #[op(traits = [MemWrite], format = "$values attr-dict")]
//! struct ShowOp {
//!     values: Variadic<Operand<I32>>,
//! }
//!
//! fn main() -> Result<()> {
//!     let mut context = Context::new();
//!     context.register(Demo);
//!     let mut ir = Ir::new(context);
//!     let source = "%x = unrealized_conversion_cast to i32
//!                   %a = demo.square %x
//!                   %b = demo.square %x
//!                   demo.show %a, %b";
//!     let module = ir.parse(source, "demo.mlir")?;
//!     module.verify(&ir)?;
//!
//!     Pipeline::parse_passes("cse", ir.context())?.run(&mut ir, module)?;
//!     let show = module.walk(&ir).find_map(|op| op.cast::<ShowOp>(&ir)).unwrap();
//!     assert_eq!(show.values(&ir)[0], show.values(&ir)[1]);
//!     Ok(())
//! }
//! ```
//!
//! # Where things are
//!
//! | To | See |
//! |---|---|
//! | Import all that a dialect needs | [`prelude`] |
//! | Define ops | [`macro@op`], [`macro@op_family`], [`constraints`], [`traits`], [`mod@format`] |
//! | Define types, attributes and interfaces | [`parametric`], [`macro@interface`] |
//! | Define ops while the program runs | [`dynamic`] |
//! | Say what an op does | [`effects`], [`interfaces`], [`symbols`] |
//! | Read and change IR | [`Ir`], [`Op`], [`Builder`], [`types`], [`attributes`] |
//! | Fold, rewrite and lower | [`rewrite`], [`macro@pattern`], [`convert`], [`mod@inline`] |
//! | Run and write passes | [`pass`], [`passes`] |
//!
//! An [`Ir`] stores the ops. [`Op`], [`Value`], [`Block`] and [`Region`] are `Copy` handles into it: reading is
//! `op.operands(ir)`, and writing is `ir.erase_op(op)`. Whatever can fail on its input returns a [`Diagnostic`].
//!
//! # Features
//!
//! `driver` adds `Driver`, which makes a tool like `mlir-opt` of your dialects, and with it the modules `testing` and
//! `reference`.
//!
//! The standard dialects are crates of their own, such as `opdef-arith` and `opdef-func`. The folder `docs` of the
//! repository has the manual, which starts with a tutorial.

#![forbid(unsafe_code)]

// Generated code says `::opdef`, here as in any other crate.
extern crate self as opdef;

// The layers, from the bottom up. Each uses only those before it; `docs/architecture.md` has the exceptions.
mod values;

#[macro_use]
mod define;

pub mod ir;

mod meaning;

mod text;

mod transform;

#[cfg(feature = "driver")]
mod tool;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod prelude;

pub use opdef_macros::{Attribute, Dialect, OpTrait, Type, interface, op, op_family, pattern};

#[doc(no_inline)]
pub use crate::attributes::{AttrView, Attribute, Dictionary};
#[doc(no_inline)]
pub use crate::types::{Type, TypeView};
pub use crate::values::diagnostic::{Diagnostic, Result, Severity};
pub use crate::values::location::{Location, LocationKind};
pub use crate::values::string::Str;
pub use crate::values::{affine, attributes, num, stack, types};

pub use crate::define::context::Context;
pub use crate::define::{constraints, definition, dynamic, interface, parametric};
#[doc(no_inline)]
pub use crate::definition::{Dialect, OpName, OpTrait};

pub use crate::ir::{Block, Builder, InsertPoint, Ir, Op, OpState, Region, Value};

pub use crate::meaning::{analysis, builtin, effects, interfaces, symbols};

pub use crate::text::{format, syntax};

pub use crate::transform::{convert, inline, pass, passes, rewrite};

#[cfg(feature = "driver")]
pub use crate::tool::driver::{Driver, SourceText, with_two_dashes};
#[cfg(feature = "driver")]
pub use crate::tool::report::Renderer;
#[cfg(feature = "driver")]
pub use crate::tool::{reference, testing};

/// The standard op traits, under their ODS names.
pub mod traits {
    pub use crate::define::definition::structural::*;
    pub use crate::meaning::traits::*;
    #[doc(no_inline)]
    pub use crate::rewrite::ConstantLike;
}
