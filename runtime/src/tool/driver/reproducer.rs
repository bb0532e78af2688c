//! Crash reproducers: the input of a pipeline that failed, with that pipeline among its external resources.

use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::attributes::ResourceValue;
use crate::pass::{Instrument, Outcome, PassDef};
use crate::syntax::PrintOptions;
use crate::{Diagnostic, Ir, Op, Result, Str};

const OWNER: &str = "mlir_reproducer";

/// What a reproducer says about its run.
pub(super) struct Reproducer {
    pub(super) pipeline: Option<Str>,
    pub(super) verifies_each: Option<bool>,
}

impl Reproducer {
    /// Takes it out of the resources of `top`. All is `None` if the input is no reproducer.
    pub(super) fn take(ir: &mut Ir, top: Op) -> Result<Self> {
        let location = top.location(ir);
        let mut reproducer = Self { pipeline: None, verifies_each: None };
        let groups = ir.external_resources_mut(top).groups.extract_if(.., |(owner, _)| *owner == OWNER);
        for (key, value) in groups.flat_map(|(_, entries)| entries) {
            match (key.as_str(), value) {
                ("pipeline", ResourceValue::String(text)) => reproducer.pipeline = Some(text),
                ("verify_each", ResourceValue::Bool(is_on)) => reproducer.verifies_each = Some(is_on),
                // No result depends on the number of threads.
                ("disable_threading", ResourceValue::Bool(_)) => {}
                _ => {
                    let message = format_args!("unknown '{OWNER}' resource key '{key}', or a value of the wrong kind");
                    return Err(Diagnostic::error(location, message));
                }
            }
        }
        Ok(reproducer)
    }

    /// Writes `top` to `path`, with this in place of any reproducer that it has.
    pub(super) fn save(self, ir: &mut Ir, top: Op, options: PrintOptions, path: &Path) -> Result<()> {
        let entries = [
            ("pipeline", self.pipeline.map(ResourceValue::String)),
            ("disable_threading", Some(ResourceValue::Bool(!ir.context().is_threading_enabled()))),
            ("verify_each", self.verifies_each.map(ResourceValue::Bool)),
        ];
        let entries = entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
        let groups = &mut ir.external_resources_mut(top).groups;
        groups.retain(|(owner, _)| *owner != OWNER);
        groups.push((OWNER.into(), entries));

        // A reproducer that lacks the data of its constants would reproduce nothing.
        let whole =
            options.local_scope(false).skip_regions(false).elide_elements_above(None).elide_resources_above(None);
        Ok(top.display(ir).with(whole).write_to(&mut File::create(path)?)?)
    }
}

/// Knows the passes that have started and not succeeded.
pub(super) struct Witness<'a> {
    inner: &'a dyn Instrument,
    unfinished: Mutex<FxHashMap<Op, &'static str>>,
}

impl<'a> Witness<'a> {
    pub(super) fn new(inner: &'a dyn Instrument) -> Self {
        Self { inner, unfinished: Mutex::default() }
    }

    fn unfinished(&self) -> MutexGuard<'_, FxHashMap<Op, &'static str>> {
        self.unfinished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The error that names the passes which failed, in the order of their ops, and then says `outcome`.
    pub(super) fn report(&self, ir: &Ir, top: Op, outcome: &str) -> Diagnostic {
        let unfinished = self.unfinished();
        let failed: Vec<Op> = top.walk(ir).filter(|op| unfinished.contains_key(op)).collect();
        let describe = |op: &Op| {
            let symbol = op.symbol_name(ir).map(|name| format!(": @{name}")).unwrap_or_default();
            format!("`{}` on '{}' operation{symbol}", unfinished[op], op.name(ir))
        };
        let passes: Vec<String> = failed.iter().map(describe).collect();
        let location = failed.first().unwrap_or(&top).location(ir);
        Diagnostic::error(location, "Failures have been detected while processing an MLIR pass pipeline")
            .note(location, format_args!("Pipeline failed while executing [{}]: {outcome}", passes.join(", ")))
    }
}

impl Instrument for Witness<'_> {
    fn before_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op) {
        self.unfinished().insert(op, pass.title());
        self.inner.before_pass(ir, pass, op);
    }

    fn after_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op, outcome: Outcome) {
        if outcome != Outcome::Failed {
            self.unfinished().remove(&op);
        }
        self.inner.after_pass(ir, pass, op, outcome);
    }
}
