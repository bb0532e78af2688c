//! Rewriting: folders, patterns, and the drivers that apply them.
//!
//! - A [`Fold`] says what an op equals, without creating any.
//! - A [`Pattern`] matches an op and changes the IR through a [`Rewriter`]. Write it as a function, or as a tree
//!   with [`pattern!`](crate::pattern).
//! - [`Greedy`] applies folders and [`Patterns`] to a fixed point. [`Patterns::apply_once`] makes one walk.
//!
//! [`convert`](crate::convert) builds lowerings on these.

pub(crate) mod bindings;
mod constant;
mod converting;
mod engine;
mod fold;
mod greedy;
mod pattern;
mod patterns;
mod region_branch;
mod replacement;
mod rewriter;
mod simplify;
mod suppose;
mod trait_folds;
mod type_converter;

pub use self::bindings::{OptionalField, SingleField, VariadicField};
pub use self::constant::{ConstantLike, MaterializeConstant};
pub use self::engine::{Match, PatternEngine};
pub(crate) use self::fold::Progress;
pub use self::fold::{Fold, FoldResult, Folded};
pub use self::greedy::{Greedy, Outcome, Step, Strictness};
pub use self::pattern::{IntoPattern, Pattern, Root};
pub use self::patterns::{Canonicalize, DialectPatterns, Patterns};
pub use self::replacement::Replacement;
pub use self::rewriter::Rewriter;
pub use self::simplify::{Simplify, erase_unreachable_blocks, simplify_region};
pub use self::type_converter::TypeConverter;

/// Lists of ops start with room for a function of this size.
const TYPICAL_OPS: usize = 512;
