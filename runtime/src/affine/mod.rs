//! Affine expressions, maps and integer sets.

mod arithmetic;
mod evaluate;
mod expr;
mod flat;
mod map;
mod set;
mod simplify;

pub use self::evaluate::Bounds;
pub use self::expr::{AffineExpr, AffineExprKind, AffineOp};
pub use self::map::AffineMap;
pub use self::set::{AffineConstraint, IntegerSet};
