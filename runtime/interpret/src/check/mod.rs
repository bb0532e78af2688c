//! The check that a pipeline keeps the meaning of every function.
//!
//! The IR is copied before the pipeline runs. Each function is then run in the copy and in the result on the same
//! inputs, and the new run must *refine* the old: do the same, but for what was poison or undefined behaviour. On a
//! mismatch, the pipeline is replayed on the copy to find the first rewrite after which that input goes wrong.

mod blame;
mod compare;
mod difference;
mod functions;
mod inputs;
mod observe;
mod outside;
mod report;
mod sample;

use std::sync::{Arc, Mutex, PoisonError};

use opdef::builtin::ModuleOp;
use opdef::definition::TypedOp;
use opdef::ir::{Mapping, Rewrite};
use opdef::pass::{Instrument, Pipeline};
use opdef::{Context, InsertPoint, Ir, Location, Op, Result};
use rustc_hash::FxHashSet;

use self::compare::Comparison;
pub(crate) use self::observe::Probe;
use self::report::Applied;
pub use self::report::{Report, Verdict};
use crate::Limits;

/// Checks that a pipeline keeps what each function computes.
///
/// It runs each function before and after the pipeline: on every input if there are few, and otherwise on edge values
/// and seeded ones. It compares results, the final contents of buffers, calls to functions that have no body, and the
/// growth of the stack. A private function that something refers to is run only through its callers.
///
/// The manual's page on meaning has an example.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Check {
    seed: u64,
    samples: u64,
    exhaustive_up_to: u64,
    limits: Limits,
}

impl Check {
    /// A check with the default settings.
    pub fn new() -> Self {
        let limits = Limits { steps: 20_000, depth: 200, memory: 1 << 17 };
        Self { seed: 0, samples: 200, exhaustive_up_to: 70_000, limits }
    }

    /// Chooses other inputs. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many inputs to try where there are too many for all. The default is 200.
    pub fn samples(self, samples: u64) -> Self {
        Self { samples, ..self }
    }

    /// Tries every input of a function that has at most `count`. The default, 70,000, covers two 8-bit arguments.
    pub fn exhaustive_up_to(self, count: u64) -> Self {
        Self { exhaustive_up_to: count, ..self }
    }

    /// How far one run before the pipeline may go. An input that exceeds them is left out.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Parses `text`, and checks `passes` on it, written as in `canonicalize,cse`.
    ///
    /// # Errors
    ///
    /// If the text or the passes are invalid, or as for [`Check::run`].
    pub fn run_on_text(&self, context: impl Into<Arc<Context>>, text: &str, passes: &str) -> Result<Report> {
        let mut ir = Ir::new(context);
        let pipeline = Pipeline::parse(&format!("{}({passes})", ModuleOp::NAME), ir.context())?;
        let module = ir.parse(text, "<text>")?;
        module.verify(&ir)?;
        self.run(&mut ir, module, &pipeline)
    }

    /// Runs `pipeline` on the top-level op `root`, and checks the functions in that.
    ///
    /// # Errors
    ///
    /// If the pipeline fails, or changes what a function does. The error then shows the input, both results, and the
    /// pattern or pass at fault. A function that cannot be run is no error: see [`Report::require_all`].
    pub fn run(&self, ir: &mut Ir, root: Op, pipeline: &Pipeline) -> Result<Report> {
        self.run_with(ir, root, pipeline, &())
    }

    fn run_with(&self, ir: &mut Ir, root: Op, pipeline: &Pipeline, instrument: &dyn Instrument) -> Result<Report> {
        if root.parent(ir).is_some() {
            return Err(root.error(ir, "is not at the top level, which the check of meaning needs"));
        }
        let original = ir.clone_op(root, InsertPoint::Detached, &mut Mapping::default());
        let report = run_and_log(ir, root, pipeline, instrument).and_then(|applied| {
            let mut comparison = Comparison::new(self, ir, original);
            match comparison.run(root) {
                Ok(verdicts) => Ok(Report::new(verdicts, applied, &comparison.checked_locations())),
                Err(mismatch) => Err(blame::explain(self, ir, original, pipeline, *mismatch)),
            }
        });
        ir.erase_op(original)?;
        report
    }
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}

/// Runs the pipeline, and returns what rewrote the ops at which locations.
fn run_and_log(
    ir: &mut Ir,
    root: Op,
    pipeline: &Pipeline,
    instrument: &dyn Instrument,
) -> Result<FxHashSet<(Applied, Location)>> {
    let log = Arc::new(Mutex::new(FxHashSet::default()));
    let shared = Arc::clone(&log);
    let watcher = move |ir: &Ir, Rewrite { root, cause, .. }| {
        shared.lock().unwrap_or_else(PoisonError::into_inner).insert(((cause, root.name(ir)), root.location(ir)));
    };
    ir.watch_rewrites(watcher, |ir| pipeline.run_with(ir, root, instrument))?;
    Ok(std::mem::take(&mut log.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// Gives a driver the flag `-verify-meaning`, which applies a [`Check`] to the passes that it runs, and warns of each
/// function that it cannot run.
#[cfg(feature = "driver")]
pub fn add_flags(driver: opdef::Driver) -> opdef::Driver {
    let help = "Run each function before and after the passes, and fail if they change what it does";
    driver.run_flag("verify-meaning", help, |ir, root, pipeline, instrument| {
        let report = Check::new().run_with(ir, root, pipeline, instrument)?;
        for gap in report.verdicts().iter().filter_map(|verdict| verdict.gap.clone()) {
            ir.emit(gap);
        }
        Ok(())
    })
}
