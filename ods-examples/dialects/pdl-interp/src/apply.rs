//! The pass `apply-pdl`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use opdef::builtin::ModuleOp;
use opdef::ir::{Change, SideTable};
use opdef::prelude::*;
use opdef::rewrite::{Greedy, Outcome};

use crate::PdlPatterns;

/// Applies the patterns in the module `@patterns` to the module `@ir`, and erases them.
///
/// The patterns may be in `pdl` or in `pdl_interp`. They are applied greedily, along with every op's folder.
#[derive(Debug, Pass)]
#[pass(name = "apply-pdl")]
pub struct ApplyPdl {
    /// A file of patterns to apply to the whole input instead.
    pub patterns: Option<PathBuf>,
    /// The file is read once, however many ops the pass runs on.
    #[pass(skip)]
    loaded: OnceLock<Result<Patterns>>,
}

impl Run for ApplyPdl {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        if let Some(path) = &self.patterns {
            let patterns = self.loaded.get_or_init(|| read(ir, path));
            return apply(ir, root, patterns.as_ref().map_err(|error| error.clone().or_at(root.location(ir)))?);
        }
        let module = |name: &str| root.lookup_symbol(ir, name.into()).filter(|op| op.is::<ModuleOp>(ir));
        let (Some(rules), Some(payload)) = (module("patterns"), module("ir")) else {
            let advice = "nothing to apply: expected the modules @patterns and @ir, or the option `patterns`";
            ir.emit(Diagnostic::warning(root.location(ir), advice));
            return Ok(());
        };
        let patterns = load(ir, rules)?;
        ir.erase_op(rules)?;
        apply(ir, payload, &patterns)
    }
}

fn load(ir: &Ir, module: Op) -> Result<Patterns> {
    let mut patterns = Patterns::new();
    patterns.add_engine(PdlPatterns::load(ir, module)?);
    Ok(patterns)
}

fn read(ir: &Ir, path: &Path) -> Result<Patterns> {
    let name = path.display().to_string();
    let text = std::fs::read(path).map_err(|why| {
        Diagnostic::error(Location::UNKNOWN, format_args!("cannot read the patterns in '{name}': {why}"))
    })?;
    let mut own = Ir::new(Arc::clone(ir.context()));
    let module = own.parse(text, Str::new(&name))?;
    module.verify(&own)?;
    let is_usable = |op: Op| op.is::<opdef_pdl::PatternOp>(&own) || op.is::<crate::FuncOp>(&own);
    if !module.children(&own).any(is_usable) {
        return Err(module.plain_error(&own, format_args!("'{name}' has no pattern at its top level")));
    }
    load(&own, module)
}

/// What one run of the driver did.
struct Report {
    outcome: Outcome,
    /// The label of the pattern that applied last.
    last: Option<Str>,
    /// Each op that patterns made or changed and that is still there, with the label of the last. The latest is first.
    touched: Vec<(Op, Str)>,
}

fn report(
    ir: &mut Ir,
    patterns: &Patterns,
    run: impl FnOnce(Greedy<'_>, &mut Ir) -> Result<Outcome>,
) -> Result<Report> {
    let mut touched = Vec::new();
    let mut last = None;
    let driver = Greedy::new(patterns).listener(|_, step| {
        let Some(label) = step.pattern else { return };
        last = Some(label);
        for change in step.changes {
            if let Change::OpCreated(op) | Change::OpModified(op) = *change {
                touched.push((op, label));
            }
        }
    });
    let outcome = run(driver, ir)?;
    let mut is_listed = SideTable::<Op, bool>::default();
    let is_latest = |&(op, _): &(Op, Str)| !op.is_erased(ir) && !std::mem::replace(&mut is_listed[op], true);
    let touched = touched.iter().rev().copied().filter(is_latest).collect();
    Ok(Report { outcome, last, touched })
}

/// A pattern follows operands and users, so it cannot see from one function into another, and each can have a thread.
fn rewrite(ir: &mut Ir, root: Op, patterns: &Patterns) -> Result<Vec<Report>> {
    let functions: Vec<Op> = root.children(ir).collect();
    let stands_alone = |op: &Op| op.has_trait::<IsolatedFromAbove>(ir) && op.is_symbol(ir);
    let mut reports = Vec::new();
    if root.is::<ModuleOp>(ir) && functions.iter().all(stands_alone) {
        // The budget keeps endless rewriting from running its full length in every function.
        let alone = |ir: &mut Ir, op: Op| {
            let budget = 16 + 4 * op.walk(ir).count();
            report(ir, patterns, |driver, ir| driver.max_rewrites(Some(budget)).run(ir, op))
        };
        reports = ir.for_each_isolated(&functions, alone).into_iter().collect::<Result<_>>()?;
        if reports.iter().all(|report| report.outcome.converged) {
            reports.push(report(ir, patterns, |mut driver, ir| driver.run_on_ops(ir, &functions))?);
            return Ok(reports);
        }
    }
    reports.push(report(ir, patterns, |mut driver, ir| driver.run(ir, root))?);
    Ok(reports)
}

/// Patterns may pass through invalid IR on their way, so it is verified at the end, and blame is laid then.
fn apply(ir: &mut Ir, root: Op, patterns: &Patterns) -> Result<()> {
    let reports = rewrite(ir, root, patterns)?;
    let Some(last) = reports.iter().rev().find_map(|report| report.last) else { return Ok(()) };
    if let Some(Report { outcome, .. }) = reports.last().filter(|report| !report.outcome.converged) {
        let message = format_args!("rewriting does not converge; the pattern '{last}' applied last");
        ir.emit(outcome.warning.clone().unwrap_or_else(|| Diagnostic::warning(root.location(ir), message)));
    }
    root.verify(ir).map_err(|error| {
        let location = error.location();
        let mut touched = reports.iter().rev().flat_map(|report| &report.touched);
        match touched.find(|(op, _)| !op.is_erased(ir) && op.location(ir) == location) {
            Some((_, label)) => error.note(location, format_args!("the pattern '{label}' left it like this")),
            None => error.note(location, format_args!("after rewriting, in which the pattern '{last}' applied last")),
        }
    })
}
