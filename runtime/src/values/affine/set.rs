//! Integer sets.

use super::{AffineExpr, AffineMap};
use crate::values::intern::{Interned, Summary, interner, leak};

/// The points that satisfy a list of affine constraints, interned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntegerSet(Interned<Contents<'static>>);

/// `expr == 0` or `expr >= 0`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Contents<'a> {
    map: AffineMap,
    constraints: &'a [AffineConstraint],
}

interner!(static SETS: Contents<'static>);

impl IntegerSet {
    /// `(d0, ...)[s0, ...] : (constraints)`
    pub fn new(num_dims: u32, num_symbols: u32, constraints: &[AffineConstraint]) -> Self {
        let exprs: Vec<_> = constraints.iter().map(|constraint| constraint.expr).collect();
        let map = AffineMap::new(num_dims, num_symbols, &exprs);
        let key = Contents { map, constraints };
        let make = || (Contents { map, constraints: leak(constraints) }, Summary::LEAF);
        Self(SETS.intern(key, |stored| *stored == key, make))
    }

    /// The set with no points, written `1 == 0`.
    pub fn empty(num_dims: u32, num_symbols: u32) -> Self {
        Self::new(num_dims, num_symbols, &[AffineConstraint { expr: 1.into(), is_equality: true }])
    }

    /// The number of dimensions.
    pub fn num_dims(self) -> u32 {
        self.to_map().num_dims()
    }

    /// The number of symbols.
    pub fn num_symbols(self) -> u32 {
        self.to_map().num_symbols()
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(self) -> usize {
        self.to_map().num_inputs()
    }

    /// The constraints.
    pub fn constraints(self) -> &'static [AffineConstraint] {
        self.0.constraints
    }

    /// The map whose results are the constrained expressions.
    pub fn to_map(self) -> AffineMap {
        self.0.map
    }

    /// The same comparisons, of the results of `map`: the way back from [`to_map`](Self::to_map).
    #[must_use]
    pub fn with_map(self, map: AffineMap) -> Self {
        let constraints: Vec<_> = self
            .constraints()
            .iter()
            .zip(map.results())
            .map(|(&old, &expr)| AffineConstraint { expr, ..old })
            .collect();
        Self::new(map.num_dims(), map.num_symbols(), &constraints)
    }
}
