//! Which values matter to what a program does.

use opdef::prelude::*;

use crate::{Backward, Known, Lattice};

/// Whether a value may have a part in an effect, in the choice of a branch, or in a result that unknown code gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Live(pub bool);

impl Lattice for Live {
    fn join(&self, other: &Self) -> Self {
        Self(self.0 || other.0)
    }
}

/// Finds the [`Live`] values. One that only feeds itself around a loop or a recursion is dead.
#[derive(Clone, Copy, Debug)]
pub struct Liveness;

impl Backward for Liveness {
    type Fact = Live;

    fn transfer(&self, ir: &Ir, op: Op, known: &mut Known<'_, Live>, needs: &mut [Live]) {
        needs.fill(Live(!op.is_dead_if_unused(ir) || op.results(ir).iter().any(|&result| known.get(result).0)));
    }
}
