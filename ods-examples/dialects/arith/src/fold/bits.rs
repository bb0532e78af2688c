//! Bitwise logic, shifts, and the least and greatest of two integers.

use std::cmp::Ordering;

use opdef::num::ApInt;
use opdef::prelude::*;

use super::constants::{elementwise, integers};
use super::{filled, operands_of, partner_in};
use crate::{AndIOp, MaxSIOp, MaxUIOp, MinSIOp, MinUIOp, OrIOp, ShLIOp, ShRSIOp, ShRUIOp, XOrIOp};

/// If one operand is the other with every bit flipped, the constant with all bits set that flips them.
fn complementary(ir: &Ir, lhs: Value, rhs: Value) -> Option<Value> {
    let flips = |flipped, original| {
        let [operand, mask] = operands_of::<XOrIOp>(ir, flipped)?;
        (operand == original && mask.is_constant_int(ir, -1)).then_some(mask)
    };
    flips(rhs, lhs).or_else(|| flips(lhs, rhs))
}

impl Fold for AndIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        let absorbs = |outer, inner| partner_in::<Self>(ir, outer, inner).is_some();
        if rhs.is_constant_int(ir, 0) {
            Some(rhs.into())
        } else if rhs.is_constant_int(ir, -1) || absorbs(lhs, rhs) {
            Some(lhs.into())
        } else if complementary(ir, lhs, rhs).is_some() {
            filled(ir, lhs, 0)
        } else if absorbs(rhs, lhs) {
            Some(rhs.into())
        } else {
            integers(ir, *self, |a, b| Some(a & b))
        }
    }
}

impl Fold for OrIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        match rhs.constant_i64(ir) {
            Some(0) => Some(lhs.into()),
            Some(-1) => rhs.constant(ir).map(Folded::from),
            _ => complementary(ir, lhs, rhs).map(Folded::from).or_else(|| integers(ir, *self, |a, b| Some(a | b))),
        }
    }
}

impl Fold for XOrIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        if rhs.is_constant_int(ir, 0) {
            return Some(lhs.into());
        }
        if lhs == rhs {
            return filled(ir, lhs, 0);
        }
        let uncancelled = partner_in::<Self>(ir, lhs, rhs).or_else(|| partner_in::<Self>(ir, rhs, lhs));
        uncancelled.map(Folded::from).or_else(|| integers(ir, *self, |a, b| Some(a ^ b)))
    }
}

/// Folds a shift by zero, or of a constant by less than its width. As in MLIR, a shift of poison stays.
fn shifted(ir: &Ir, op: Op, shift: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if rhs.is_constant_int(ir, 0) {
        return Some(lhs.into());
    }
    let within_width = |[a, b]: [ApInt; 2]| {
        let bits = u32::try_from(b.to_u64()?).ok()?;
        (bits < a.width()).then(|| shift(&a, bits))
    };
    elementwise(ir, [lhs, rhs], *op.results(ir).first()?, within_width).map(Folded::from)
}

impl Fold for ShLIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        shifted(ir, *self, ApInt::shift_left)
    }
}

impl Fold for ShRUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        shifted(ir, *self, ApInt::shift_right_unsigned)
    }
}

impl Fold for ShRSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        shifted(ir, *self, ApInt::shift_right_signed)
    }
}

/// A way to order integers.
struct Reading {
    compare: fn(&ApInt, &ApInt) -> Ordering,
    is_least: fn(&ApInt) -> bool,
    is_greatest: fn(&ApInt) -> bool,
}

const SIGNED: Reading =
    Reading { compare: ApInt::cmp_signed, is_least: ApInt::is_signed_min, is_greatest: ApInt::is_signed_max };
const UNSIGNED: Reading =
    Reading { compare: ApInt::cmp_unsigned, is_least: ApInt::is_zero, is_greatest: ApInt::is_all_ones };

impl Reading {
    /// Folds an op that picks the operand that is `wanted`, compared with the other.
    fn extreme(&self, ir: &Ir, op: Op, wanted: Ordering) -> Option<Folded> {
        let &[lhs, rhs] = op.operands(ir) else { return None };
        let (always_wins, never_wins) =
            if wanted.is_gt() { (self.is_greatest, self.is_least) } else { (self.is_least, self.is_greatest) };
        if lhs == rhs || rhs.constant_int(ir).is_some_and(always_wins) {
            Some(rhs.into())
        } else if rhs.constant_int(ir).is_some_and(never_wins) {
            Some(lhs.into())
        } else {
            integers(ir, op, |a, b| Some(if (self.compare)(a, b) == wanted { a } else { b }.clone()))
        }
    }
}

impl Fold for MaxSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        SIGNED.extreme(ir, *self, Ordering::Greater)
    }
}

impl Fold for MaxUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        UNSIGNED.extreme(ir, *self, Ordering::Greater)
    }
}

impl Fold for MinSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        SIGNED.extreme(ir, *self, Ordering::Less)
    }
}

impl Fold for MinUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        UNSIGNED.extreme(ir, *self, Ordering::Less)
    }
}
