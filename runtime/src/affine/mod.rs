//! Affine expressions, maps and integer sets.

mod arithmetic;
mod expr;
mod map;
mod set;

pub use self::expr::{AffineExpr, AffineExprKind, AffineOp};
pub use self::map::AffineMap;
pub use self::set::{AffineConstraint, IntegerSet};
