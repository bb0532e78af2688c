//! Lattices, and the rules that make every analysis end.
//!
//! A fact only ever rises, as each new one is joined with the old. Every cycle in the program has a back edge, so
//! widening there reaches a fixed point. A fact that still keeps rising ends the analysis with an error.

use std::any::type_name;

use opdef::{Diagnostic, Location};

/// How many times a fact may rise in a cycle before it is widened. Some delay keeps short cycles precise.
const WIDENING_DELAY: u32 = 3;

/// What an analysis knows of a value or a program point: a join-semilattice.
///
/// It needs no bottom element. The solver keeps track of what nothing has reached yet.
pub trait Lattice: Clone + PartialEq {
    /// How many times one fact may rise before the solver reports that the analysis does not settle.
    const MAX_CHANGES: u32 = 10_000;

    /// The most precise fact that holds wherever either of the two does.
    #[must_use]
    fn join(&self, other: &Self) -> Self;

    /// Jumps ahead of a fact that keeps rising from `self` to `next`, to one that is at least `next`.
    ///
    /// A lattice with long chains needs this, to reach its top in a few steps. The default does not jump.
    #[must_use]
    fn widen(&self, next: Self) -> Self {
        next
    }
}

/// `None` is the top.
impl<F: Lattice> Lattice for Option<F> {
    const MAX_CHANGES: u32 = F::MAX_CHANGES;

    fn join(&self, other: &Self) -> Self {
        Some(self.as_ref()?.join(other.as_ref()?))
    }

    fn widen(&self, next: Self) -> Self {
        Some(self.as_ref()?.widen(next?))
    }
}

/// The way by which a new fact arrives.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Arrival {
    /// Along a forward edge. There may be any number of those, so their changes are not counted.
    Edge,
    /// From a transfer function.
    Transfer,
    /// Along a back edge.
    BackEdge,
    /// Along an edge that has raised the fact so often that it is widened at once.
    BusyEdge,
}

/// The fact of one value or program point.
#[derive(Clone, Debug)]
pub(crate) struct Cell<F> {
    pub(crate) fact: Option<F>,
    changes: u32,
}

impl<F: Lattice> Cell<F> {
    pub(crate) const EMPTY: Self = Self { fact: None, changes: 0 };

    /// Joins `new` into the fact, and tells whether that rose.
    pub(crate) fn raise(&mut self, new: F, arrival: Arrival) -> bool {
        let Some(old) = &self.fact else {
            self.fact = Some(new);
            return true;
        };
        let joined = old.join(&new);
        if joined == *old {
            return false;
        }
        let widens = arrival == Arrival::BusyEdge || arrival == Arrival::BackEdge && self.changes >= WIDENING_DELAY;
        self.fact = Some(if widens { old.widen(joined) } else { joined });
        if arrival != Arrival::Edge {
            self.changes = self.changes.saturating_add(1);
        }
        true
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.changes > F::MAX_CHANGES
    }
}

/// The error for a fact of the lattice `F` that is [past its limit](Cell::is_past_limit).
#[cold]
pub(crate) fn unsettled<F: Lattice>(location: Location) -> Diagnostic {
    let lattice = type_name::<F>();
    let limit = F::MAX_CHANGES;
    Diagnostic::error(
        location,
        format_args!("the lattice '{lattice}' did not settle: a fact here rose over {limit} times"),
    )
    .note(location, "implement `Lattice::widen`, or raise `Lattice::MAX_CHANGES` if the lattice is that high")
}
