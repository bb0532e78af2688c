//! Traits.

use std::sync::{Arc, LazyLock};

use opdef::definition::TraitDef;
use opdef::dynamic::TraitSpec;
use opdef::effects::RecursiveMemoryEffects;
use opdef::traits::{IsolatedFromAbove, NoTerminator, Terminator};
use opdef::{Diagnostic, Ir, Op, OpName, OpTrait, Result};

use super::MlirDynamicOpDefinition;
use crate::prelude::*;

handles! {
    /// A trait that is yet to be attached.
    MlirDynamicOpTrait("void");
}

callbacks! {
    /// Says what is wrong with `mlirEmitError`, and cannot change the IR.
    OpdefVerifyCallback(op: MlirOperation, user_data: UserData) -> MlirLogicalResult;
}

structure! {
    /// Each may be null. `verifyRegionTrait` runs once the ops in the regions are known to be valid.
    MlirDynamicOpTraitCallbacks {
        construct: OpdefUserDataCallback,
        destruct: OpdefUserDataCallback,
        verify_trait: OpdefVerifyCallback,
        verify_region_trait: OpdefVerifyCallback,
    }
}

pub(crate) struct CallbackTrait {
    id: MlirTypeID,
    callbacks: MlirDynamicOpTraitCallbacks,
    resource: Resource,
}

#[derive(Clone)]
pub(crate) enum Trait {
    Standard(&'static TraitDef),
    Callbacks(Arc<CallbackTrait>),
}

owned! {
    MlirDynamicOpTrait => Trait;
}

/// The one trait through which the runtime reaches all of an op's [`CallbackTrait`]s.
static CALLBACKS: LazyLock<&TraitDef> = LazyLock::new(|| {
    TraitSpec::define(
        "VerifiedByCallbacks",
        |ir, op| verify(ir, op, |callbacks| callbacks.verify_trait),
        |ir, op| verify(ir, op, |callbacks| callbacks.verify_region_trait),
    )
});

fn verify(ir: &Ir, op: Op, stage: fn(&MlirDynamicOpTraitCallbacks) -> OpdefVerifyCallback) -> Result<()> {
    let context = Context::of(ir);
    let traits = lock(&context.hooks).traits.get(&op.name(ir)).cloned().unwrap_or_default();
    for own in traits {
        let Some(callback) = stage(&own.callbacks) else { continue };
        let (answer, emitted) = context.lend(ir, || callback(context.wrap(op), own.resource.data));
        if !answer.is_some_and(MlirLogicalResult::is_success) {
            let error = emitted.into_iter().reduce(Diagnostic::followed_by);
            return Err(error.unwrap_or_else(|| op.error(ir, "failed to verify a trait")));
        }
        emitted.into_iter().for_each(|diagnostic| ir.emit(diagnostic));
    }
    Ok(())
}

fn standard_id(def: &TraitDef) -> MlirTypeID {
    MlirTypeID::named(&format!("trait {}", def.id().name()))
}

impl Context {
    pub(crate) fn has_trait(&self, name: OpName, id: MlirTypeID) -> bool {
        name.traits().iter().any(|def| standard_id(def) == id)
            || lock(&self.hooks).traits.get(&name).is_some_and(|traits| traits.iter().any(|own| own.id == id))
    }

    /// Returns whether the op has got a trait that it did not have.
    fn attach_trait(&self, name: OpName, added: Trait) -> bool {
        let (id, def) = match &added {
            Trait::Standard(def) => (standard_id(def), *def),
            Trait::Callbacks(own) => (own.id, *CALLBACKS),
        };
        if self.has_trait(name, id) {
            return false;
        }
        let has_def = name.traits().iter().any(|own| own.id() == def.id());
        if !has_def && self.attempt(|ir| ir.context_mut()?.attach_trait(name, def)).is_none() {
            return false;
        }
        if let Trait::Callbacks(own) = added {
            self.prepare_for_callbacks();
            lock(&self.hooks).traits.entry(name).or_default().push(own);
        }
        true
    }
}

macro_rules! standard_traits {
    ($($(#[doc = $doc:literal])* $name:ident: $create:ident, $id:ident;)*) => {
        export! {$(
            $(#[doc = $doc])*
            fn $create() -> MlirDynamicOpTrait { MlirDynamicOpTrait::new(Trait::Standard($name::DEF)) }
            fn $id() -> MlirTypeID { standard_id($name::DEF) }
        )*}
    };
}

standard_traits! {
    /// The op ends a block.
    Terminator: mlirDynamicOpTraitIsTerminatorCreate, mlirDynamicOpTraitIsTerminatorGetTypeID;
    /// The op's blocks need no terminator.
    NoTerminator: mlirDynamicOpTraitNoTerminatorCreate, mlirDynamicOpTraitNoTerminatorGetTypeID;
    /// The op's regions use no value from outside. This must be attached before the first such op is made.
    IsolatedFromAbove: mlirDynamicOpTraitIsIsolatedFromAboveCreate, mlirDynamicOpTraitIsIsolatedFromAboveGetTypeID;
    /// The op's effects are those of the ops in its regions, and any that its model lists.
    RecursiveMemoryEffects: mlirDynamicOpTraitRecursiveMemoryEffectsCreate,
        mlirDynamicOpTraitRecursiveMemoryEffectsGetTypeID;
}

export!(
    /// `construct` is called now, and `destruct` when the trait is refused or destroyed, or its context is.
    fn mlirDynamicOpTraitCreate(
        id: MlirTypeID,
        callbacks: MlirDynamicOpTraitCallbacks,
        user_data: UserData,
    ) -> MlirDynamicOpTrait {
        let resource = Resource::new(user_data, callbacks.construct, callbacks.destruct);
        MlirDynamicOpTrait::new(Trait::Callbacks(Arc::new(CallbackTrait { id, callbacks, resource })))
    }

    /// Destroys a trait that was not attached.
    fn mlirDynamicOpTraitDestroy(op_trait: MlirDynamicOpTrait) {
        op_trait.destroy()
    }

    /// Uses the trait up. Returns false if the op has it already, or after a diagnostic if it cannot have it.
    fn mlirDynamicOpTraitAttach(op_trait: MlirDynamicOpTrait, name: MlirStringRef, context: MlirContext) -> bool {
        let added = Arc::unwrap_or_clone(op_trait.take());
        let context = context.object();
        context.attach_trait(context.registered_op(name), added)
    }

    fn mlirDynamicOpDefinitionAddTrait(definition: MlirDynamicOpDefinition, op_trait: MlirDynamicOpTrait) -> bool {
        let added = Arc::unwrap_or_clone(op_trait.take());
        let (context, name) = definition.open();
        context.attach_trait(name, added)
    }
);
