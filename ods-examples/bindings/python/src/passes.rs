//! Running pipelines, and passes that are written in Python.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use opdef::pass::{FnPass, Instrument, Outcome, PassDef, Pipeline};
use opdef::{Diagnostic, Ir, Op};
use pyo3::prelude::*;

use crate::context::Context;
use crate::error::{self, Error, Result};
use crate::node::Node;
use crate::store::{Lent, lock};
use crate::work::{self, Job};

/// How often a pipeline takes the interpreter lock, to look for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Stops a pipeline after an exception, and tells Python about each pass if it has asked.
struct Supervisor {
    job: Arc<Job>,
    thread: ThreadId,
    last_signal_check: Mutex<Instant>,
    /// Takes the op, the pass's name and title, and the outcome, or `None` before the pass.
    observer: Option<Py<PyAny>>,
}

impl Supervisor {
    fn observe(&self, ir: &Ir, pass: &PassDef, op: Op, outcome: Option<&str>) {
        let Some(observer) = &self.observer else { return };
        let call = |py: Python<'_>, node| observer.call1(py, (node, pass.name(), pass.title(), outcome)).map(drop);
        self.job.call_on(Lent::Shared(ir), op, call);
    }
}

impl Instrument for Supervisor {
    fn before_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op) {
        if thread::current().id() == self.thread && lock(&self.last_signal_check).elapsed() > SIGNAL_INTERVAL {
            self.job.call(Lent::Shared(ir), |py| py.check_signals());
            *lock(&self.last_signal_check) = Instant::now();
        }
        self.observe(ir, pass, op, None);
        if self.job.has_failed() {
            // An instrument has no other way to stop. Between passes the IR is whole, and the job has the exception.
            std::panic::resume_unwind(Box::new("the pipeline was stopped"));
        }
    }

    fn after_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op, outcome: Outcome) {
        let outcome = match outcome {
            Outcome::Unchanged => "unchanged",
            Outcome::Changed => "changed",
            _ => "failed",
        };
        self.observe(ir, pass, op, Some(outcome));
    }
}

/// What to run: a pipeline as text, or a function that takes an op and returns whether it has succeeded.
#[derive(FromPyObject)]
enum Stage {
    Text(String),
    /// With the name of the pass, and of the ops that it is for.
    Function(Py<PyAny>, String, Option<String>),
}

fn function_pass(ir: &Ir, function: Py<PyAny>, name: &str, anchor: Option<&str>) -> Result<FnPass> {
    let message = format!("the pass '{name}' failed");
    let pass = FnPass::new(name, move |ir, op| {
        let location = op.location(ir);
        let call = |py: Python<'_>, node| function.call1(py, (node,))?.extract::<bool>(py);
        match Job::current().and_then(|job| job.call_on(Lent::Exclusive(ir), op, call)) {
            Some(true) if op.is_erased(ir) => Err(Diagnostic::error(location, "a pass cannot erase or move its op")),
            Some(true) => Ok(()),
            _ => Err(Diagnostic::error(location, &message)),
        }
    })?;
    Ok(match anchor {
        Some(anchor) => pass.on(ir.context().op_name(anchor)),
        None => pass,
    })
}

/// The text of a pipeline, with the value of every option.
#[pyfunction]
fn normalize_pipeline(context: &Bound<'_, Context>, text: &str) -> Result<String> {
    context.get().read(context.py(), |ir| match Pipeline::parse(text, ir.context()) {
        Ok(pipeline) => Ok(pipeline.to_string()),
        Err(error) => Err(Error::value(error.message())),
    })
}

/// Returns the statistics of the passes, and the seconds that each has taken.
#[pyfunction]
fn run_passes(
    py: Python<'_>,
    op: Node,
    stage: Stage,
    verifies: bool,
    observer: Option<Py<PyAny>>,
) -> Result<(String, Vec<(String, f64)>)> {
    work::writing(py, &op.tree().context, |ir| {
        let op = op.op(ir)?;
        let job = Job::current().expect("this is the work of a job");
        job.context().choose_threading(ir, observer.is_some() || matches!(stage, Stage::Function(..)));
        let mut pipeline = Pipeline::new();
        match stage {
            Stage::Text(text) => {
                // A compiled pass may rely on what the verifier checks, and Python can build anything.
                error::verify(ir, op)?;
                pipeline = Pipeline::parse(&text, ir.context())?;
            }
            Stage::Function(function, name, anchor) => {
                pipeline.add_fn(function_pass(ir, function, &name, anchor.as_deref())?);
            }
        }
        let last_signal_check = Mutex::new(Instant::now());
        let supervisor = Supervisor { job, thread: thread::current().id(), last_signal_check, observer };
        pipeline
            .verify_each(verifies)
            .run_with(ir, op, &supervisor)
            .map_err(|error| error::with_excerpts(ir, &error))?;
        let timings = pipeline.timings().into_iter().map(|(name, time)| (name, time.as_secs_f64()));
        Ok((pipeline.statistics(), timings.collect()))
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, normalize_pipeline, run_passes);
    Ok(())
}
