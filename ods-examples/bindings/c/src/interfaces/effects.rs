//! The memory effects of an op.

use std::sync::{Arc, LazyLock, Mutex};

use opdef::effects::{Effect, MemoryEffects, NoMemoryEffect, RecursiveMemoryEffects};
use opdef::interface::{AsOp, Model};
use opdef::{Ir, Op, OpName};

use super::Known;
use super::effect::{Instance, MlirMemoryEffectInstance};
use crate::boundary::guard;
use crate::prelude::*;

pub(super) const INTERFACE: Known = Known { name: "MemoryEffectOpInterface", is_implemented: lists_effects };

fn lists_effects(name: OpName, context: &opdef::Context) -> bool {
    let is_effect = |name: &str| ["MemAlloc", "MemFree", "MemRead", "MemWrite"].contains(&name.trim_end_matches("At"));
    name.implements::<dyn MemoryEffects>(context)
        || name.has_trait::<NoMemoryEffect>()
        || name.traits().iter().any(|def| is_effect(def.id().name()))
}

callbacks! {
    /// Receives effects that are valid only during the call.
    MlirMemoryEffectInstancesCallback(length: isize, effects: Mut<MlirMemoryEffectInstance>, user_data: UserData);
    /// Passes the op's effects to `report`, which copies them. An op for which it passes none has no effect.
    OpdefEffectsCallback(
        op: MlirOperation,
        report: MlirMemoryEffectInstancesCallback,
        report_data: UserData,
        user_data: UserData,
    );
}

structure! {
    /// `construct` and `destruct` may be null.
    MlirMemoryEffectsOpInterfaceCallbacks {
        construct: OpdefUserDataCallback,
        destruct: OpdefUserDataCallback,
        get_effects: OpdefEffectsCallback,
        user_data: UserData,
    }
}

pub(crate) struct EffectsModel {
    ask: extern "C" fn(MlirOperation, MlirMemoryEffectInstancesCallback, UserData, UserData),
    resource: Resource,
}

/// Gathers what a callback reports. C gets it as user data.
#[derive(Clone, Copy, Default)]
struct Collector(usize);

impl Handle for Collector {
    const NAME: &str = "argument for reporting effects";

    fn from_bits(bits: usize) -> Self {
        Self(bits)
    }

    fn bits(self) -> usize {
        self.0
    }
}

owned! {
    Collector => Mutex<Vec<Effect>>;
}

extern "C" fn collect(length: isize, effects: Mut<MlirMemoryEffectInstance>, collector: UserData) {
    guard("the callback for reporting effects", || {
        let effects: Vec<Effect> = effects.to_vec(length).iter().map(|effect| effect.object().to_effect()).collect();
        lock(&Collector(collector.bits()).object()).extend(effects);
    });
}

struct Hook(Op);

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::new::<dyn MemoryEffects, _>(Hook));

impl AsOp for Hook {
    fn as_op(&self) -> Op {
        self.0
    }
}

impl MemoryEffects for Hook {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        let context = Context::of(ir);
        let model = lock(&context.hooks).effects.get(&self.0.name(ir)).cloned();
        let effects = Collector::lend(Mutex::default(), |collector| {
            let model = model?;
            let report_data = UserData::from_bits(collector.0);
            context.ask(ir, || (model.ask)(context.wrap(self.0), Some(collect), report_data, model.resource.data))?;
            Some(std::mem::take(&mut *lock(&collector.object())))
        });
        // Without an answer, no pass may take the op for harmless.
        effects.unwrap_or_else(|| vec![Effect::read(), Effect::write(), Effect::free()])
    }
}

/// The effects of `op` itself, without those of its regions.
fn own_effects(ir: &Ir, op: Op) -> Vec<Effect> {
    require!(lists_effects(op.name(ir), ir.context()), "'{}' does not list its effects", op.name(ir));
    if op.has_trait::<RecursiveMemoryEffects>(ir) {
        return op.cast::<dyn MemoryEffects>(ir).map(|op| op.list_effects(ir)).unwrap_or_default();
    }
    op.effects(ir).expect("the op lists its effects")
}

export!(
    fn mlirMemoryEffectsOpInterfaceTypeID() -> MlirTypeID {
        INTERFACE.id()
    }

    /// An op that has a model or no effects already stays as it is, with a diagnostic.
    fn mlirMemoryEffectsOpInterfaceAttachFallbackModel(
        context: MlirContext,
        name: MlirStringRef,
        callbacks: MlirMemoryEffectsOpInterfaceCallbacks,
    ) {
        let context = context.object();
        let ask = required(callbacks.get_effects);
        let resource = Resource::new(callbacks.user_data, callbacks.construct, callbacks.destruct);
        if let Some(name) = context.attach_model::<dyn MemoryEffects>(name, *MODEL) {
            lock(&context.hooks).effects.insert(name, Arc::new(EffectsModel { ask, resource }));
        }
    }

    /// Calls `callback` once, with the effects of the op itself. The op must have the interface.
    fn mlirMemoryEffectsOpInterfaceGetEffects(
        op: MlirOperation,
        callback: MlirMemoryEffectInstancesCallback,
        user_data: UserData,
    ) {
        let callback = required(callback);
        let handles: Vec<_> = op.read(|ir, op| {
            own_effects(ir, op)
                .iter()
                .map(|effect| MlirMemoryEffectInstance::new(Instance::of(ir.owner, effect)))
                .collect()
        });
        callback(count(&handles), Mut::to(&mut handles.clone()), user_data);
        handles.into_iter().for_each(Owned::destroy);
    }
);
