//! Affine maps.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::values::intern::{Interned, Summary, interner, leak};

/// An interned function from dimensions and symbols to a list of [`AffineExpr`]s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineMap(Interned<Contents<'static>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Contents<'a> {
    num_dims: u32,
    num_symbols: u32,
    results: &'a [AffineExpr],
}

interner!(static MAPS: Contents<'static>);

impl AffineMap {
    /// `(d0, ...)[s0, ...] -> (results)`
    pub fn new(num_dims: u32, num_symbols: u32, results: &[AffineExpr]) -> Self {
        let key = Contents { num_dims, num_symbols, results };
        let make = || (Contents { num_dims, num_symbols, results: leak(results) }, Summary::LEAF);
        Self(MAPS.intern(key, |stored| *stored == key, make))
    }

    /// `(d0, ...) -> (d0, ...)`
    pub fn identity(num_dims: u32) -> Self {
        Self::new(num_dims, 0, &(0..num_dims).map(AffineExpr::dim).collect::<Vec<_>>())
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, &[value.into()])
    }

    /// The number of dimensions.
    pub fn num_dims(self) -> u32 {
        self.0.num_dims
    }

    /// The number of symbols.
    pub fn num_symbols(self) -> u32 {
        self.0.num_symbols
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(self) -> usize {
        self.num_dims() as usize + self.num_symbols() as usize
    }

    /// The expressions.
    pub fn results(self) -> &'static [AffineExpr] {
        self.0.results
    }

    /// What keeps the text of the map from reading back, if anything does.
    pub(crate) fn fault(self) -> Option<&'static str> {
        let mut worklist = self.results().to_vec();
        let mut seen = FxHashSet::default();
        while let Some(expr) = worklist.pop() {
            match expr.kind() {
                AffineExprKind::Dim(at) if at >= self.num_dims() => return Some("a dimension is not declared"),
                AffineExprKind::Symbol(at) if at >= self.num_symbols() => return Some("a symbol is not declared"),
                AffineExprKind::Binary(op, lhs, rhs) if seen.insert(expr) => {
                    let needs_symbolic = op.is_division() || op == AffineOp::Mul && !lhs.is_symbolic_or_constant();
                    if needs_symbolic && !rhs.is_symbolic_or_constant() {
                        return Some("an expression is not affine");
                    }
                    worklist.extend([lhs, rhs]);
                }
                _ => {}
            }
        }
        None
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self) -> bool {
        self.results().iter().map(|result| result.as_dim()).eq((0..self.num_dims()).map(Some))
    }

    /// The dimension or symbol at `position`, where dimensions count first.
    pub fn input(self, position: usize) -> AffineExpr {
        let position = position as u32;
        position.checked_sub(self.num_dims()).map_or_else(|| AffineExpr::dim(position), AffineExpr::symbol)
    }

    /// The position of a dimension or a symbol, as [`input`](Self::input) counts.
    pub fn position_of(self, input: AffineExpr) -> Option<usize> {
        match input.kind() {
            AffineExprKind::Dim(position) => Some(position as usize),
            AffineExprKind::Symbol(position) => Some(self.num_dims() as usize + position as usize),
            _ => None,
        }
    }

    /// The map with the same inputs and other results.
    #[must_use]
    pub fn with_results(self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.num_dims(), self.num_symbols(), &results.into_iter().collect::<SmallVec<[_; 8]>>())
    }

    /// The results, with the expression at each position of `inputs` in place of that input.
    pub fn substitute(self, inputs: &[AffineExpr]) -> impl Iterator<Item = AffineExpr> {
        let mut replacement = move |part| inputs.get(self.position_of(part)?).copied();
        self.results().iter().map(move |result| result.replace(&mut replacement))
    }

    /// The map with each result [simplified](AffineExpr::simplified).
    #[must_use]
    pub fn simplified(self) -> Self {
        self.with_results(self.results().iter().map(|result| result.simplified()))
    }

    pub(crate) fn size(self) -> usize {
        self.num_inputs() + self.results().iter().map(|result| result.summary().size as usize).sum::<usize>()
    }
}
