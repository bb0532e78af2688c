//! Sparse conditional constant propagation.

use opdef::pass::Statistic;
use opdef::prelude::*;

use super::substitute::substitute;
use crate::{Constant, Constants, Solver};

/// Replaces the values that are constant on every path that can be taken, through loops and calls too.
#[derive(Debug, Pass)]
#[pass(name = "sccp")]
pub struct Sccp {
    /// Values replaced by constants.
    replaced: Statistic,
}

impl Run for Sccp {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let facts = Solver::new(ir, root).forward(&Constants)?;
        let replaced = substitute(ir, root, &|_, value| match *facts.get(value)? {
            Constant::Known(constant, origin) => Some((constant, origin.dialect())),
            Constant::Varying => None,
        })?;
        self.replaced.add(replaced);
        Ok(())
    }
}
