//! Running pipelines.

use std::sync::Mutex;

use opdef::ir::Stream;

use super::MlirPass;
use super::instrument::{Dumps, MlirPassDisplayMode, statistics_report, timing_report};
use super::pipeline::MlirOpPassManager;
use crate::ir::MlirOpPrintingFlags;
use crate::prelude::*;

handles! {
    MlirPassManager("void", mlirPassManagerIsNull);
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Manager {
    root: MlirOpPassManager,
    skips_verifier: bool,
    dumps: Dumps,
    has_timing: bool,
    statistics: Option<MlirPassDisplayMode>,
}

owned! {
    MlirPassManager => Mutex<Manager>;
}

impl MlirPassManager {
    fn create(context: MlirContext, anchor: &str) -> Self {
        let root = MlirOpPassManager::create(Context::clone(&context.object()), anchor);
        Self::new(Mutex::new(Manager { root, ..Manager::default() }))
    }

    fn manager(self) -> Manager {
        *lock(&self.object())
    }

    fn run(self, op: MlirOperation) -> bool {
        let Manager { root, skips_verifier, dumps, has_timing, statistics } = self.manager();
        let context = root.object().context.clone();
        context.gather_canonicalization_patterns();
        if !root.initialize() {
            return false;
        }
        let outcome = context.attempt(|ir| {
            let op = ir.get(op);
            let mut pipeline = root.build(ir.context(), op)?;
            pipeline.verify_each(!skips_verifier);
            let run = |ir: &mut opdef::Ir| context.in_pool(|| pipeline.run_with(ir, op, &dumps));
            // In a watched `Ir`, the functions beside the one that a pass runs on stay readable.
            let outcome = if dumps.shows_module { ir.watch_rewrites(|_, _| {}, run) } else { run(ir) };
            if has_timing {
                ir.write(Stream::Error, timing_report(&pipeline));
            }
            if let Some(mode) = statistics {
                ir.write(Stream::Error, statistics_report(&pipeline, mode));
            }
            outcome
        });
        outcome.is_some()
    }
}

export!(
    /// A pass manager for an op of any kind that is isolated from above.
    fn mlirPassManagerCreate(context: MlirContext) -> MlirPassManager {
        MlirPassManager::create(context, "any")
    }

    fn mlirPassManagerCreateOnOperation(context: MlirContext, anchor: MlirStringRef) -> MlirPassManager {
        MlirPassManager::create(context, &anchor.text())
    }

    fn mlirPassManagerDestroy(manager: MlirPassManager) {
        if !manager.is_null() {
            manager.manager().root.discard();
            manager.destroy();
        }
    }

    fn mlirPassManagerGetAsOpPassManager(manager: MlirPassManager) -> MlirOpPassManager {
        manager.manager().root
    }

    fn mlirPassManagerGetNestedUnder(manager: MlirPassManager, name: MlirStringRef) -> MlirOpPassManager {
        manager.manager().root.nest(name)
    }

    fn mlirPassManagerAddOwnedPass(manager: MlirPassManager, pass: MlirPass) {
        manager.manager().root.add(pass)
    }

    fn mlirPassManagerRunOnOp(manager: MlirPassManager, op: MlirOperation) -> MlirLogicalResult {
        manager.run(op).into()
    }

    /// Whether to verify after each pass that changed something. The default is yes.
    fn mlirPassManagerEnableVerifier(manager: MlirPassManager, enable: bool) {
        lock(&manager.object()).skips_verifier = !enable
    }

    /// Prints to the standard error, so `directory` must be empty.
    fn mlirPassManagerEnableIRPrinting(
        manager: MlirPassManager,
        before: bool,
        after: bool,
        shows_module: bool,
        only_after_change: bool,
        only_after_failure: bool,
        flags: MlirOpPrintingFlags,
        directory: MlirStringRef,
    ) {
        require!(directory.bytes().is_empty(), "the IR cannot be printed to a directory; pass an empty string");
        let options = flags.options();
        lock(&manager.object()).dumps =
            Dumps { before, after, shows_module, only_after_change, only_after_failure, options };
    }

    /// This and the next print a report to the standard error after each run.
    fn mlirPassManagerEnableTiming(manager: MlirPassManager) {
        lock(&manager.object()).has_timing = true
    }

    fn mlirPassManagerEnableStatistics(manager: MlirPassManager, mode: MlirPassDisplayMode) {
        lock(&manager.object()).statistics = Some(mode);
    }
);
