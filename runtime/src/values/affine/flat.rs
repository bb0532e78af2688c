//! Expressions as weighted sums, in which like terms meet.
//!
//! A sum maps each term to a weight that is never zero, so equal sums have one form. A part that is not linear becomes
//! a local term, and equal parts share one.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use num_integer::gcd;

use super::{AffineExpr, AffineExprKind, AffineOp, Bounds};
use crate::stack;

/// What a sum has a weight for. Terms are written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient or a product of unknowns, by its position in the [`Flattener`].
    Local(usize),
    One,
}

/// The weights that are not zero.
pub(super) type Sum = BTreeMap<Term, i64>;

/// Turns expressions into sums and back.
pub(super) struct Flattener<'a> {
    locals: Vec<AffineExpr>,
    /// Gives the bounds of each dimension and symbol.
    input: &'a dyn Fn(AffineExpr) -> Bounds,
}

impl Default for Flattener<'_> {
    fn default() -> Self {
        Self::new(&|_| Bounds::default())
    }
}

impl<'a> Flattener<'a> {
    pub(super) fn new(input: &'a dyn Fn(AffineExpr) -> Bounds) -> Self {
        Self { locals: Vec::new(), input }
    }

    /// Fails if a weight overflows or a new dividend may, and on a constant divisor that is not positive.
    pub(super) fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        let (op, lhs, rhs) = match expr.kind() {
            AffineExprKind::Dim(position) => return Some([(Term::Dim(position), 1)].into()),
            AffineExprKind::Symbol(position) => return Some([(Term::Symbol(position), 1)].into()),
            AffineExprKind::Constant(value) => return add_scaled(Sum::new(), [(Term::One, 1)].into(), value),
            AffineExprKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let left = stack::grow(|| self.flatten(lhs))?;
        let right = stack::grow(|| self.flatten(rhs))?;
        match (op, rhs.as_constant()) {
            (AffineOp::Add, _) => add_scaled(left, right, 1),
            (AffineOp::Mul, Some(factor)) => add_scaled(Sum::new(), left, factor),
            (_, None) => match AffineExpr::checked_binary(op, self.expr(&left), self.expr(&right), self.input)? {
                // The right side may have turned out to be a constant.
                linear if linear.is_pure_affine() && !linear.is_huge() => self.flatten(linear),
                other => self.local(other),
            },
            (_, Some(..=0)) => None,
            (AffineOp::Mod, Some(divisor)) => {
                let quotient = self.quotient(AffineOp::FloorDiv, left.clone(), divisor)?;
                add_scaled(left, quotient, -divisor)
            }
            (_, Some(divisor)) => self.quotient(op, left, divisor),
        }
    }

    fn quotient(&mut self, op: AffineOp, mut dividend: Sum, divisor: i64) -> Option<Sum> {
        let common = dividend.values().try_fold(divisor, |common, weight| Some(gcd(common, weight.checked_abs()?)))?;
        dividend.values_mut().for_each(|weight| *weight /= common);
        if common == divisor {
            return Some(dividend);
        }
        self.local(AffineExpr::checked_binary(op, self.expr(&dividend), (divisor / common).into(), self.input)?)
    }

    fn local(&mut self, expr: AffineExpr) -> Option<Sum> {
        let position = self.locals.iter().position(|&local| local == expr).unwrap_or(self.locals.len());
        if position == self.locals.len() {
            if expr.is_huge() {
                return None;
            }
            self.locals.push(expr);
        }
        Some([(Term::Local(position), 1)].into())
    }

    pub(super) fn term(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(position) => AffineExpr::dim(position),
            Term::Symbol(position) => AffineExpr::symbol(position),
            Term::Local(position) => self.locals[position],
            Term::One => 1.into(),
        }
    }

    pub(super) fn expr<'t>(&self, terms: impl IntoIterator<Item = (&'t Term, &'t i64)>) -> AffineExpr {
        terms.into_iter().fold(0.into(), |sum, (&term, &weight)| sum + self.term(term) * weight)
    }
}

/// `sum + more * factor`
fn add_scaled(mut sum: Sum, more: Sum, factor: i64) -> Option<Sum> {
    for (term, weight) in more {
        let old = sum.remove(&term).unwrap_or(0);
        let new = old.checked_add(weight.checked_mul(factor)?)?;
        if new != 0 {
            sum.insert(term, new);
        }
    }
    Some(sum)
}

impl AffineExpr {
    /// The sum, if it needs no terms but the inputs and a constant.
    pub(super) fn linear_sum(self) -> Option<Sum> {
        if self.is_huge() {
            return None;
        }
        let mut flattener = Flattener::default();
        let sum = flattener.flatten(self)?;
        flattener.locals.is_empty().then_some(sum)
    }

    /// Sorts expressions by their weights for `d0`, `d1`, ..., `s0`, ... and last by their constants. If one is not
    /// such a weighted sum, all stay where they are.
    pub fn sort_linear(exprs: &mut [Self]) {
        let sums = exprs.iter().map(|&expr| Some((expr.linear_sum().filter(|_| expr.is_pure_affine())?, expr)));
        let Some(mut sums) = sums.collect::<Option<Vec<_>>>() else { return };
        sums.sort_by(|(a, _), (b, _)| {
            let terms: BTreeSet<&Term> = a.keys().chain(b.keys()).collect();
            let mut orders = terms.into_iter().map(|term| a.get(term).unwrap_or(&0).cmp(b.get(term).unwrap_or(&0)));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        for (place, (_, expr)) in exprs.iter_mut().zip(sums) {
            *place = expr;
        }
    }
}
