//! Arithmetic on floats.

use opdef::num::ApFloat;
use opdef::prelude::*;

use super::constants::{floats, unary};
use crate::{AddFOp, DivFOp, FastMath, MaxNumFOp, MaximumFOp, MinNumFOp, MinimumFOp, MulFOp, NegFOp, RemFOp, SubFOp};

/// Folds an op whose right operand is `neutral`, or whose operands are constant.
fn arithmetic(ir: &Ir, op: Op, neutral: f64, compute: fn(ApFloat, ApFloat) -> ApFloat) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if rhs.is_constant_float(ir, neutral) { Some(lhs.into()) } else { floats(ir, op, compute) }
}

/// Folds an op that picks one operand, and never the right one if that `loses`.
fn extreme(ir: &Ir, op: Op, loses: fn(ApFloat) -> bool, pick: fn(ApFloat, ApFloat) -> ApFloat) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if lhs == rhs || rhs.constant_float(ir).is_some_and(loses) { Some(lhs.into()) } else { floats(ir, op, pick) }
}

impl Fold for NegFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        match self.operand(ir).defined_by::<Self>(ir) {
            Some(inner) => Some(inner.operand(ir).into()),
            None => unary(ir, *self, |a: ApFloat| (a.kind().has_zero() || a.is_nan()).then(|| -a)),
        }
    }
}

impl Fold for AddFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        arithmetic(ir, *self, -0.0, |a, b| a + b)
    }
}

impl Fold for SubFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        arithmetic(ir, *self, 0.0, |a, b| a - b)
    }
}

impl Fold for MulFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let is_by_zero = self.rhs(ir).constant_float(ir).is_some_and(ApFloat::is_zero);
        if is_by_zero && self.fastmath(ir).contains(FastMath::Nnan | FastMath::Nsz) {
            return Some(self.rhs(ir).into());
        }
        arithmetic(ir, *self, 1.0, |a, b| a * b)
    }
}

impl Fold for DivFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        arithmetic(ir, *self, 1.0, |a, b| a / b)
    }
}

impl Fold for RemFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        floats(ir, *self, |a, b| a % b)
    }
}

impl Fold for MaximumFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        extreme(ir, *self, |it| it.is_infinite() && it.is_negative(), ApFloat::maximum)
    }
}

impl Fold for MinimumFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        extreme(ir, *self, |it| it.is_infinite() && !it.is_negative(), ApFloat::minimum)
    }
}

impl Fold for MaxNumFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        extreme(ir, *self, ApFloat::is_nan, ApFloat::max_num)
    }
}

impl Fold for MinNumFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        extreme(ir, *self, ApFloat::is_nan, ApFloat::min_num)
    }
}
