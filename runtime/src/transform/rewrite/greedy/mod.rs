//! The greedy driver, which folds and applies patterns until it reaches a fixed point.
//!
//! This file has the options. The algorithm and its invariants are in `run.rs`.

mod constants;
mod run;
mod unreachable;
mod worklist;

use std::fmt;

use self::run::Run;
use super::{Patterns, Simplify};
use crate::ir::Change;
use crate::{Diagnostic, Ir, Op, Region, Result, Str};

/// Erases dead ops, folds, and applies [`Patterns`], until it reaches a fixed point.
///
/// It works in iterations. Each merges equal constants and moves them to the start of their function, visits every
/// op and whatever a change may have affected, and then simplifies the regions. Ops are visited in the order of
/// MLIR's driver, and the options have the same defaults.
///
/// Patterns that undo each other end the run with a [warning](Outcome::warning), after 20,000 changes plus 32 for
/// each op of the input.
pub struct Greedy<'a> {
    patterns: &'a Patterns,
    top_down: bool,
    simplify: Simplify,
    max_iterations: Option<usize>,
    max_rewrites: Option<usize>,
    strictness: Strictness,
    fold: bool,
    merge_constants: bool,
    listener: Option<Box<Listener<'a>>>,
}

type Listener<'a> = dyn FnMut(&Ir, Step<'_>) + 'a;

/// Which ops [`Greedy`] may visit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// Any op in the region that is being rewritten.
    #[default]
    AnyOp,
    /// The ops that it was given, and those that it creates or moves.
    ExistingAndNewOps,
    /// The ops that it was given.
    ExistingOps,
}

/// One rewrite, as a [listener](Greedy::listener) sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The label of the pattern, unless the driver itself folded or cleaned up.
    pub pattern: Option<Str>,
    /// What changed, in order. Erased ops can still be read.
    pub changes: &'a [Change],
}

/// How a run of [`Greedy`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the IR changed.
    pub changed: bool,
    /// Whether the run reached a fixed point, rather than a limit.
    pub converged: bool,
    /// Names the last pattern, if the run was stopped because it did not converge.
    pub warning: Option<Diagnostic>,
}

impl<'a> Greedy<'a> {
    /// A driver for `patterns`.
    pub fn new(patterns: &'a Patterns) -> Self {
        Self {
            patterns,
            top_down: false,
            simplify: Simplify::Aggressive,
            max_iterations: Some(10),
            max_rewrites: None,
            strictness: Strictness::AnyOp,
            fold: true,
            merge_constants: true,
            listener: None,
        }
    }

    /// Whether to start at the first op and not at the last. Off by default.
    #[must_use]
    pub fn top_down(self, top_down: bool) -> Self {
        Self { top_down, ..self }
    }

    /// How far to simplify regions. [`Simplify::Aggressive`] by default.
    #[must_use]
    pub fn simplify(self, simplify: Simplify) -> Self {
        Self { simplify, ..self }
    }

    /// The most iterations, 10 by default. The last must change nothing for the run to have converged.
    #[must_use]
    pub fn max_iterations(self, max_iterations: Option<usize>) -> Self {
        Self { max_iterations, ..self }
    }

    /// The most patterns to apply in one iteration. Below this limit, a run is not stopped as non-converging.
    #[must_use]
    pub fn max_rewrites(self, max_rewrites: Option<usize>) -> Self {
        Self { max_rewrites, ..self }
    }

    /// Which ops may be visited. Any by default.
    #[must_use]
    pub fn strictness(self, strictness: Strictness) -> Self {
        Self { strictness, ..self }
    }

    /// Whether to fold ops. On by default.
    #[must_use]
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Whether to merge and hoist constants. On by default.
    #[must_use]
    pub fn merge_constants(self, merge_constants: bool) -> Self {
        Self { merge_constants, ..self }
    }

    /// Calls `listener` after each rewrite. To see all changes at the end, [`Ir::record`] is enough.
    #[must_use]
    pub fn listener(self, listener: impl FnMut(&Ir, Step<'_>) + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Rewrites what is inside `op`. The op itself is not visited, and constants stay inside it.
    ///
    /// # Errors
    ///
    /// If a pattern misuses the [`Rewriter`](super::Rewriter), or a folder returns what cannot replace its op.
    pub fn run(&mut self, ir: &mut Ir, op: impl Into<Op>) -> Result<Outcome> {
        let op = op.into();
        let mut all = Outcome { changed: false, converged: true, warning: None };
        for region in op.regions(ir).to_vec() {
            let outcome = self.run_on_region(ir, region)?;
            all.changed |= outcome.changed;
            all.converged &= outcome.converged;
            all.warning = all.warning.or(outcome.warning);
        }
        Ok(all)
    }

    /// Rewrites what is inside `region`.
    ///
    /// # Errors
    ///
    /// As for [`Greedy::run`].
    pub fn run_on_region(&mut self, ir: &mut Ir, region: Region) -> Result<Outcome> {
        ir.holding_for(region, |ir| Run::new(self, ir, Some(region)).region(ir, region))
    }

    /// Rewrites `ops`, last first, and what that affects within the region that holds them all.
    ///
    /// There is one iteration. Constants are not merged and regions are not simplified.
    ///
    /// # Errors
    ///
    /// As for [`Greedy::run`].
    pub fn run_on_ops(&mut self, ir: &mut Ir, ops: &[Op]) -> Result<Outcome> {
        let around_first = ops.first().and_then(|op| op.parent_region(ir));
        let scope = std::iter::successors(around_first, |region| region.parent_region(ir))
            .find(|region| ops.iter().all(|&op| region.ancestor_of(ir, op).is_some()));
        let mut run = |ir: &mut Ir| Run::new(self, ir, scope).ops(ir, ops);
        match scope {
            Some(region) => ir.holding_for(region, run),
            None => run(ir),
        }
    }
}

impl fmt::Debug for Greedy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Greedy").field("patterns", self.patterns).finish_non_exhaustive()
    }
}
