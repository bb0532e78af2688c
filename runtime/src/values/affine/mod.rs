//! Affine expressions, maps and integer sets.
//!
//! # Overflow
//!
//! An expression computes with unbounded integers, so the order and grouping of its sums and products never matter.
//! Only its value, its dividends and its divisors must fit in 64 signed bits. If the value or a dividend does not, the
//! value is poison. A divisor that does not fit, or is not positive, is undefined behavior.
//!
//! Code that wraps on each `+` and `*` therefore computes every value that is defined.
//!
//! The operators and the parser simplify as MLIR's do: `(a + b - 8) floordiv 4` *is* `(a + b) floordiv 4 - 2`, whose
//! dividend is `a + b`. A rewrite of an existing expression must not change what has to fit, and so uses
//! [`AffineExpr::checked_binary`] and [`AffineExpr::checked_replace`].

mod arithmetic;
mod evaluate;
mod expr;
mod flat;
mod map;
mod overflow;
mod set;
mod simplify;

pub use self::evaluate::Bounds;
pub use self::expr::{AffineExpr, AffineExprKind, AffineOp};
pub use self::map::AffineMap;
pub use self::set::{AffineConstraint, IntegerSet};
