//! Passes that are written in C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use opdef::pass::FnPass;
use opdef::{Ir, Op, Result};

use super::{MlirPass, Pass};
use crate::context::silent_failure;
use crate::ir::MlirDialectHandle;
use crate::prelude::*;

handles! {
    /// One run of a pass that is written in C.
    MlirExternalPass("void");
}

callbacks! {
    OpdefPassInitializeCallback(context: MlirContext, user_data: UserData) -> MlirLogicalResult;
    OpdefPassCloneCallback(user_data: UserData) -> UserData;
    OpdefPassRunCallback(op: MlirOperation, pass: MlirExternalPass, user_data: UserData);
}

structure! {
    /// Only `run` is required. `initialize` is called before the first run. `clone` never is, as the pass stays on the
    /// calling thread.
    MlirExternalPassCallbacks {
        construct: OpdefUserDataCallback,
        destruct: OpdefUserDataCallback,
        initialize: OpdefPassInitializeCallback,
        clone: OpdefPassCloneCallback,
        run: OpdefPassRunCallback,
    }
}

owned! {
    // Whether the run has failed.
    MlirExternalPass => AtomicBool;
}

pub(crate) struct ExternalPass {
    pub(super) argument: String,
    /// Empty if the pass runs on any op.
    anchor: String,
    dialects: Vec<MlirDialectHandle>,
    callbacks: MlirExternalPassCallbacks,
    is_initialized: AtomicBool,
    resource: Resource,
}

impl ExternalPass {
    pub(super) fn join(&self, context: &Context) {
        context.prepare_for_callbacks();
        for &handle in &self.dialects {
            context.register(handle);
            context.load(handle.dialect().name.into());
        }
    }

    pub(super) fn initialize(&self, context: &Context) -> bool {
        let Some(initialize) = self.callbacks.initialize else { return true };
        let is_ready =
            self.is_initialized.load(Ordering::Relaxed) || initialize(context.handle, self.resource.data).is_success();
        self.is_initialized.store(is_ready, Ordering::Relaxed);
        is_ready
    }

    /// The pass for a run that starts at `root`.
    pub(super) fn build(self: Arc<Self>, context: &opdef::Context, root: Op) -> Result<FnPass> {
        // C may give any text, and the runtime wants a name that a pipeline could spell.
        let words =
            self.argument.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-");
        let anchor = (!self.anchor.is_empty()).then(|| context.op_name(&self.anchor));
        let pass =
            FnPass::new(if name.is_empty() { "external" } else { &name }, move |ir, op| self.run(ir, op, op != root))?;
        Ok(match anchor {
            Some(anchor) => pass.on(anchor),
            None => pass,
        })
    }

    fn run(&self, ir: &mut Ir, op: Op, is_nested: bool) -> Result<()> {
        let context = Context::of(ir);
        let has_failed = MlirExternalPass::lend(AtomicBool::new(false), |pass| {
            let run = || required(self.callbacks.run)(context.wrap(op), pass, self.resource.data);
            context.lend_mut(ir, is_nested, run).map(|()| pass.object().load(Ordering::Relaxed))
        });
        match has_failed {
            Some(false) => Ok(()),
            Some(true) => Err(silent_failure()),
            None => Err(op.plain_error(ir, format_args!("the pass '{}' made a call that was refused", self.argument))),
        }
    }
}

export!(
    /// `op_name` is empty for a pass on any op. `construct` is called now, and `destruct` when the pass manager that
    /// owns the pass is destroyed.
    fn mlirCreateExternalPass(
        _id: MlirTypeID,
        _name: MlirStringRef,
        argument: MlirStringRef,
        _description: MlirStringRef,
        op_name: MlirStringRef,
        num_dialects: isize,
        dialects: Mut<MlirDialectHandle>,
        callbacks: MlirExternalPassCallbacks,
        user_data: UserData,
    ) -> MlirPass {
        required(callbacks.run);
        MlirPass::new(Pass::External(Arc::new(ExternalPass {
            argument: argument.text().into(),
            anchor: op_name.text().into(),
            dialects: dialects.to_vec(num_dialects),
            callbacks,
            is_initialized: AtomicBool::new(false),
            resource: Resource::new(user_data, callbacks.construct, callbacks.destruct),
        })))
    }

    fn mlirExternalPassSignalFailure(pass: MlirExternalPass) {
        pass.object().store(true, Ordering::Relaxed)
    }
);
