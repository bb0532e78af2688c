//! Printing the IR around passes, for the `-mlir-print-ir-*` flags.

use super::Console;
use crate::ir::Stream;
use crate::pass::{Instrument, Outcome, PassDef};
use crate::syntax::PrintOptions;
use crate::{Ir, Op};

/// Some passes.
pub(super) enum Selection {
    All,
    Named(Vec<String>),
}

impl Selection {
    fn contains(&self, pass: &PassDef) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| name == pass.name()),
        }
    }
}

/// When to print, and what.
pub(super) struct DumpSettings {
    pub(super) before: Selection,
    pub(super) after: Selection,
    pub(super) only_after_change: bool,
    pub(super) only_after_failure: bool,
    pub(super) shows_module: bool,
}

/// Also passes messages on as soon as their order is certain, so that a pass that hangs does not hold them back.
pub(super) struct Dumper<'a, 'c> {
    pub(super) settings: &'a DumpSettings,
    pub(super) options: PrintOptions,
    pub(super) console: &'a Console<'c>,
}

impl Instrument for Dumper<'_, '_> {
    fn before_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op) {
        if self.settings.before.contains(pass) {
            self.dump(ir, op, &format!("Before {} ({})", pass.title(), pass.name()));
        }
        self.deliver(ir);
    }

    fn after_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op, outcome: Outcome) {
        let is_wanted = match outcome {
            Outcome::Failed => true,
            _ if self.settings.only_after_failure => false,
            Outcome::Changed => true,
            Outcome::Unchanged => !self.settings.only_after_change,
        };
        if is_wanted && self.settings.after.contains(pass) {
            let verdict = if outcome == Outcome::Failed { " Failed" } else { "" };
            self.dump(ir, op, &format!("After {}{verdict} ({})", pass.title(), pass.name()));
        }
        self.deliver(ir);
    }
}

impl Dumper<'_, '_> {
    fn dump(&self, ir: &Ir, op: Op, title: &str) {
        let (shown, scope) = if self.settings.shows_module {
            let symbol = op.symbol_name(ir).map(|name| format!(": @{name}")).unwrap_or_default();
            (op.ancestors(ir).last().unwrap_or(op), format!(" ('{}' operation{symbol})", op.name(ir)))
        } else {
            (op, String::new())
        };
        // An inner op must not look at its siblings, which other threads may be changing.
        let options = if shown.parent(ir).is_some() { self.options.local_scope(true) } else { self.options };
        let text = shown.display(ir).with(options);
        ir.write(Stream::Error, format!("// -----// IR Dump {title}{scope} //----- //\n{text}\n\n"));
    }

    fn deliver(&self, ir: &mut Ir) {
        if !ir.is_on_loan() {
            self.console.deliver(ir);
        }
    }
}
