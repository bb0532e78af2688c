//! Simplifications that follow from the bounds and steps of the loops whose induction variables a map takes.

use std::cmp::Ordering;

use num_integer::gcd;
use opdef::affine::{AffineExpr, AffineExprKind, AffineOp, Bounds};
use opdef::prelude::*;

use super::ValueMap;
use crate::ForOp;

/// Which of the results of a map counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extremum {
    Min,
    Max,
}

impl Extremum {
    pub(crate) fn of(self, values: impl IntoIterator<Item = i64>) -> Option<i64> {
        if self == Self::Min { values.into_iter().min() } else { values.into_iter().max() }
    }
}

impl ValueMap {
    /// Drops the divisions and remainders that make no difference within the loops' ranges.
    pub(crate) fn narrowed(&self, ir: &Ir) -> Self {
        let ranges = Ranges { ir, applied: self };
        self.with_results(
            self.map.results().iter().map(|&expr| if expr.is_huge() { expr } else { ranges.narrow(expr) }),
        )
    }

    /// Drops the results that can never be the `extremum`, and makes constants of those that have one value.
    pub(crate) fn without_losers(&self, ir: &Ir, extremum: Extremum) -> Self {
        let (ranges, results) = (Ranges { ir, applied: self }, self.map.results());
        let bounds: Vec<Bounds> = results.iter().map(|&result| ranges.bounds(result)).collect();
        let loses_to = |own: usize, other: usize| {
            let (low, high) = if extremum == Extremum::Max { (own, other) } else { (other, own) };
            match bounds[low].upper.zip(bounds[high].lower).map(|(low, high)| low.cmp(&high)) {
                Some(Ordering::Less) => true,
                // Of two equal constants the first stays.
                Some(Ordering::Equal) => other < own || bounds[own] != bounds[other],
                _ => false,
            }
        };
        let kept =
            (0..results.len()).filter(|&own| (0..results.len()).all(|other| other == own || !loses_to(own, other)));
        let kept: Vec<_> =
            kept.map(|own| bounds[own].as_constant().map_or(results[own], AffineExpr::constant)).collect();
        // Within a loop that never runs, each result can lose to another.
        if kept.is_empty() { self.clone() } else { self.with_results(kept) }
    }
}

struct Ranges<'a> {
    ir: &'a Ir,
    applied: &'a ValueMap,
}

impl Ranges<'_> {
    fn loop_of(&self, input: AffineExpr) -> Option<ForOp> {
        ForOp::of_induction_variable(self.ir, self.applied.operand(input)?)
    }

    fn bounds(&self, expr: AffineExpr) -> Bounds {
        expr.bounds(&|input| self.loop_of(input).map(|op| induction_bounds(self.ir, op)).unwrap_or_default())
    }

    /// A number that divides every value of `expr`.
    fn divisor(&self, expr: AffineExpr) -> i64 {
        let Some(op) = self.loop_of(expr) else { return expr.largest_known_divisor() };
        let starts = op.lower_map(self.ir).results().iter();
        starts.fold(op.step(self.ir), |divisor, start| gcd(divisor, start.largest_known_divisor()))
    }

    /// Whether `expr` is a constant or an induction variable that stays in `0..limit`.
    fn is_below(&self, expr: AffineExpr, limit: i64) -> bool {
        match self.loop_of(expr).map(|op| op.constant_bounds(self.ir)) {
            Some([Some(lower), Some(upper)]) => lower >= 0 && upper <= limit,
            _ => expr.as_constant().is_some_and(|value| (0..limit).contains(&value)),
        }
    }

    fn narrow(&self, expr: AffineExpr) -> AffineExpr {
        let AffineExprKind::Binary(op, lhs, rhs) = expr.kind() else { return expr };
        let expr = AffineExpr::binary(op, self.narrow(lhs), self.narrow(rhs));
        match expr.kind() {
            AffineExprKind::Binary(
                op @ (AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod),
                dividend,
                divisor,
            ) => divisor
                .as_constant()
                .filter(|&by| by > 0)
                .and_then(|by| self.narrow_division(op, dividend, by))
                .unwrap_or(expr),
            _ => expr,
        }
    }

    fn narrow_division(&self, op: AffineOp, dividend: AffineExpr, by: i64) -> Option<AffineExpr> {
        if let Bounds { lower: Some(lower), upper: Some(upper) } = self.bounds(dividend) {
            match op {
                AffineOp::Mod if (0..by).contains(&lower) && upper < by => return Some(dividend),
                AffineOp::Mod => {}
                _ if op.apply(lower, by) == op.apply(upper, by) => return op.apply(lower, by).map(Into::into),
                _ => {}
            }
        }
        // A tile and a position within it.
        let orders = dividend.operands_of(AffineOp::Add).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut splits = orders.map(|(tile, inside)| (tile, inside, self.divisor(tile)));
        match (op, splits.find(|&(_, inside, size)| self.is_below(inside, size))) {
            (AffineOp::FloorDiv, Some((tile, _, size))) => (by.checked_rem(size)? == 0).then(|| tile.floor_div(by)),
            (AffineOp::Mod, Some((_, inside, size))) => (size % by == 0).then(|| inside % by),
            (AffineOp::FloorDiv, None) => self.is_below(dividend, by).then(|| 0.into()),
            (AffineOp::Mod, None) => (self.divisor(dividend) % by == 0).then(|| 0.into()),
            _ => None,
        }
    }
}

/// The first and the last value of the induction variable. They mean nothing for a loop that never runs.
fn induction_bounds(ir: &Ir, op: ForOp) -> Bounds {
    let [lower, end] = op.constant_bounds(ir);
    let last = end.and_then(|end| end.checked_sub(1));
    let skipped = lower.and_then(|lower| last?.checked_sub(lower)?.checked_rem(op.step(ir)));
    Bounds { lower, upper: last.and_then(|last| last.checked_sub(skipped.unwrap_or(0))) }
}
