//! Building pipelines. C may add to a nested one at any time, so each is a list of steps until it is run.

use std::fmt;
use std::sync::{Arc, Mutex};

use opdef::pass::Pipeline;
use opdef::{Diagnostic, Location, Op, Result};

use super::external::ExternalPass;
use super::{MlirPass, Pass, registry};
use crate::prelude::*;

handles! {
    /// The pipeline for one kind of op. It belongs to a pass manager.
    MlirOpPassManager("void");
}

pub(crate) struct Nest {
    pub(super) context: Context,
    contents: Mutex<Contents>,
}

#[derive(Clone)]
struct Contents {
    anchor: String,
    steps: Vec<Step>,
}

#[derive(Clone)]
enum Step {
    /// Passes and nested pipelines, as the runtime prints them.
    Text(String),
    External(Arc<ExternalPass>),
    Nested(MlirOpPassManager),
}

owned! {
    MlirOpPassManager => Nest;
}

impl Contents {
    fn of(pipeline: &Pipeline) -> Self {
        let text = pipeline.to_string();
        let (anchor, steps) =
            text.strip_suffix(')').and_then(|text| text.split_once('(')).expect("it prints as `op(..)`");
        Self {
            anchor: anchor.into(),
            steps: if steps.is_empty() { Vec::new() } else { vec![Step::Text(steps.into())] },
        }
    }

    /// Ends the handles of the nested pipelines.
    fn discard(self) {
        for step in self.steps {
            if let Step::Nested(nested) = step {
                nested.discard();
            }
        }
    }
}

impl MlirOpPassManager {
    pub(super) fn create(context: Context, anchor: &str) -> Self {
        Self::new(Nest { context, contents: Mutex::new(Contents { anchor: anchor.into(), steps: Vec::new() }) })
    }

    pub(super) fn discard(self) {
        let contents = self.contents();
        self.destroy();
        contents.discard();
    }

    fn contents(self) -> Contents {
        lock(&self.object().contents).clone()
    }

    fn push(self, steps: impl IntoIterator<Item = Step>) {
        lock(&self.object().contents).steps.extend(steps);
    }

    pub(super) fn nest(self, anchor: MlirStringRef) -> Self {
        let nested = Self::create(self.object().context.clone(), &anchor.text());
        self.push([Step::Nested(nested)]);
        nested
    }

    pub(super) fn add(self, pass: MlirPass) {
        let context = self.object().context.clone();
        match Arc::unwrap_or_clone(pass.take()) {
            Pass::Named(name) => {
                context.provide(name);
                let pipeline = context.read(|ir| Pipeline::parse_passes(name, ir.context()));
                self.push(Contents::of(&pipeline.expect("the pass was just provided")).steps);
            }
            Pass::External(pass) => {
                pass.join(&context);
                self.push([Step::External(pass)]);
            }
        }
    }

    /// Reads `text`, or tells C why it cannot.
    fn parse(
        self,
        text: &str,
        parse: fn(&str, &opdef::Context) -> Result<Pipeline>,
        callback: MlirStringCallback,
        user_data: UserData,
    ) -> Option<Contents> {
        let context = &self.object().context;
        let outcome = match registry::passes_in(text).find(|name| !registry::is_registered(name)) {
            Some(name) => {
                let message = format!("'{name}' does not refer to a registered pass or pass pipeline");
                Err(Diagnostic::error(Location::UNKNOWN, message))
            }
            None => {
                registry::passes_in(text).for_each(|name| context.provide(name));
                context.read(|ir| parse(text, ir.context()))
            }
        };
        let report = |error: &Diagnostic| send(format_args!("{}\n", error.message()), callback, user_data);
        outcome.inspect_err(report).ok().as_ref().map(Contents::of)
    }

    /// Runs the `initialize` callbacks that have not run yet, and tells whether all succeeded.
    pub(super) fn initialize(self) -> bool {
        self.contents().steps.iter().all(|step| match step {
            Step::Text(_) => true,
            Step::External(pass) => pass.initialize(&self.object().context),
            Step::Nested(nested) => nested.initialize(),
        })
    }

    /// The pipeline for a run that starts at `root`.
    pub(super) fn build(self, context: &opdef::Context, root: Op) -> Result<Pipeline> {
        let Contents { anchor, steps } = self.contents();
        let mut pipeline = if anchor == "any" { Pipeline::new() } else { Pipeline::on(context.op_name(anchor)) };
        for step in steps {
            match step {
                Step::Text(text) => pipeline.append(Pipeline::parse_passes(&text, context)?),
                Step::External(pass) => pipeline.add_fn(pass.build(context, root)?),
                Step::Nested(nested) => pipeline.nest(nested.build(context, root)?),
            };
        }
        Ok(pipeline)
    }
}

impl fmt::Display for MlirOpPassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { anchor, steps } = self.contents();
        let text = |step: Step| match step {
            Step::Text(text) => text,
            Step::External(pass) => pass.argument.clone(),
            Step::Nested(nested) => nested.to_string(),
        };
        write!(f, "{anchor}({})", steps.into_iter().map(text).collect::<Vec<_>>().join(","))
    }
}

export!(
    /// Appends a pipeline for each op of that name directly in this pipeline's op.
    fn mlirOpPassManagerGetNestedUnder(pipeline: MlirOpPassManager, name: MlirStringRef) -> MlirOpPassManager {
        pipeline.nest(name)
    }

    /// A pass for another kind of op is nested.
    fn mlirOpPassManagerAddOwnedPass(pipeline: MlirOpPassManager, pass: MlirPass) {
        pipeline.add(pass)
    }

    /// Appends a list such as `cse,func.func(canonicalize)`. The callback gets any error.
    fn mlirOpPassManagerAddPipeline(
        pipeline: MlirOpPassManager,
        text: MlirStringRef,
        callback: MlirStringCallback,
        user_data: UserData,
    ) -> MlirLogicalResult {
        let parsed = pipeline.parse(&text.text(), Pipeline::parse_passes, callback, user_data);
        parsed.map(|parsed| pipeline.push(parsed.steps)).is_some().into()
    }

    /// Replaces the pipeline with one such as `builtin.module(cse)`. The callback gets any error.
    fn mlirParsePassPipeline(
        pipeline: MlirOpPassManager,
        text: MlirStringRef,
        callback: MlirStringCallback,
        user_data: UserData,
    ) -> MlirLogicalResult {
        let Some(parsed) = pipeline.parse(&text.text(), Pipeline::parse, callback, user_data) else {
            return false.into();
        };
        let old = std::mem::replace(&mut *lock(&pipeline.object().contents), parsed);
        old.discard();
        true.into()
    }

    fn mlirPrintPassPipeline(pipeline: MlirOpPassManager, callback: MlirStringCallback, user_data: UserData) {
        send(pipeline, callback, user_data);
    }
);
