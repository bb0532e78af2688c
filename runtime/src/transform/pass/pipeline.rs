//! Building a pipeline, and writing it as text.

use std::fmt;
use std::sync::atomic::AtomicU64;

use super::def::AnyPass;
use super::option_text::quoted;
use super::{FnPass, Pass};
use crate::{Context, Diagnostic, Location, OpName, Result};

/// Passes to run on one op, in order, and nested pipelines to run on the ops directly in it.
///
/// A nested pipeline runs on its ops in parallel. The IR, the diagnostics and the printed text are the same for
/// any number of threads.
///
/// ```
/// use opdef::Context;
/// use opdef::pass::Pipeline;
///
/// let pipeline = Pipeline::parse("builtin.module( any(view-op-graph{ print-attrs=0 }) )", &Context::new())?;
/// assert!(pipeline.to_string().starts_with("builtin.module(any(view-op-graph{max-label-len=20 print-attrs=false"));
/// # Ok::<(), opdef::Diagnostic>(())
/// ```
pub struct Pipeline {
    pub(crate) anchor: Option<OpName>,
    pub(super) steps: Vec<Stage>,
    pub(crate) verifies: bool,
}

pub(super) struct Stage {
    pub(super) work: Work,
    /// The time that it has taken, summed over all threads.
    pub(super) nanoseconds: AtomicU64,
}

pub(super) enum Work {
    Pass(Box<dyn AnyPass>),
    Nested(Pipeline),
}

impl Pipeline {
    /// An empty pipeline for ops of any kind.
    pub fn new() -> Self {
        Self { anchor: None, steps: Vec::new(), verifies: true }
    }

    /// An empty pipeline for ops of one kind.
    pub fn on(anchor: OpName) -> Self {
        Self { anchor: Some(anchor), ..Self::new() }
    }

    /// Whether the pipeline does nothing.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Appends a pass. One for another kind of op than the pipeline's runs on each such op directly in it.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.add_any(Box::new(pass))
    }

    /// Like [`Pipeline::add`], for a pass that is a closure.
    pub fn add_fn(&mut self, pass: FnPass) -> &mut Self {
        self.add_any(Box::new(pass))
    }

    /// Like [`Pipeline::add`], for a registered pass with options as text, such as `recursive=false`.
    ///
    /// # Errors
    ///
    /// If the pass or an option is unknown, or a value does not fit its option.
    pub fn add_named(&mut self, name: &str, options: &str, context: &Context) -> Result<&mut Self> {
        let pass = configured(name, options, context).map_err(|why| Diagnostic::error(Location::UNKNOWN, why))?;
        Ok(self.add_any(pass))
    }

    fn add_any(&mut self, pass: Box<dyn AnyPass>) -> &mut Self {
        match pass.def().anchor() {
            Some(anchor) if self.anchor.is_some_and(|own| own != anchor) => {
                let mut nested = Self::on(anchor);
                nested.push(Work::Pass(pass));
                self.nest(nested)
            }
            _ => self.push(Work::Pass(pass)),
        }
    }

    /// Appends a pipeline that runs on each op of its kind directly in this pipeline's op.
    pub fn nest(&mut self, nested: Self) -> &mut Self {
        self.push(Work::Nested(nested))
    }

    /// Appends the passes and nested pipelines of `other`, which then run on this pipeline's op.
    pub fn append(&mut self, other: Self) -> &mut Self {
        for step in other.steps {
            match step.work {
                Work::Pass(pass) => self.add_any(pass),
                Work::Nested(nested) => self.nest(nested),
            };
        }
        self
    }

    pub(super) fn push(&mut self, work: Work) -> &mut Self {
        // Two nested pipelines in a row become one, so that each function is visited once.
        match (self.steps.last_mut().map(|step| &mut step.work), work) {
            (Some(Work::Nested(last)), Work::Nested(next)) if next.anchor.is_some() && last.anchor == next.anchor => {
                for step in next.steps {
                    last.push(step.work);
                }
            }
            (_, work) => self.steps.push(Stage { work, nanoseconds: AtomicU64::new(0) }),
        }
        self
    }

    /// Says whether to verify an op after each pass that changed it, in nested pipelines too. The default is yes.
    pub fn verify_each(&mut self, verifies: bool) -> &mut Self {
        self.verifies = verifies;
        self
    }

    pub(super) fn anchor_name(&self) -> &str {
        self.anchor.map_or("any", |anchor| anchor.as_str())
    }
}

/// A new value of a registered pass, with its options set.
pub(super) fn configured(name: &str, options: &str, context: &Context) -> Result<Box<dyn AnyPass>, String> {
    let mut pass = context.create_pass(name)?;
    pass.set_options(options).map_err(|why| format!("failed to add `{name}` with options `{options}`: {why}"))?;
    Ok(pass)
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}

/// Writes the text that [`Pipeline::parse`] reads, with the value of every option.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<String> = self.steps.iter().map(|step| step.work.to_string()).collect();
        write!(f, "{}({})", self.anchor_name(), steps.join(","))
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pass = match self {
            Self::Nested(nested) => return nested.fmt(f),
            Self::Pass(pass) => pass,
        };
        f.write_str(pass.def().name())?;
        let mut options = Vec::new();
        for option in pass.options() {
            if let Some(text) = option.value.text() {
                options.push(format!("{}={}", option.name, quoted(&text, "")));
            }
        }
        if options.is_empty() { Ok(()) } else { write!(f, "{{{}}}", options.join(" ")) }
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
