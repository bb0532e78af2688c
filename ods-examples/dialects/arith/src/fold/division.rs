//! Quotients and remainders. What would trap is not folded.

use opdef::num::ApInt;
use opdef::prelude::*;

use super::constants::integers;
use super::{filled, partner_in};
use crate::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, MulIOp, Overflow, RemSIOp, RemUIOp};

/// Folds a division by one, or of two constants.
fn quotient(ir: &Ir, op: Op, divide: impl Fn(&ApInt, &ApInt) -> Option<ApInt> + Sync) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if rhs.is_constant_int(ir, 1) { Some(lhs.into()) } else { integers(ir, op, divide) }
}

/// Folds the remainder of a division by one, or of two constants.
fn remainder(ir: &Ir, op: Op, divide: fn(&ApInt, &ApInt) -> Option<(ApInt, ApInt)>) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if rhs.is_constant_int(ir, 1) { filled(ir, lhs, 0) } else { integers(ir, op, |a, b| Some(divide(a, b)?.1)) }
}

/// The `a` of `(a * b) / b`, if the product makes the `promise` not to wrap.
fn factor(ir: &Ir, product: Value, divisor: Value, promise: Overflow) -> Option<Folded> {
    let is_exact = product.defined_by::<MulIOp>(ir)?.overflow(ir).contains(promise);
    let other = partner_in::<MulIOp>(ir, product, divisor)?;
    (is_exact && !divisor.is_constant_int(ir, 1)).then(|| other.into())
}

/// The signed quotient and remainder, unless the division traps.
fn checked_signed(a: &ApInt, b: &ApInt) -> Option<(ApInt, ApInt)> {
    a.div_rem_signed(b).filter(|_| !(b.is_all_ones() && a.is_signed_min()))
}

fn plus(value: &ApInt, step: i64) -> ApInt {
    value + &ApInt::from_i64(value.width(), step)
}

impl Fold for DivUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        factor(ir, self.lhs(ir), self.rhs(ir), Overflow::Nuw)
            .or_else(|| quotient(ir, *self, |a, b| Some(a.div_rem_unsigned(b)?.0)))
    }
}

impl Fold for DivSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        factor(ir, self.lhs(ir), self.rhs(ir), Overflow::Nsw)
            .or_else(|| quotient(ir, *self, |a, b| Some(checked_signed(a, b)?.0)))
    }
}

impl Fold for CeilDivUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        quotient(ir, *self, |a, b| {
            a.div_rem_unsigned(b).map(|(quotient, rest)| plus(&quotient, (!rest.is_zero()).into()))
        })
    }
}

impl Fold for CeilDivSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        quotient(ir, *self, |a, b| {
            // MLIR divides magnitudes here, so it leaves the least value alone.
            let has_magnitudes = a.is_zero() || !(a.is_signed_min() || b.is_signed_min());
            let (quotient, rest) = a.div_rem_signed(b).filter(|_| has_magnitudes)?;
            Some(plus(&quotient, (!rest.is_zero() && a.is_negative() == b.is_negative()).into()))
        })
    }
}

impl Fold for FloorDivSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        quotient(ir, *self, |a, b| {
            let (quotient, rest) = checked_signed(a, b)?;
            Some(plus(&quotient, -i64::from(!rest.is_zero() && a.is_negative() != b.is_negative())))
        })
    }
}

impl Fold for RemUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        remainder(ir, *self, ApInt::div_rem_unsigned)
    }
}

impl Fold for RemSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        remainder(ir, *self, ApInt::div_rem_signed)
    }
}
