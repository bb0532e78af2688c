//! Sums, differences and products of integers.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::rewrite::FoldResult;

use super::constants::{integers, result};
use super::{filled, operands_of, partner_in};
use crate::{AddIOp, AddUIExtendedOp, MulIOp, MulSIExtendedOp, MulUIExtendedOp, SubIOp, splat};

impl Fold for AddIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        if rhs.is_constant_int(ir, 0) {
            return Some(lhs.into());
        }
        // (a - b) + b, in either order.
        let restored = |difference, b| operands_of::<SubIOp>(ir, difference).filter(|[_, it]| *it == b).map(|[a, _]| a);
        let minuend = restored(lhs, rhs).or_else(|| restored(rhs, lhs));
        minuend.map(Folded::from).or_else(|| integers(ir, *self, |a, b| Some(a + b)))
    }
}

impl Fold for SubIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        if lhs == rhs
            && let Some(zero) = filled(ir, lhs, 0)
        {
            return Some(zero);
        }
        if rhs.is_constant_int(ir, 0) {
            return Some(lhs.into());
        }
        partner_in::<AddIOp>(ir, lhs, rhs).map(Folded::from).or_else(|| integers(ir, *self, |a, b| Some(a - b)))
    }
}

impl Fold for MulIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        match self.rhs(ir).constant_int(ir).and_then(ApInt::to_u64) {
            Some(0) => Some(self.rhs(ir).into()),
            Some(1) => Some(self.lhs(ir).into()),
            _ => integers(ir, *self, |a, b| Some(a * b)),
        }
    }
}

impl Fold for AddUIExtendedOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if self.rhs(ir).is_constant_int(ir, 0) {
            return Some(Folded::each([FoldResult::from(self.lhs(ir)), splat(self.overflow_type(ir), 0)?.into()]));
        }
        let sum = result(ir, *self, 0, |[a, b]: [ApInt; 2]| Some(&a + &b))?;
        let carry =
            result(ir, *self, 1, |[a, b]: [ApInt; 2]| Some(ApInt::from_bool((&a + &b).cmp_unsigned(&a).is_lt())))?;
        Some(Folded::each([sum, carry]))
    }
}

impl Fold for MulSIExtendedOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        full_product(ir, *self, self.rhs(ir), ApInt::sext)
    }
}

impl Fold for MulUIExtendedOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if self.rhs(ir).is_constant_int(ir, 1) {
            return Some(Folded::each([FoldResult::from(self.lhs(ir)), splat(self.high_type(ir), 0)?.into()]));
        }
        full_product(ir, *self, self.rhs(ir), ApInt::zext)
    }
}

fn full_product(ir: &Ir, op: Op, rhs: Value, extend: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    if rhs.is_constant_int(ir, 0) {
        return Some(Folded::each([rhs.constant(ir)?; 2]));
    }
    let low = result(ir, op, 0, |[a, b]: [ApInt; 2]| Some(&a * &b))?;
    let high = result(ir, op, 1, |[a, b]: [ApInt; 2]| {
        let width = a.width();
        Some((&extend(&a, 2 * width) * &extend(&b, 2 * width)).shift_right_signed(width).trunc(width))
    })?;
    Some(Folded::each([low, high]))
}
