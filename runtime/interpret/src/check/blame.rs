//! Finding the rewrite at fault, by replaying the pipeline and trying the failing input after each step.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use opdef::interfaces::FunctionLike;
use opdef::ir::{Cause, Message, Rewrite};
use opdef::pass::{self, Instrument, PassDef, Pipeline};
use opdef::symbols::SymbolTables;
use opdef::{Diagnostic, Ir, Location, Op};
use rustc_hash::FxHashSet;

use super::compare::{Mismatch, Trial};
use super::difference::{Judgement, judge};
use super::observe::observe;
use crate::Check;

/// The error for `mismatch`. This runs the pipeline on `original`.
pub(super) fn explain(check: &Check, ir: &mut Ir, original: Op, pipeline: &Pipeline, mismatch: Mismatch) -> Diagnostic {
    let Mismatch { trial, location, input, difference } = mismatch;
    let error = Diagnostic::error(location, format_args!("the passes change the meaning of {}", trial.path))
        .note(location, format_args!("on the input {input}"))
        .note(location, format_args!("before, it {}", difference.old))
        .note(difference.location, format_args!("after, it {}", difference.new));

    let reached = trial.old.probe.visited.clone();
    let replay =
        Replay(Arc::new(Mutex::new(State { check: *check, original, trial, reached, pass: "", culprit: None })));
    let watcher = replay.clone();
    without_messages(ir, |ir| {
        // The pipeline has succeeded once. If it fails now, no culprit is found, and the error says the rest.
        _ = ir.watch_rewrites(
            move |ir, Rewrite { root, cause, .. }| watcher.state().try_after(ir, root, cause),
            |ir| pipeline.run_with(ir, original, &replay),
        );
    });
    match replay.state().culprit.take() {
        Some((location, culprit)) => error.note(location, format_args!("at fault is {culprit}")),
        None => error.note(location, "a second run of the passes does not change it, so they are not deterministic"),
    }
}

/// Drops the remarks and the text of `work`, which the user has had from the first run.
fn without_messages(ir: &mut Ir, work: impl FnOnce(&mut Ir)) {
    let earlier = ir.take_messages();
    work(ir);
    ir.take_messages();
    for message in earlier {
        match message {
            Message::Diagnostic(diagnostic) => ir.emit(diagnostic),
            Message::Text(stream, text) => ir.write(stream, text),
            _ => {}
        }
    }
}

#[derive(Clone)]
struct Replay(Arc<Mutex<State>>);

struct State {
    check: Check,
    original: Op,
    trial: Trial,
    /// What the latest run has reached. A rewrite in any other function cannot change that run.
    reached: FxHashSet<Op>,
    pass: &'static str,
    culprit: Option<(Location, String)>,
}

impl Replay {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Instrument for Replay {
    fn before_pass(&self, _: &mut Ir, pass: &PassDef, _: Op) {
        self.state().pass = pass.name();
    }

    fn after_pass(&self, ir: &mut Ir, _: &PassDef, op: Op, _: pass::Outcome) {
        self.state().try_after(ir, op, Cause::Pass);
    }
}

impl State {
    fn try_after(&mut self, ir: &Ir, root: Op, cause: Cause) {
        let holder = std::iter::once(root).chain(root.ancestors(ir)).find(|op| op.is::<dyn FunctionLike>(ir));
        if self.culprit.is_some() || holder.is_some_and(|holder| !self.reached.contains(&holder)) {
            return;
        }
        if self.goes_wrong(ir) {
            self.culprit = Some((root.location(ir), self.describe(ir, root, cause)));
        }
    }

    fn goes_wrong(&mut self, ir: &Ir) -> bool {
        let Trial { path, inputs, number, old } = &self.trial;
        let Some(function) = path.find(ir, self.original, &mut SymbolTables::new()) else { return false };
        let mut machine = self.check.lenient_machine(ir);
        let judgement = judge(old, |deviates| {
            let new = observe(&mut machine, *function, inputs, *number, deviates);
            self.reached.extend(&new.probe.visited);
            new
        });
        matches!(judgement, Judgement::Differs(_))
    }

    fn describe(&self, ir: &Ir, root: Op, cause: Cause) -> String {
        let name = root.name(ir);
        let rewrite = match cause {
            Cause::Pattern(label) => format!("the pattern '{label}' on '{name}'"),
            Cause::Folder => format!("the folder of '{name}'"),
            Cause::Traits => format!("a fold by the traits of '{name}'"),
            Cause::DeadCode => format!("erasing '{name}' as dead"),
            _ => return format!("the pass '{}'", self.pass),
        };
        format!("{rewrite}, in the pass '{}'", self.pass)
    }
}
