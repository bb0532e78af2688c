//! Whether an op may run where the program would not have run it.

use std::sync::{Arc, LazyLock};

use opdef::effects::{AlwaysSpeculatable, ConditionallySpeculatable, RecursivelySpeculatable, Speculatability};
use opdef::interface::{AsOp, Model};
use opdef::{Ir, Op};

use super::Known;
use crate::prelude::*;

pub(super) const INTERFACE: Known = Known {
    name: "ConditionallySpeculatable",
    is_implemented: |name, context| {
        name.implements::<dyn ConditionallySpeculatable>(context)
            || name.has_trait::<AlwaysSpeculatable>()
            || name.has_trait::<RecursivelySpeculatable>()
    },
};

enumeration! {
    /// With the last answer, the op is speculatable if every op in its regions is.
    MlirSpeculatability {
        MlirSpeculatabilityNotSpeculatable => NOT = 0,
        MlirSpeculatabilitySpeculatable => ALWAYS = 1,
        MlirSpeculatabilityRecursivelySpeculatable => RECURSIVELY = 2,
    }
}

callbacks! {
    OpdefSpeculatabilityCallback(op: MlirOperation, user_data: UserData) -> MlirSpeculatability;
}

structure! {
    /// `construct` and `destruct` may be null.
    MlirConditionallySpeculatableOpInterfaceCallbacks {
        construct: OpdefUserDataCallback,
        destruct: OpdefUserDataCallback,
        get_speculatability: OpdefSpeculatabilityCallback,
        user_data: UserData,
    }
}

pub(crate) struct SpeculationModel {
    ask: extern "C" fn(MlirOperation, UserData) -> MlirSpeculatability,
    resource: Resource,
}

struct Hook(Op);

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::new::<dyn ConditionallySpeculatable, _>(Hook));

impl AsOp for Hook {
    fn as_op(&self) -> Op {
        self.0
    }
}

impl ConditionallySpeculatable for Hook {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let context = Context::of(ir);
        let model = lock(&context.hooks).speculation.get(&self.0.name(ir)).cloned();
        let answer = model.and_then(|model| context.ask(ir, || (model.ask)(context.wrap(self.0), model.resource.data)));
        match answer {
            Some(MlirSpeculatability::ALWAYS) => Speculatability::Speculatable,
            Some(MlirSpeculatability::RECURSIVELY) => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}

export!(
    fn mlirConditionallySpeculatableOpInterfaceTypeID() -> MlirTypeID {
        INTERFACE.id()
    }

    /// An op that answers this already keeps its answer, with a diagnostic.
    fn mlirConditionallySpeculatableOpInterfaceAttachFallbackModel(
        context: MlirContext,
        name: MlirStringRef,
        callbacks: MlirConditionallySpeculatableOpInterfaceCallbacks,
    ) {
        let context = context.object();
        let ask = required(callbacks.get_speculatability);
        let resource = Resource::new(callbacks.user_data, callbacks.construct, callbacks.destruct);
        if let Some(name) = context.attach_model::<dyn ConditionallySpeculatable>(name, *MODEL) {
            lock(&context.hooks).speculation.insert(name, Arc::new(SpeculationModel { ask, resource }));
        }
    }

    /// An op without the interface is not speculatable.
    fn mlirConditionallySpeculatableOpInterfaceGetSpeculatability(op: MlirOperation) -> MlirSpeculatability {
        match op.read(|ir, op| op.speculatability(ir)) {
            Speculatability::NotSpeculatable => MlirSpeculatability::NOT,
            Speculatability::Speculatable => MlirSpeculatability::ALWAYS,
            Speculatability::RecursivelySpeculatable => MlirSpeculatability::RECURSIVELY,
        }
    }
);
