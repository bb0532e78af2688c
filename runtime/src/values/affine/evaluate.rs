//! The value of an expression, or its range, from those of its inputs.

use super::flat::{Flattener, Term};
use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::stack;

/// The least and the greatest value that something can have, as far as they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// No value is smaller.
    pub lower: Option<i64>,
    /// No value is greater.
    pub upper: Option<i64>,
}

impl Bounds {
    /// The only value, if the bounds meet.
    pub fn as_constant(self) -> Option<i64> {
        if self.lower == self.upper { self.lower } else { None }
    }

    fn map(self, f: impl Fn(i64) -> Option<i64>) -> Self {
        Self { lower: self.lower.and_then(&f), upper: self.upper.and_then(&f) }
    }
}

impl AffineExpr {
    /// The value, given that of each dimension and symbol. It is `None` if `input` does not know one, or if an
    /// [operator](AffineOp::apply) has no result.
    pub fn evaluate(self, input: &impl Fn(Self) -> Option<i64>) -> Option<i64> {
        match self.kind() {
            AffineExprKind::Constant(value) => Some(value),
            AffineExprKind::Binary(op, lhs, rhs) => {
                stack::grow(|| op.apply(lhs.evaluate(input)?, rhs.evaluate(input)?))
            }
            _ => input(self),
        }
    }

    /// The bounds of the value, given those of each dimension and symbol.
    ///
    /// ```
    /// use opdef::affine::{AffineExpr, Bounds};
    ///
    /// let bounds = AffineExpr::dim(0).floor_div(4).bounds(&|_| Bounds { lower: Some(8), upper: Some(11) });
    /// assert_eq!(bounds.as_constant(), Some(2));
    /// ```
    pub fn bounds(self, input: &impl Fn(Self) -> Bounds) -> Bounds {
        match self.kind() {
            _ if self.is_huge() => Bounds::default(),
            AffineExprKind::Binary(op @ (AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod), lhs, rhs) => {
                let Some(divisor @ 1..) = rhs.as_constant() else { return Bounds::default() };
                let dividend = stack::grow(|| lhs.bounds(input));
                let through = |op: AffineOp| dividend.map(|bound| op.apply(bound, divisor));
                if op == AffineOp::Mod && through(AffineOp::FloorDiv).as_constant().is_none() {
                    return Bounds { lower: Some(0), upper: Some(divisor - 1) };
                }
                through(op)
            }
            _ => self.linear_bounds(input).unwrap_or_default(),
        }
    }

    fn linear_bounds(self, input: &impl Fn(Self) -> Bounds) -> Option<Bounds> {
        let mut total = Bounds { lower: Some(0), upper: Some(0) };
        for (term, weight) in self.linear_sum()? {
            let Bounds { lower, upper } = match term {
                Term::One => Bounds { lower: Some(1), upper: Some(1) },
                _ => input(Flattener::default().term(term)),
            };
            let (lower, upper) = if weight < 0 { (upper, lower) } else { (lower, upper) };
            let add = |total: Option<i64>, bound: Option<i64>| total?.checked_add(bound?.checked_mul(weight)?);
            total = Bounds { lower: add(total.lower, lower), upper: add(total.upper, upper) };
        }
        Some(total)
    }
}
