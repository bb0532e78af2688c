//! Running a pipeline.
//!
//! - A pass runs only on a registered op that is isolated from above, so sibling ops can be processed in parallel.
//! - With verification on, an op is verified after each pass that changed the IR. After a nested pipeline, only the
//!   parent op itself is left to verify.
//! - A failure ends the pipeline for its op, but not for that op's siblings. Their errors are reported in IR order.

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::def::AnyPass;
use super::pipeline::Work;
use super::{PassDef, Pipeline};
use crate::traits::IsolatedFromAbove;
use crate::{Diagnostic, Ir, Op, OpName, Result};

/// How a pass ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It left the IR as it was.
    Unchanged,
    /// It changed the IR.
    Changed,
    /// It failed, or left IR that does not verify.
    Failed,
}

/// Watches the passes of a pipeline, on whichever thread they run. See [`Pipeline::run_with`].
///
/// To print in an order that does not depend on the threads, use [`Ir::write`].
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Instrument: Sync {
    /// Called before `pass` runs on `op`.
    fn before_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op) {}

    /// Called once `pass` has run on `op`, and `op` has been verified.
    fn after_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op, outcome: Outcome) {}
}

/// Watches nothing.
impl Instrument for () {}

impl Pipeline {
    /// Runs the passes on `op`.
    ///
    /// # Errors
    ///
    /// If the pipeline is for another kind of op, or a pass fails or leaves invalid IR. A nested pipeline that fails
    /// on one op still runs on the others, and all their errors are reported.
    pub fn run(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<()> {
        let op = op.into();
        self.run_with(ir, op, &())
    }

    /// Like [`Pipeline::run`], and tells `instrument` about each pass.
    ///
    /// # Errors
    ///
    /// As for [`Pipeline::run`].
    pub fn run_with(&self, ir: &mut Ir, op: impl Into<Op>, instrument: &dyn Instrument) -> Result<()> {
        let op = op.into();
        let name = op.name(ir);
        if let Some(anchor) = self.anchor.filter(|&anchor| anchor != name) {
            let message = format!("can't run '{anchor}' pass manager on '{name}' op");
            return Err(Diagnostic::error(op.location(ir), message));
        }
        Runner { instrument, verifies: self.verifies }.pipeline(self, ir, op)
    }

    /// Whether this pipeline, nested in another, is for the ops called `name`.
    fn selects(&self, name: OpName) -> bool {
        let fits = |work: &Work| match work {
            Work::Pass(pass) => pass.def().anchor().is_none_or(|anchor| anchor == name),
            Work::Nested(_) => true,
        };
        match self.anchor {
            Some(anchor) => anchor == name,
            None => name.has_trait::<IsolatedFromAbove>() && self.steps.iter().all(|step| fits(&step.work)),
        }
    }
}

struct Runner<'a> {
    instrument: &'a dyn Instrument,
    verifies: bool,
}

impl Runner<'_> {
    fn pipeline(&self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Result<()> {
        for step in &pipeline.steps {
            let start = Instant::now();
            let result = match &step.work {
                Work::Pass(pass) => match pass.def().anchor() {
                    Some(anchor) if pipeline.anchor.is_none() && anchor != op.name(ir) => {
                        self.on_children(ir, op, |name| name == anchor, |ir, child| self.pass(&**pass, ir, child))
                    }
                    _ => self.pass(&**pass, ir, op),
                },
                Work::Nested(nested) => {
                    self.on_children(ir, op, |name| nested.selects(name), |ir, child| self.pipeline(nested, ir, child))
                }
            };
            step.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
            result?;
        }
        Ok(())
    }

    fn pass(&self, pass: &dyn AnyPass, ir: &mut Ir, op: Op) -> Result<()> {
        let def = pass.def();
        let name = op.name(ir);
        if !name.is_registered() {
            return Err(op.error(ir, "trying to schedule a pass on an unregistered operation"));
        }
        if !name.has_trait::<IsolatedFromAbove>() {
            return Err(op.error(ir, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"));
        }
        if def.anchor().is_some_and(|anchor| anchor != name) {
            return Err(op.error(ir, "trying to schedule a pass on an unsupported operation"));
        }

        self.instrument.before_pass(ir, def, op);
        let revision = ir.revision();
        let run = |ir: &mut Ir| match op.regions(ir).first() {
            Some(&body) => ir.holding_for(body, |ir| pass.run(ir, op)),
            None => pass.run(ir, op),
        };
        let mut result = match ir.catch_trespass(run) {
            Ok(result) => result.map_err(|error| error.or_at(op.location(ir))),
            Err(trespass) => {
                let error = op.plain_error(ir, format_args!("the pass '{}' {trespass}", def.name()));
                Err(error.note(op.location(ir), "to give the pass access, run it on an ancestor of this op"))
            }
        };
        let has_changed = ir.revision() != revision;
        if result.is_ok() && has_changed && self.verifies {
            result = op.verify(ir);
        }
        let outcome = match result {
            Err(_) => Outcome::Failed,
            Ok(()) if has_changed => Outcome::Changed,
            Ok(()) => Outcome::Unchanged,
        };
        self.instrument.after_pass(ir, def, op, outcome);
        result
    }

    /// Runs `work` on the ops directly in `op` whose names `selects` accepts.
    fn on_children(
        &self,
        ir: &mut Ir,
        op: Op,
        selects: impl Fn(OpName) -> bool,
        work: impl Fn(&mut Ir, Op) -> Result<()> + Sync,
    ) -> Result<()> {
        let children: Vec<Op> = op.children(ir).filter(|child| selects(child.name(ir))).collect();
        let revision = ir.revision();
        let results = ir.for_each_isolated(&children, work);
        if let Some(errors) = results.into_iter().filter_map(Result::err).reduce(Diagnostic::followed_by) {
            return Err(errors);
        }
        // The children are verified already. What is left is how they fit together, such as their symbols.
        if self.verifies && ir.revision() != revision { op.verify_shallow(ir) } else { Ok(()) }
    }
}
