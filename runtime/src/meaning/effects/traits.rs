//! The traits through which a definition states its effects and its speculatability.

use std::marker::PhantomData;

use super::query::OwnEffects;
use super::{DefaultResource, Effect, EffectKind, Resource};
use crate::attributes::SymbolRefAttr;
use crate::definition::{Condition, FieldArg, Kind, OpTrait, Rule};
use crate::traits::NEEDS_REGION;
use crate::{Ir, Op};

/// An effect list hides the op's regions from every pass, so the author must have meant that.
const REGIONS_ARE_ACCOUNTED_FOR: Rule = Rule::new(
    Condition::Any(&[
        Condition::AtMost(Kind::Region, 0),
        Condition::Trait(RecursiveMemoryEffects::ID),
        Condition::Trait(EffectsCoverRegions::ID),
    ]),
    "would hide what the ops in the region do; add `RecursiveMemoryEffects` to count their effects too, or \
     `EffectsCoverRegions` if they can have no others",
);

/// The op has no effect and cannot trap: it may be erased, merged and hoisted.
#[derive(Debug, crate::OpTrait)]
#[op_trait(implies = [NoMemoryEffect, AlwaysSpeculatable])]
pub struct Pure;

/// The op is [`Pure`] if every op in its regions is.
#[derive(Debug, crate::OpTrait)]
#[op_trait(implies = [RecursiveMemoryEffects, RecursivelySpeculatable])]
pub struct RecursivelyPure;

/// The op itself has no effect. It may still trap, so it may be erased and merged but not hoisted.
#[derive(Debug, crate::OpTrait)]
#[op_trait(rules = [REGIONS_ARE_ACCOUNTED_FOR])]
pub struct NoMemoryEffect;

/// The op has the effects of the ops in its regions, beside any that it lists itself.
#[derive(Debug, crate::OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct RecursiveMemoryEffects;

/// The effects that the op lists stand for its regions too, so passes need not look inside.
#[derive(Debug, crate::OpTrait)]
#[op_trait(conflicts = [RecursiveMemoryEffects], rules = [NEEDS_REGION])]
pub struct EffectsCoverRegions;

/// Running the op matters even if it only reads, as when it can report something or fail. It is never erased
/// as dead, nor merged with its like.
#[derive(Debug, crate::OpTrait)]
#[op_trait(conflicts = [NoMemoryEffect])]
pub struct NeverDead;

/// The op ends and does not trap, whatever its operands hold.
#[derive(Debug, crate::OpTrait)]
pub struct AlwaysSpeculatable;

/// The op is speculatable if every op in its regions is.
#[derive(Debug, crate::OpTrait)]
#[op_trait(conflicts = [AlwaysSpeculatable], rules = [NEEDS_REGION])]
pub struct RecursivelySpeculatable;

/// How much of its target an effect reaches: [`PartialEffect`] or [`FullEffect`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an extent",
    label = "expected `PartialEffect` or `FullEffect`"
)]
pub trait Extent: sealed::IsFull + 'static {}

mod sealed {
    pub trait IsFull {
        const IS_FULL: bool;
    }
}

/// The effect may reach any part of its target.
#[derive(Debug)]
pub struct PartialEffect;

/// The effect reaches every element of its target.
#[derive(Debug)]
pub struct FullEffect;

impl Extent for PartialEffect {}

impl Extent for FullEffect {}

impl sealed::IsFull for PartialEffect {
    const IS_FULL: bool = false;
}

impl sealed::IsFull for FullEffect {
    const IS_FULL: bool = true;
}

/// The fact that an effect trait publishes.
pub(crate) struct DeclaredEffect {
    /// Without a target.
    pub(crate) effect: Effect,
    pub(crate) field: Option<usize>,
}

impl DeclaredEffect {
    const fn new<F: FieldArg, R: Resource, E: Extent>(kind: EffectKind, stage: u32) -> Self {
        let effect = Effect::new(kind).of::<R>().at_stage(stage);
        Self { effect: if E::IS_FULL { effect.full() } else { effect }, field: F::ARG.field() }
    }

    /// The effect that a trait declares, if it is such a trait.
    pub(crate) fn of(def: &crate::definition::TraitDef) -> Option<&'static Self> {
        (def.fact? as &dyn std::any::Any).downcast_ref()
    }

    /// Adds the effect once for each thing that `op` holds in the field.
    pub(super) fn instantiate(&self, ir: &Ir, op: Op, effects: &mut OwnEffects) {
        let Some(field) = self.field else { return effects.push(self.effect) };
        effects.extend(op.field_values(ir, field).iter().map(|&value| self.effect.on(value)));
        if let Some(attr) = op.field_attr(ir, field) {
            effects.push(attr.cast::<SymbolRefAttr>().map_or(self.effect, |symbol| self.effect.on(symbol)));
        }
    }
}

const TARGET_IS_A_VALUE_OR_SYMBOL: Rule = Rule::new(
    Condition::ArgsAre(&[Kind::Operand, Kind::Result, Kind::Attr]),
    "needs an operand, a result or a symbol reference as its target; name such a field, or none",
);

const TARGETS_NO_VALUE: Condition = Condition::ArgsAre(&[Kind::Attr]);
const VALUE_NEEDS_AN_ADDRESS: &str =
    "targets a value, but no value points into a non-addressable resource; write `()` in place of the field";

/// Declares the trait for one kind of effect, and its short form for the default resource.
macro_rules! effect_traits {
    ($($(#[$doc:meta])* $name:ident, $short:ident = $kind:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// The parameters are the field that it acts on (`()` for none), the [`Resource`], the stage and the
        /// [`Extent`]. An op may list several effects.
        #[derive(Debug, crate::OpTrait)]
        #[op_trait(
            args = [F::ARG],
            conflicts = [NoMemoryEffect],
            rules = [
                TARGET_IS_A_VALUE_OR_SYMBOL,
                Rule::new(
                    if R::DEF.is_addressable() { Condition::Holds(true) } else { TARGETS_NO_VALUE },
                    VALUE_NEEDS_AN_ADDRESS,
                ),
                REGIONS_ARE_ACCOUNTED_FOR,
            ],
            fact = DeclaredEffect::new::<F, R, E>(EffectKind::$kind, STAGE),
        )]
        pub struct $name<F: FieldArg = (), R: Resource = DefaultResource, const STAGE: u32 = 0, E: Extent = PartialEffect>(
            PhantomData<(F, R, E)>,
        );

        #[doc = concat!("[`", stringify!($name), "`] on the default resource, at a stage.")]
        pub type $short<F, const STAGE: u32, E = PartialEffect> = $name<F, DefaultResource, STAGE, E>;
    )*};
}

effect_traits! {
    /// The op reads, as in `MemRead` or `MemRead<source>`. If it does nothing else, it is dead once unused.
    MemRead, MemReadAt = Read;
    /// The op writes, as in `MemWrite` or `MemWrite<target>`.
    MemWrite, MemWriteAt = Write;
    /// The op allocates, as in `MemAlloc<result>`. An allocation that is an unused result is dead.
    MemAlloc, MemAllocAt = Allocate;
    /// The op frees, as in `MemFree<buffer>`.
    MemFree, MemFreeAt = Free;
}
