//! One run of the greedy driver: a worklist algorithm that iterates to a fixed point.
//!
//! An iteration seeds the worklist with every op, erases unreachable blocks, drains the worklist and simplifies the
//! regions. The run has converged when an iteration changes nothing. It keeps these invariants:
//!
//! - While the worklist is drained, every edit is recorded in the IR's journal, and the ops that it affects are
//!   enqueued before the next visit. The worklist may still miss an opportunity, which the next iteration finds.
//! - A visit does at most one thing: it erases a dead op, or else folds the op, or else applies one pattern.
//! - Each fold and each pattern is charged to a budget of changes, so patterns that form a cycle cannot hang the run.

use super::constants::Constants;
use super::unreachable::Unreachable;
use super::worklist::Worklist;
use super::{Greedy, Outcome, Step};
use crate::ir::{Cause, Change, Recorder};
use crate::rewrite::fold::Progress;
use crate::rewrite::{Simplify, TYPICAL_OPS, erase_unreachable_blocks, simplify};
use crate::{Diagnostic, Ir, Op, Region, Result, Str};

/// A run is stopped as non-converging after this many changes, plus `CHANGES_PER_OP` for each op that it started with.
const BASE_CHANGES: usize = 20_000;
const CHANGES_PER_OP: usize = 32;

pub(super) struct Run<'r, 'a> {
    options: &'r mut Greedy<'a>,
    worklist: Worklist,
    /// What the latest step changed.
    changes: Vec<Change>,
    first_revision: u64,
    changes_left: usize,
    warning: Option<Diagnostic>,
}

/// What a visit did to an op.
#[derive(Clone, Copy)]
enum Visit {
    Erased,
    Folded,
    Rewritten(Str),
}

impl<'r, 'a> Run<'r, 'a> {
    pub(super) fn new(options: &'r mut Greedy<'a>, ir: &Ir, scope: Option<Region>) -> Self {
        let worklist = Worklist::new(scope, options.strictness);
        Self { options, worklist, changes: Vec::new(), first_revision: ir.revision(), changes_left: 0, warning: None }
    }

    fn start_with(&mut self, ops: &[Op]) {
        self.worklist.admit(ops);
        let requested_rewrites =
            self.options.max_rewrites.unwrap_or(0).saturating_mul(self.options.max_iterations.unwrap_or(1));
        self.changes_left = (BASE_CHANGES + CHANGES_PER_OP * ops.len()).saturating_add(requested_rewrites);
    }

    fn outcome(self, ir: &Ir, converged: bool) -> Outcome {
        let converged = converged && self.warning.is_none();
        Outcome { changed: ir.revision() != self.first_revision, converged, warning: self.warning }
    }

    pub(super) fn ops(mut self, ir: &mut Ir, ops: &[Op]) -> Result<Outcome> {
        self.start_with(ops);
        for &op in ops {
            self.worklist.push(op);
        }
        self.drain_worklist(ir)?;
        let converged = self.worklist.pop(ir).is_none();
        Ok(self.outcome(ir, converged))
    }

    pub(super) fn region(mut self, ir: &mut Ir, region: Region) -> Result<Outcome> {
        let mut ops = Vec::with_capacity(ir.ops_made_beside(region).min(TYPICAL_OPS));
        let mut is_simplified = false;
        for iteration in 0..self.options.max_iterations.unwrap_or(usize::MAX) {
            ops.clear();
            if self.options.top_down {
                ops.extend(region.walk(ir));
            } else {
                region.ops(ir).for_each(|op| ops.extend(op.walk_post_order(ir)));
            }
            if iteration == 0 {
                self.start_with(&ops);
            }
            self.seed(ir, region, &ops)?;

            // Patterns need not expect an op that is its own operand, which only unreachable code may hold.
            let mut changed = self.step(ir, |ir| {
                let mut erased = false;
                for branching in simplify::branching_regions(ir, region, &ops) {
                    erased |= erase_unreachable_blocks(ir, branching);
                }
                erased
            });
            changed |= self.drain_worklist(ir)?;

            // Merging constants can make blocks equal, but makes nothing dead.
            let level = self.options.simplify;
            if changed || !is_simplified || level == Simplify::Aggressive {
                let before = ir.revision();
                changed |= self.step_without_enqueuing(ir, |ir| simplify::once(ir, region, level))?;
                is_simplified = ir.revision() == before;
            }
            if !changed || self.warning.is_some() {
                return Ok(self.outcome(ir, true));
            }
        }
        Ok(self.outcome(ir, false))
    }

    /// Fills the worklist with `ops`, and merges the constants among them.
    fn seed(&mut self, ir: &mut Ir, region: Region, ops: &[Op]) -> Result<()> {
        self.worklist.restart(ir, ops);
        let mut constants = Constants::new(region);
        // Nothing is popped here, so the ancestors of one op in a block stay on the list for the next.
        let mut seeded_block = None;
        for &op in ops {
            if self.options.merge_constants
                && let Some(value) = op.constant(ir)
                && let Some(earlier) = self.step_without_enqueuing(ir, |ir| constants.find_or_hoist(ir, op, value))?
            {
                let result = earlier.results(ir)[0];
                self.step(ir, |ir| ir.replace_op(op, &[result]))?;
            } else if self.options.top_down || op.block(ir) == seeded_block {
                self.worklist.push(op);
            } else {
                seeded_block = op.block(ir);
                self.worklist.push_with_ancestors(ir, op);
            }
        }
        if self.options.top_down {
            self.worklist.reverse();
        }
        Ok(())
    }

    /// Visits ops until the worklist is empty or a limit is reached. Returns whether any changed.
    fn drain_worklist(&mut self, ir: &mut Ir) -> Result<bool> {
        ir.record_steps(|ir, recorder| self.drain_recorded(ir, recorder))
    }

    fn drain_recorded(&mut self, ir: &mut Ir, recorder: &mut Recorder) -> Result<bool> {
        let mut rewrites_left = self.options.max_rewrites.unwrap_or(usize::MAX);
        let mut changed = false;
        let mut unreachable = Unreachable::default();
        if let Some(holder) = self.worklist.scope().and_then(|scope| scope.parent(ir)) {
            ir.tell_watcher(holder, Cause::Pass);
        }
        while rewrites_left > 0
            && let Some(op) = self.worklist.pop(ir)
        {
            if unreachable.contains(ir, op) {
                continue;
            }
            let Some(visit) = self.visit(ir, op)? else { continue };
            let pattern = if let Visit::Rewritten(label) = visit { Some(label) } else { None };
            recorder.take(ir, &mut self.changes);
            self.tell_listener(ir, pattern);
            self.worklist.push_affected(ir, &self.changes);
            changed = true;
            if pattern.is_some() {
                rewrites_left -= 1;
            }
            if !matches!(visit, Visit::Erased) {
                unreachable.count_rewrite(ir, op);
                self.changes_left -= 1;
                if self.changes_left == 0 {
                    self.warning = Some(non_convergence(ir, op, pattern));
                    break;
                }
            }
        }
        Ok(changed)
    }

    #[inline]
    fn visit(&self, ir: &mut Ir, op: Op) -> Result<Option<Visit>> {
        if op.is_trivially_dead(ir) {
            ir.erase_op(op)?;
            ir.tell_watcher(op, Cause::DeadCode);
            return Ok(Some(Visit::Erased));
        }
        if self.options.fold && !matches!(ir.watched_fold_step(op)?, Progress::None) {
            return Ok(Some(Visit::Folded));
        }
        Ok(self.options.patterns.apply_best(ir, op, None)?.map(Visit::Rewritten))
    }

    /// Runs `work`, reports its changes to the listener, and enqueues the ops that they affect.
    fn step<R>(&mut self, ir: &mut Ir, work: impl FnOnce(&mut Ir) -> R) -> R {
        let result = ir.record_into(&mut self.changes, work);
        self.tell_listener(ir, None);
        self.worklist.push_affected(ir, &self.changes);
        result
    }

    /// Runs `work` and reports its changes to the listener, but leaves the worklist as it is.
    fn step_without_enqueuing<R>(&mut self, ir: &mut Ir, work: impl FnOnce(&mut Ir) -> R) -> R {
        if self.options.listener.is_none() {
            return work(ir);
        }
        let result = ir.record_into(&mut self.changes, work);
        self.tell_listener(ir, None);
        result
    }

    #[inline]
    fn tell_listener(&mut self, ir: &Ir, pattern: Option<Str>) {
        if let Some(listener) = &mut self.options.listener
            && !self.changes.is_empty()
        {
            listener(ir, Step { pattern, changes: &self.changes });
        }
    }
}

#[cold]
fn non_convergence(ir: &Ir, op: Op, pattern: Option<Str>) -> Diagnostic {
    let last = match pattern {
        Some(label) => format!("the pattern '{label}'"),
        None => format!("the folder of '{}'", op.name(ir)),
    };
    Diagnostic::warning(
        op.location(ir),
        format_args!("rewriting does not converge and was stopped; {last} applied last"),
    )
}
