//! One memory effect.

use std::ffi::c_int;
use std::sync::Mutex;

use opdef::attributes::SymbolRefAttr;
use opdef::effects::{DefaultResource, Effect, EffectKind, EffectTarget, Resource as _, ResourceDef};

use crate::prelude::*;

handles! {
    /// A kind of effect.
    MlirMemoryEffect("void");
    /// What an effect acts on.
    MlirSideEffectResource("void");
    /// An effect with its resource, its target and its details.
    MlirMemoryEffectInstance("void");
}

const KINDS: [EffectKind; 4] = [EffectKind::Allocate, EffectKind::Free, EffectKind::Read, EffectKind::Write];

/// The resources that C has seen.
static RESOURCES: Mutex<Vec<&ResourceDef>> = Mutex::new(Vec::new());

/// An effect in C's terms, as one without a target has no context.
#[derive(Clone, Copy, Default)]
pub(crate) struct Instance {
    kind: MlirMemoryEffect,
    resource: MlirSideEffectResource,
    value: MlirValue,
    symbol: MlirAttribute,
    parameters: MlirAttribute,
    stage: u32,
    is_full: bool,
}

owned! {
    MlirMemoryEffectInstance => Instance;
}

impl MlirMemoryEffect {
    fn of(kind: EffectKind) -> Self {
        Self(1 + KINDS.iter().position(|&known| known == kind).expect("every kind is listed"))
    }

    fn kind(self) -> EffectKind {
        KINDS.get(self.0.wrapping_sub(1)).copied().unwrap_or_else(|| self.reject())
    }
}

impl MlirSideEffectResource {
    fn of(def: &'static ResourceDef) -> Self {
        let mut known = lock(&RESOURCES);
        if !known.contains(&def) {
            known.push(def);
        }
        Self(1 + known.iter().position(|&other| other == def).expect("it was just added"))
    }

    fn def(self) -> &'static ResourceDef {
        let def = lock(&RESOURCES).get(self.0.wrapping_sub(1)).copied();
        def.unwrap_or_else(|| self.reject())
    }
}

impl Instance {
    pub(super) fn of(context: &Context, effect: &Effect) -> Self {
        let symbol = if let Some(EffectTarget::Symbol(symbol)) = effect.target { Some(symbol.into()) } else { None };
        Self {
            kind: MlirMemoryEffect::of(effect.kind),
            resource: MlirSideEffectResource::of(effect.resource),
            value: context.wrap_optional(effect.value()),
            symbol: context.wrap_optional(symbol),
            parameters: context.wrap_optional(effect.parameters),
            stage: effect.stage,
            is_full: effect.is_full,
        }
    }

    pub(super) fn to_effect(self) -> Effect {
        let mut effect = Effect::new(self.kind.kind()).with_resource(self.resource.def()).at_stage(self.stage);
        effect.is_full = self.is_full;
        effect.parameters = self.parameters.optional();
        let symbol = self.symbol.non_null().map(|symbol| symbol.view::<SymbolRefAttr>().into());
        effect.target = self.value.optional().map(EffectTarget::Value).or(symbol);
        effect
    }
}

/// Declares a constructor for each kind of target, with the field that it sets and that field's value.
macro_rules! constructors {
    ($($(#[doc = $doc:literal])* $create:ident($($target:ident: $ty:ty => $field:ident = $value:expr)?);)*) => {
        export! {$(
            $(#[doc = $doc])*
            fn $create(
                kind: MlirMemoryEffect,
                $($target: $ty,)?
                parameters: MlirAttribute,
                stage: c_int,
                is_full: bool,
                resource: MlirSideEffectResource,
            ) -> MlirMemoryEffectInstance {
                let Ok(stage) = stage.try_into() else { misuse!("the stage is negative") };
                let instance = Instance { kind, resource, parameters, stage, is_full, ..Instance::default() };
                $(let instance = Instance { $field: $value, ..instance };)?
                // A wrong handle is reported now, and not when the effect is used.
                instance.to_effect();
                MlirMemoryEffectInstance::new(instance)
            }
        )*}
    };
}

impl MlirValue {
    fn expect(self, is_kind: fn(Self) -> bool, kind: &str) -> Self {
        require!(is_kind(self), "the value is no {kind}");
        self
    }
}

export!(
    fn mlirMemoryEffectsAllocateGet() -> MlirMemoryEffect {
        MlirMemoryEffect::of(EffectKind::Allocate)
    }

    fn mlirMemoryEffectsFreeGet() -> MlirMemoryEffect {
        MlirMemoryEffect::of(EffectKind::Free)
    }

    fn mlirMemoryEffectsReadGet() -> MlirMemoryEffect {
        MlirMemoryEffect::of(EffectKind::Read)
    }

    fn mlirMemoryEffectsWriteGet() -> MlirMemoryEffect {
        MlirMemoryEffect::of(EffectKind::Write)
    }

    fn mlirMemoryEffectGetEffectID(kind: MlirMemoryEffect) -> MlirTypeID {
        MlirTypeID::named(&format!("effect {:?}", kind.kind()))
    }

    /// Memory in general.
    fn mlirSideEffectsDefaultResourceGet() -> MlirSideEffectResource {
        MlirSideEffectResource::of(DefaultResource::DEF)
    }
);

constructors! {
    /// The caller owns the instance. `parameters` may be null, and `is_full` says that every element is affected.
    mlirMemoryEffectInstanceCreate();
    mlirMemoryEffectInstanceCreateForOpOperand(
        usage: MlirOpOperand => value = usage.read(|ir, usage| ir.wrap(ir.used_value(usage)))
    );
    mlirMemoryEffectInstanceCreateForOpResult(
        result: MlirValue => value = result.expect(MlirValue::is_result, "result")
    );
    mlirMemoryEffectInstanceCreateForBlockArgument(
        argument: MlirValue => value = argument.expect(MlirValue::is_argument, "block argument")
    );
    mlirMemoryEffectInstanceCreateForSymbol(reference: MlirAttribute => symbol = reference);
}

export!(
    fn mlirMemoryEffectInstanceClone(effect: MlirMemoryEffectInstance) -> MlirMemoryEffectInstance {
        MlirMemoryEffectInstance::new(*effect.object())
    }

    fn mlirMemoryEffectInstanceDestroy(effect: MlirMemoryEffectInstance) {
        effect.destroy()
    }

    fn mlirMemoryEffectInstanceGetEffect(effect: MlirMemoryEffectInstance) -> MlirMemoryEffect {
        effect.object().kind
    }

    fn mlirMemoryEffectInstanceGetResource(effect: MlirMemoryEffectInstance) -> MlirSideEffectResource {
        effect.object().resource
    }

    fn mlirMemoryEffectInstanceGetStage(effect: MlirMemoryEffectInstance) -> c_int {
        effect.object().stage.cast_signed()
    }

    fn mlirMemoryEffectInstanceGetEffectOnFullRegion(effect: MlirMemoryEffectInstance) -> bool {
        effect.object().is_full
    }

    /// This and the next two return null if the effect has no such part.
    fn mlirMemoryEffectInstanceGetParameters(effect: MlirMemoryEffectInstance) -> MlirAttribute {
        effect.object().parameters
    }

    fn mlirMemoryEffectInstanceGetValue(effect: MlirMemoryEffectInstance) -> MlirValue {
        effect.object().value
    }

    fn mlirMemoryEffectInstanceGetSymbolRef(effect: MlirMemoryEffectInstance) -> MlirAttribute {
        effect.object().symbol
    }
);
