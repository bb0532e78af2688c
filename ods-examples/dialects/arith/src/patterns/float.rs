//! Floats.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef::prelude::*;

use crate::elements::spans_integers;
use crate::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, ConstantOp, DivFOp, MulFOp, NegFOp, SIToFPOp, UIToFPOp};

pattern! {
    /// The signs of two negated factors cancel.
    pub(super) fn multiply_negations(ir) {
        MulFOp { lhs: NegFOp { operand: x }, rhs: NegFOp { operand: y }, fastmath } => MulFOp::build(x, y).fastmath(fastmath),
    }

    /// So do those of a dividend and a divisor.
    pub(super) fn divide_negations(ir) {
        DivFOp { lhs: NegFOp { operand: x }, rhs: NegFOp { operand: y }, fastmath } => DivFOp::build(x, y).fastmath(fastmath),
    }
}

/// Compares an integer itself with a constant, in place of the float that it is converted to.
pub(super) fn compare_as_integers(op: CmpFOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let bound = op.rhs(rewriter).constant_as::<FloatAttr>(rewriter)?.value();
    let (integer, is_signed) = match op.lhs(rewriter).defined_by::<SIToFPOp>(rewriter) {
        Some(conversion) => (conversion.input(rewriter), true),
        None => (op.lhs(rewriter).defined_by::<UIToFPOp>(rewriter)?.input(rewriter), false),
    };
    let ty = integer.ty(rewriter);
    match (Converted { width: ty.int_width()?, is_signed }).compare(op.predicate(rewriter), bound)? {
        Verdict::Known(answer) => rewriter.replace(op, ConstantOp::build(answer)),
        Verdict::Compare(predicate, bound) => {
            let bound = rewriter.create_value(ConstantOp::build(IntegerAttr::new(ty, bound)));
            rewriter.replace(op, CmpIOp::build(predicate, integer, bound))
        }
    }
}

/// An unknown integer that was converted to a float.
#[derive(Clone, Copy)]
struct Converted {
    width: u32,
    is_signed: bool,
}

enum Verdict {
    Known(bool),
    Compare(CmpIPredicate, ApInt),
}

impl Converted {
    fn compare(self, predicate: CmpFPredicate, bound: ApFloat) -> Option<Verdict> {
        if bound.is_nan() || !self.keeps_order(bound.kind()) || self.may_round_across(bound) {
            return None;
        }
        let holds = |order| predicate.accepts(Some(order));
        let as_float = |int: &ApInt| ApFloat::from_int(bound.kind(), int, self.is_signed);
        let (least, greatest) = match self.is_signed {
            true => (ApInt::signed_min(self.width), ApInt::signed_max(self.width)),
            false => (ApInt::zero(self.width), ApInt::all_ones(self.width)),
        };
        if as_float(&greatest).compare(bound) == Some(Less) {
            return Some(Verdict::Known(holds(Less)));
        }
        if as_float(&least).compare(bound) == Some(Greater) {
            return Some(Verdict::Known(holds(Greater)));
        }
        // An integer that equals the bound's whole part relates to the bound as that part does.
        let whole = bound.to_int(self.width, self.is_signed);
        let at_whole = whole.as_ref().and_then(|whole| as_float(whole).compare(bound)).unwrap_or(Equal);
        match [Less, at_whole, Greater].map(holds) {
            [below, at, above] if below == at && at == above => Some(Verdict::Known(at)),
            answers => Some(Verdict::Compare(self.predicate_with(answers)?, whole?)),
        }
    }

    /// The number of bits beside the sign.
    fn value_bits(self) -> i64 {
        i64::from(self.width) - i64::from(self.is_signed)
    }

    /// Whether the floats are in the order of the integers. Without infinities, what is out of range becomes a NaN
    /// or passes for a smaller number.
    fn keeps_order(self, format: FloatKind) -> bool {
        format.has_infinity() || spans_integers(format, self.value_bits())
    }

    /// Whether the conversion may round an integer to `bound`, or past it.
    fn may_round_across(self, bound: ApFloat) -> bool {
        let precision = bound.kind().precision();
        let value_bits = self.value_bits();
        self.width > precision
            && match bound.exponent() {
                Some(exponent) => (i64::from(precision)..=value_bits).contains(&exponent.into()),
                None => bound.is_infinite() && i64::from(bound.kind().max_exponent()) < value_bits,
            }
    }

    /// The predicate that gives these answers for an integer below, at and above the bound.
    fn predicate_with(self, answers: [bool; 3]) -> Option<CmpIPredicate> {
        use CmpIPredicate::*;
        const ORDERS: [Ordering; 3] = [Less, Equal, Greater];
        let candidates = if self.is_signed { [Eq, Ne, Slt, Sle, Sgt, Sge] } else { [Eq, Ne, Ult, Ule, Ugt, Uge] };
        candidates.into_iter().find(|predicate| ORDERS.map(|order| predicate.accepts(order)) == answers)
    }
}
