//! Affine maps.

use super::AffineExpr;
use crate::intern::{Interned, Summary, interner, leak};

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

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self) -> bool {
        self.results().iter().map(|result| result.as_dim()).eq((0..self.num_dims()).map(Some))
    }

    pub(crate) fn size(self) -> usize {
        self.num_inputs() + self.results().iter().map(|result| result.summary().size as usize).sum::<usize>()
    }
}
