//! Simplifications that follow from the bounds and steps of the loops whose induction variables a map takes.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use num_integer::gcd;
use opdef::affine::{AffineExpr, AffineExprKind, AffineOp, Bounds};
use opdef::prelude::*;
use opdef::stack;

use super::{ValueMap, divisions};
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
    /// The bounds of the operand for a dimension or a symbol.
    pub(super) fn input_bounds(&self, ir: &Ir, input: AffineExpr) -> Bounds {
        self.operand(input).map(|value| known_bounds(ir, value)).unwrap_or_default()
    }

    /// The values that `expr` can take, if no step on the way to them can overflow.
    pub(crate) fn range(&self, ir: &Ir, expr: AffineExpr) -> Option<RangeInclusive<i64>> {
        expr.range(&|input| self.input_bounds(ir, input))
    }

    /// Whether a result or a dividend may not fit in an index.
    pub(crate) fn may_overflow(&self, ir: &Ir) -> bool {
        let dividends = divisions(self.map).map(|(_, dividend, _)| dividend);
        self.map.results().iter().copied().chain(dividends).any(|expr| self.range(ir, expr).is_none())
    }

    /// Drops the divisions and remainders that make no difference within the loops' ranges.
    pub(crate) fn narrowed(&self, ir: &Ir) -> Self {
        let ranges = Ranges { ir, applied: self };
        let narrow = |&expr: &AffineExpr| if expr.is_huge() { expr } else { ranges.narrow(expr).unwrap_or(expr) };
        self.with_results(self.map.results().iter().map(narrow))
    }

    /// Drops the results that can never be the `extremum`, and makes constants of those that have one value.
    pub(crate) fn without_losers(&self, ir: &Ir, extremum: Extremum) -> Self {
        let ranges = Ranges { ir, applied: self };
        let results = self.map.results();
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

    fn binary(&self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
        AffineExpr::checked_binary(op, lhs, rhs, &|input| self.applied.input_bounds(self.ir, input))
    }

    /// Fails if the narrower expression could overflow.
    fn narrow(&self, expr: AffineExpr) -> Option<AffineExpr> {
        let AffineExprKind::Binary(op, lhs, rhs) = expr.kind() else { return Some(expr) };
        let expr = stack::grow(|| self.binary(op, self.narrow(lhs)?, self.narrow(rhs)?))?;
        if let AffineExprKind::Binary(op, dividend, divisor) = expr.kind()
            && op.is_division()
            && let Some(by @ 1..) = divisor.as_constant()
        {
            return Some(self.narrow_division(op, dividend, by).unwrap_or(expr));
        }
        Some(expr)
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
            (AffineOp::FloorDiv, Some((tile, _, size))) if by.checked_rem(size) == Some(0) => {
                // The start of a tile can lie below the least index, unless that is the start of one too.
                let fits = i64::MIN % size == 0 || self.applied.range(self.ir, tile).is_some();
                self.binary(op, tile, by.into()).filter(|_| fits)
            }
            (AffineOp::Mod, Some((_, inside, size))) => (size % by == 0).then(|| inside % by),
            (AffineOp::FloorDiv, None) => self.is_below(dividend, by).then(|| 0.into()),
            (AffineOp::Mod, None) => (self.divisor(dividend) % by == 0).then(|| 0.into()),
            _ => None,
        }
    }
}

/// The bounds of a constant, or of the induction variable of any loop with constant bounds.
pub(super) fn known_bounds(ir: &Ir, value: Value) -> Bounds {
    if let Some(constant) = value.constant_i64(ir) {
        return Bounds { lower: Some(constant), upper: Some(constant) };
    }
    match ForOp::of_induction_variable(ir, value) {
        Some(op) => induction_bounds(ir, op),
        None => other_loop_bounds(ir, value).unwrap_or_default(),
    }
}

fn other_loop_bounds(ir: &Ir, value: Value) -> Option<Bounds> {
    let block = value.block(ir).filter(|_| value.defining_op(ir).is_none())?;
    let op = block.parent(ir)?.cast::<dyn LoopLike>(ir)?;
    let position = op.induction_variables(ir).iter().position(|&variable| variable == value)?;
    let bounds = *op.bounds(ir)?.get(position)?;
    // The loop may compare without a sign.
    let [lower, end] = [bounds.lower, bounds.upper].map(|bound| bound.constant(ir).filter(|&bound| bound >= 0));
    Some(Bounds { lower: Some(lower?), upper: Some(end? - 1) })
}

/// The first and the last value of the induction variable. They mean nothing for a loop that never runs.
fn induction_bounds(ir: &Ir, op: ForOp) -> Bounds {
    let [lower, end] = op.constant_bounds(ir);
    let last = end.and_then(|end| end.checked_sub(1));
    let skipped = lower.and_then(|lower| last?.checked_sub(lower)?.checked_rem(op.step(ir)));
    Bounds { lower, upper: last.and_then(|last| last.checked_sub(skipped.unwrap_or(0))) }
}
