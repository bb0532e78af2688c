//! Affine expressions, affine maps and integer sets.

mod expr;
mod map;
mod set;

pub(crate) use self::expr::{MlirAffineExpr, MlirAffineMap};
pub(crate) use self::set::MlirIntegerSet;

/// A position or a number of dimensions or symbols.
fn number(value: isize) -> u32 {
    value.try_into().unwrap_or_else(|_| misuse!("{value} is out of range for a dimension or a symbol"))
}
