//! The simplest form of an expression, which is the one that MLIR arrives at.

use super::flat::{Flattener, Sum, Term};
use super::{AffineExpr, AffineExprKind, AffineOp, Bounds};
use crate::stack;

impl AffineExpr {
    /// An equal expression in which like terms are collected and common factors are cancelled.
    ///
    /// ```
    /// use opdef::affine::AffineExpr;
    ///
    /// let (i, j) = (AffineExpr::dim(0), AffineExpr::dim(1));
    /// assert_eq!(((i + j) * 4 - j * 2).ceil_div(2).simplified(), i * 2 + j);
    /// ```
    #[must_use]
    pub fn simplified(self) -> Self {
        self.simplified_within(&|_| Bounds::default())
    }

    /// Like [`simplified`](Self::simplified), and also takes the steps that cannot [overflow](super#overflow) given the
    /// bounds of each dimension and symbol.
    #[must_use]
    pub fn simplified_within(self, input: &dyn Fn(Self) -> Bounds) -> Self {
        if self.is_huge() || !matches!(self.kind(), AffineExprKind::Binary(..)) {
            return self;
        }
        let expr = if self.is_pure_affine() { self } else { cancel_symbols(self, input).unwrap_or(self) };
        let mut flattener = Flattener::new(input);
        let Some(sum) = flattener.flatten(expr) else { return expr };
        let simpler = match flattener.expr(&sum) {
            plain if plain == expr || expr.is_pure_affine() => plain,
            _ => grouped_by_position(&flattener, &sum),
        };
        if simpler.is_huge() { self } else { simpler }
    }
}

/// A semi-affine sum, with the terms that start with `d0` or `s0` first, then those with `d1` or `s1`, and so on.
fn grouped_by_position(flattener: &Flattener, sum: &Sum) -> AffineExpr {
    use AffineExprKind::{Binary, Constant, Dim, Symbol};

    let mut terms: Vec<_> = sum.iter().collect();
    terms.sort_by_key(|&(&term, _)| match (term, flattener.term(term).kind()) {
        (Term::Dim(position), _) => (position, 0, i64::MIN),
        (Term::Symbol(position), _) => (position, 2, 0),
        (Term::Local(local), Binary(_, lhs, rhs)) => match (lhs.kind(), rhs.kind()) {
            (Dim(position), Constant(_)) => (position, 0, -(local as i64)),
            (Dim(position), Symbol(symbol)) => (position, 1, symbol.into()),
            (Symbol(position), Symbol(_) | Constant(_)) => (position, 2, 0),
            _ => (u32::MAX, 0, 0),
        },
        _ => (u32::MAX, 0, 0),
    });
    flattener.expr(terms)
}

/// Carries out the divisions by a symbol that leave no remainder.
fn cancel_symbols(expr: AffineExpr, input: &dyn Fn(AffineExpr) -> Bounds) -> Option<AffineExpr> {
    let AffineExprKind::Binary(op, lhs, rhs) = expr.kind() else { return Some(expr) };
    let lhs = stack::grow(|| cancel_symbols(lhs, input))?;
    let rhs = stack::grow(|| cancel_symbols(rhs, input))?;
    let quotient = || divide(lhs, rhs, Some(op), input);
    let simpler = match op {
        AffineOp::Add | AffineOp::Mul => None,
        AffineOp::Mod => (is_rounded_to(lhs, rhs) || quotient().is_some()).then(|| 0.into()),
        _ => quotient(),
    };
    simpler.or_else(|| AffineExpr::checked_binary(op, lhs, rhs, input))
}

/// `expr / symbol`, if that is exact or may trade places with an inner division that has the same `rounding`.
fn divide(
    expr: AffineExpr,
    symbol: AffineExpr,
    rounding: Option<AffineOp>,
    input: &dyn Fn(AffineExpr) -> Bounds,
) -> Option<AffineExpr> {
    symbol.as_symbol()?;
    let exactly = |expr| stack::grow(|| divide(expr, symbol, None, input));
    let rounded = |expr| stack::grow(|| divide(expr, symbol, rounding, input));
    match expr.kind() {
        _ if expr == symbol => Some(1.into()),
        AffineExprKind::Constant(0) => Some(expr),
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => match exactly(lhs) {
            Some(lhs) => Some(lhs + rounded(rhs)?),
            None if rounding.is_some() => exactly(rhs).and_then(|rhs| Some(rounded(lhs)? + rhs)),
            None => None,
        },
        AffineExprKind::Binary(AffineOp::Mod, lhs, rhs) => {
            AffineExpr::checked_binary(AffineOp::Mod, exactly(lhs)?, exactly(rhs)?, input)
        }
        AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) => {
            exactly(lhs).map(|lhs| lhs * rhs).or_else(|| Some(lhs * exactly(rhs)?))
        }
        AffineExprKind::Binary(op, lhs, rhs) if Some(op) == rounding => {
            AffineExpr::checked_binary(op, rounded(lhs)?, rhs, input)
        }
        _ => None,
    }
}

/// Whether `expr` has the form `x - x mod step`.
fn is_rounded_to(expr: AffineExpr, step: AffineExpr) -> bool {
    expr.summands().into_iter().any(|term| {
        let Some((remainder, -1)) = term.split_constant(AffineOp::Mul) else { return false };
        remainder.operands_of(AffineOp::Mod).is_some_and(|(x, modulus)| {
            modulus == step && Flattener::default().flatten(expr + remainder - x).is_some_and(|sum| sum.is_empty())
        })
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::affine::AffineMap;

    fn exprs() -> impl Strategy<Value = AffineExpr> {
        use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
        let factor = prop_oneof![(1..9i64).prop_map(AffineExpr::constant), (0..2u32).prop_map(AffineExpr::symbol)];
        let leaf = prop_oneof![(0..2u32).prop_map(AffineExpr::dim), factor.clone()];
        leaf.prop_recursive(5, 24, 2, move |inner| {
            let ops = prop::sample::select(&[Add, Mul, Mul, Mod, FloorDiv, CeilDiv][..]);
            prop_oneof![
                (inner.clone(), inner.clone(), -3..4i64).prop_map(|(a, b, weight)| a + b * weight),
                (ops, inner, factor.clone()).prop_map(|(op, a, b)| AffineExpr::binary(op, a, b)),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn simplifying_keeps_the_value_and_bounds_hold(expr in exprs(), point in [-40..40i64, -40..40, 1..7, 1..7]) {
            let inputs = AffineMap::new(2, 2, &[]);
            let at = |input| Some(point[inputs.position_of(input)?]);
            let value = expr.evaluate(&at);
            prop_assert!(value.is_some());
            prop_assert_eq!(expr.simplified().evaluate(&at), value);

            let Bounds { lower, upper } = expr.bounds(&|input| Bounds { lower: at(input), upper: at(input).map(|x| x + 3) });
            prop_assert!(lower <= value && value <= upper.or(value));
        }
    }

    #[test]
    fn a_result_that_would_be_huge_is_not_made() {
        let nested = (0..100).fold(AffineExpr::dim(0), |expr, step| (expr % (101 + 2 * step)) * 3 + 1);
        assert_eq!(nested.simplified(), nested);
    }
}
