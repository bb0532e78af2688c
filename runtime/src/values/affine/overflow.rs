//! Rebuilding expressions without making one [overflow](super#overflow) that did not.
//!
//! Reordering and multiplying out are always safe. The one rule that is not takes multiples of the divisor out of a
//! dividend, because the rest may not fit in 64 bits although the whole does.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{AffineExpr, AffineExprKind, AffineOp, Bounds};
use crate::stack;

impl AffineExpr {
    /// A range that holds the value, given the bounds of each dimension and symbol. It is `None` unless the value, and
    /// each sum and product on the way to it, is sure to fit in 64 bits. A dividend counts as fitting, since it must.
    ///
    /// ```
    /// use opdef::affine::{AffineExpr, Bounds};
    ///
    /// let i = AffineExpr::dim(0);
    /// assert_eq!((i % 8 * 4).range(&|_| Bounds::default()), Some(0..=28));
    /// assert_eq!((i * 4).range(&|_| Bounds::default()), None);
    /// ```
    pub fn range(self, input: &dyn Fn(Self) -> Bounds) -> Option<RangeInclusive<i64>> {
        match self.kind() {
            _ if self.is_huge() => None,
            AffineExprKind::Constant(value) => Some(value..=value),
            AffineExprKind::Dim(_) | AffineExprKind::Symbol(_) => {
                let Bounds { lower, upper } = input(self);
                Some(lower.unwrap_or(i64::MIN)..=upper.unwrap_or(i64::MAX))
            }
            AffineExprKind::Binary(AffineOp::Mod, _, modulus) => {
                Some(0..=modulus.as_constant().unwrap_or(i64::MAX).max(1) - 1)
            }
            AffineExprKind::Binary(op, lhs, rhs) if op.is_division() => {
                let dividend = stack::grow(|| lhs.range(input)).unwrap_or(i64::MIN..=i64::MAX);
                let divisor = rhs.as_constant().map_or(1..=i64::MAX, |divisor| divisor..=divisor);
                corners(op, dividend, divisor)
            }
            AffineExprKind::Binary(op, lhs, rhs) => stack::grow(|| corners(op, lhs.range(input)?, rhs.range(input)?)),
        }
    }

    /// Like [`binary`](Self::binary), but `None` if simplifying leaves a dividend that may overflow where `lhs` does
    /// not. `input` gives the bounds of each dimension and symbol.
    ///
    /// ```
    /// use opdef::affine::{AffineExpr, AffineOp, Bounds};
    ///
    /// let (i, j) = (AffineExpr::dim(0), AffineExpr::dim(1));
    /// let quarter = |sum| AffineExpr::checked_binary(AffineOp::FloorDiv, sum, 4.into(), &|_| Bounds::default());
    /// assert_eq!(quarter(i - 8), Some(i.floor_div(4) - 2));
    /// assert_eq!(quarter(i + j - 8), None);
    /// ```
    pub fn checked_binary(op: AffineOp, lhs: Self, rhs: Self, input: &dyn Fn(Self) -> Bounds) -> Option<Self> {
        let result = Self::binary(op, lhs, rhs);
        if !op.is_division() || lhs.is_huge() {
            return Some(result);
        }
        let is_safe = |whole: Self| {
            let old: FxHashSet<Self> = whole.dividends().chain(rhs.dividends()).chain([whole]).collect();
            Self::binary(op, whole, rhs).dividends().all(|new| old.contains(&new) || new.range(input).is_some())
        };
        // The text of a sum has no parentheses, so it is read back grouped from the left.
        let as_read = lhs.summands().into_iter().fold(Self::constant(0), |sum, term| sum + term);
        (is_safe(lhs) && (as_read == lhs || is_safe(as_read))).then_some(result)
    }

    /// Like [`replace`](Self::replace), but `None` where [`checked_binary`](Self::checked_binary) is. `input` gives the
    /// bounds of each dimension and symbol of the result.
    pub fn checked_replace(
        self,
        replacement: &mut impl FnMut(Self) -> Option<Self>,
        input: &dyn Fn(Self) -> Bounds,
    ) -> Option<Self> {
        if let Some(new) = replacement(self) {
            return Some(new);
        }
        let AffineExprKind::Binary(op, lhs, rhs) = self.kind() else { return Some(self) };
        let new_lhs = stack::grow(|| lhs.checked_replace(replacement, input))?;
        let new_rhs = stack::grow(|| rhs.checked_replace(replacement, input))?;
        if (new_lhs, new_rhs) == (lhs, rhs) {
            return Some(self);
        }
        Self::checked_binary(op, new_lhs, new_rhs, input)
    }

    fn dividends(self) -> impl Iterator<Item = Self> {
        self.walk().filter_map(|part| match part.kind() {
            AffineExprKind::Binary(op, dividend, _) if op.is_division() => Some(dividend),
            _ => None,
        })
    }
}

/// The range of `lhs op rhs`, for an operator that is monotonic in each operand.
fn corners(op: AffineOp, lhs: RangeInclusive<i64>, rhs: RangeInclusive<i64>) -> Option<RangeInclusive<i64>> {
    let (a, b) = lhs.into_inner();
    let (c, d) = rhs.into_inner();
    let mut values = [op.apply(a, c)?, op.apply(a, d)?, op.apply(b, c)?, op.apply(b, d)?];
    values.sort_unstable();
    Some(values[0]..=values[3])
}
