//! The verifier. It reports what MLIR's reports: the same first error, at the same place.
//!
//! Valid IR is read once. Where MLIR's order of checks would need a second pass, that pass runs only after the
//! first has seen something wrong.

mod counts;
mod elements;
mod fields;
mod invariants;
mod scope;
mod uses;

pub(crate) use counts::Count;
pub(crate) use invariants::Checks;

use crate::{Ir, Op, Result, Type};

impl Op {
    /// Checks this op and everything in it. Ops that are isolated from above are checked in parallel.
    ///
    /// # Errors
    ///
    /// The first fault. Where several isolated ops with one parent are invalid, the faults of the later ones
    /// [follow](crate::Diagnostic::followers) it, in order.
    pub fn verify(self, ir: &Ir) -> Result<()> {
        scope::verify(ir, self)
    }

    /// Checks this op and its symbol table, if it is one, and trusts the ops inside it.
    ///
    /// # Errors
    ///
    /// The first fault.
    pub fn verify_shallow(self, ir: &Ir) -> Result<()> {
        invariants::before_regions(ir, self)?;
        scope::verify_entries(ir, self)?;
        invariants::after_regions(ir, self)
    }
}

/// `'i32', 'f32'`
pub(crate) fn quoted(types: impl IntoIterator<Item = Type>) -> String {
    types.into_iter().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}
