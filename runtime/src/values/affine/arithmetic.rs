//! Operators on affine expressions. They simplify exactly as far as MLIR's do, which shows in the text,
//! except that constants whose sum or product would wrap stay apart.

use std::ops::{Add, Mul, Neg, Rem, Sub};

use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::stack;

impl AffineExpr {
    /// `lhs op rhs`, with constants folded and moved to the right.
    ///
    /// ```
    /// use opdef::affine::AffineExpr;
    ///
    /// let (i, n) = (AffineExpr::dim(0), AffineExpr::symbol(0));
    /// assert_eq!((n + i * 4 + 2 - 3).to_string(), "d0 * 4 + s0 - 1");
    /// assert_eq!((i * 8 + 3) % 4, AffineExpr::constant(3));
    /// ```
    pub fn binary(op: AffineOp, lhs: Self, rhs: Self) -> Self {
        let simpler = stack::grow(|| match (lhs.as_constant(), rhs.as_constant(), op) {
            (Some(lhs), Some(rhs), _) => op.apply(lhs, rhs).map(Self::constant),
            (_, _, AffineOp::Add) => simplify_sum(lhs, rhs),
            (_, _, AffineOp::Mul) => simplify_product(lhs, rhs),
            (_, Some(divisor @ 1..), AffineOp::Mod) => simplify_remainder(lhs, divisor),
            (_, Some(0) | None, _) | (_, _, AffineOp::Mod) => None,
            (_, Some(divisor), _) => simplify_quotient(op, lhs, divisor),
        });
        simpler.unwrap_or_else(|| {
            let commutes = matches!(op, AffineOp::Add | AffineOp::Mul);
            let is_reversed = commutes && lhs.input_order().zip(rhs.input_order()).is_some_and(|(a, b)| a > b);
            let (lhs, rhs) = if is_reversed { (rhs, lhs) } else { (lhs, rhs) };
            Self::intern(AffineExprKind::Binary(op, lhs, rhs))
        })
    }

    /// `self floordiv divisor`
    #[must_use]
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::FloorDiv, self, divisor.into())
    }

    /// `self ceildiv divisor`
    #[must_use]
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::CeilDiv, self, divisor.into())
    }

    /// Dimensions come before symbols.
    fn input_order(self) -> Option<(bool, u32)> {
        self.as_dim().map(|position| (false, position)).or(self.as_symbol().map(|position| (true, position)))
    }

    fn is_known_multiple_of(self, factor: i64) -> bool {
        self.largest_known_divisor().checked_rem(factor) == Some(0)
    }
}

fn simplify_sum(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    if lhs.as_constant().is_some() || (lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant()) {
        return Some(rhs + lhs);
    }
    let lhs_with_offset = lhs.split_constant(AffineOp::Add);
    match (lhs_with_offset, rhs.as_constant()) {
        (_, Some(0)) => return Some(lhs),
        (Some((base, offset)), Some(more)) => return Some(base + offset.checked_add(more)?),
        _ => {}
    }
    let scaled = |term: AffineExpr| term.split_constant(AffineOp::Mul).unwrap_or((term, 1));
    let (lhs_base, lhs_factor) = scaled(lhs);
    let (rhs_base, rhs_factor) = scaled(rhs);
    if lhs_base == rhs_base {
        return Some(lhs_base * lhs_factor.checked_add(rhs_factor)?);
    }
    match lhs_with_offset {
        // A sum of two constants is one that overflows; its parts would trade places for ever.
        Some((base, offset)) if base.as_constant().is_none() => Some(base + rhs + offset),
        _ => find_remainder(lhs, rhs),
    }
}

/// Turns `e - (e floordiv q) * q` into `e mod q`, also at the end of a longer sum.
fn find_remainder(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = rhs.operands_of(AffineOp::Mul)?;
    if let (Some((quotient, multiplier)), Some(-1)) = (scaled.operands_of(AffineOp::Mul), factor.as_constant()) {
        return (quotient.operands_of(AffineOp::FloorDiv)? == (lhs, multiplier)).then(|| lhs % multiplier);
    }
    let (dividend, divisor) = scaled.operands_of(AffineOp::FloorDiv)?;
    if dividend == lhs && divisor.as_constant() > Some(0) && divisor == -factor {
        return Some(lhs % divisor);
    }
    let (rest, last) = lhs.operands_of(AffineOp::Add)?;
    Some(rest + stack::grow(|| simplify_sum(last, rhs))?)
}

fn simplify_product(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    if !rhs.is_symbolic_or_constant() || lhs.as_constant().is_some() {
        return lhs.is_symbolic_or_constant().then(|| rhs * lhs);
    }
    match (lhs.split_constant(AffineOp::Mul), rhs.as_constant()) {
        (_, Some(1)) => Some(lhs),
        (_, Some(0)) => Some(rhs),
        (Some((base, factor)), Some(more)) => Some(base * factor.checked_mul(more)?),
        (Some((base, factor)), None) if base.as_constant().is_none() => Some(base * rhs * factor),
        _ => None,
    }
}

fn simplify_quotient(op: AffineOp, dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(dividend);
    }
    if let Some((base, factor)) = dividend.split_constant(AffineOp::Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| base * (factor / divisor));
    }
    if op != AffineOp::FloorDiv {
        return None;
    }
    let (lhs, rhs) = dividend.operands_of(AffineOp::Add)?;
    if !lhs.is_known_multiple_of(divisor) && !rhs.is_known_multiple_of(divisor) {
        return None;
    }
    Some(lhs.floor_div(divisor) + rhs.floor_div(divisor))
}

fn simplify_remainder(dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    match dividend.kind() {
        _ if dividend.is_known_multiple_of(divisor) => Some(0.into()),
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) if lhs.is_known_multiple_of(divisor) => Some(rhs % divisor),
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) if rhs.is_known_multiple_of(divisor) => Some(lhs % divisor),
        _ => {
            let (inner, modulus) = dividend.split_constant(AffineOp::Mod)?;
            (modulus >= 1 && modulus % divisor == 0).then(|| inner % divisor)
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<T: Into<Self>> $trait<T> for AffineExpr {
            type Output = Self;

            fn $method(self, rhs: T) -> Self {
                Self::binary(AffineOp::$op, self, rhs.into())
            }
        }
    )*};
}

operators! {
    Add add Add,
    Mul mul Mul,
    Rem rem Mod,
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T: Into<Self>> Sub<T> for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: T) -> Self {
        self + -rhs.into()
    }
}
