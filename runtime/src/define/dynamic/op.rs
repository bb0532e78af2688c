//! Turns the valid description of an op into its definition.

use std::collections::BTreeMap;

use super::op_spec::Hook;
use super::{FieldSpec, MatcherKind, OpSpec, leak, stand_in, verify};
use crate::definition::hooks::{Hooks, Inference};
use crate::definition::{Arg, Constraint, FieldDef, Kind, OpDef, OpShape, Relation, TraitDef, TraitId};
use crate::effects::{ConditionallySpeculatable, Effect, MemoryEffects, Speculatability};
use crate::interface::{Interface, InterfaceDef, Model};
use crate::syntax::op::AsmNamesHooks;
use crate::{Ir, Op, OpName};

/// The trait that stands for the op's matchers.
const MATCHERS: TraitId = TraitId::new(u64::from_be_bytes(*b"Matchers"), "Matchers");

pub(super) fn shape(dialect: &'static str, spec: &'static OpSpec) -> &'static OpShape {
    leak(OpShape::new(dialect, &spec.name, spec.fields.iter().map(field).collect::<Vec<_>>().leak()))
}

fn field(spec: &'static FieldSpec) -> FieldDef {
    let mut def = stand_in::field(spec);
    match &mut def.constraint {
        Constraint::Type(constraint) => *constraint = spec.matcher.type_constraint(),
        Constraint::Attr(constraint) => *constraint = spec.matcher.attr_constraint(),
        Constraint::Region(_) | Constraint::None => {}
    }
    if let Some(default) = &mut def.default
        && let Some(value) = spec.default
    {
        crate::attributes::bulk::pin(value);
        default.make = leak(move || value);
    }
    def
}

pub(super) fn define(spec: &'static OpSpec, shape: &'static OpShape, mut traits: Vec<&'static TraitDef>) -> OpName {
    traits.insert(0, matchers(spec));
    let mut def = OpDef::new(shape, &spec.docs, traits.leak(), hooks(spec));
    def.models = models(spec).leak();
    def.has_properties = !spec.is_like_irdl;
    def.format = spec.format.as_deref();
    OpName::leak(def)
}

/// A synthetic trait that verifies the op's matchers, and implies the type relations that drive inference.
fn matchers(spec: &'static OpSpec) -> &'static TraitDef {
    let def = TraitDef::new(MATCHERS).with_implies(type_relations(spec).map(leak).collect::<Vec<_>>().leak());
    leak(def.with_structural(spec.is_like_irdl).with_verify(leak(|ir: &Ir, op| verify::verify(spec, ir, op))))
}

/// A trait for each variable that several operands or results share.
pub(super) fn type_relations(spec: &OpSpec) -> impl Iterator<Item = TraitDef> {
    let mut groups = BTreeMap::<&str, Vec<Arg>>::new();
    for (index, field) in spec.fields.iter().enumerate() {
        if matches!(field.kind, Kind::Operand | Kind::Result)
            && let MatcherKind::Variable(name, _) = field.matcher.kind()
        {
            groups.entry(name).or_default().push(Arg::Field(index));
        }
    }
    let shared = groups.into_values().filter(|fields| fields.len() > 1);
    shared.map(|fields| TraitDef::new(MATCHERS).with_args(stand_in::args(fields)).with_relation(Relation::SameTypes))
}

impl TraitDef {
    /// Whether the runtime added this trait to stand for an op's matchers. No definition lists such a trait.
    pub(crate) fn is_synthetic(&self) -> bool {
        self.id == MATCHERS
    }
}

fn hooks(spec: &'static OpSpec) -> Hooks {
    type Lent<R> = &'static (dyn Fn(&Ir, Op) -> R + Sync);
    fn hook<R>(hook: &'static Option<Hook<R>>) -> Option<Lent<R>> {
        hook.as_deref().map(|hook| hook as _)
    }
    Hooks {
        verify: hook(&spec.hooks.verify),
        verify_regions: hook(&spec.hooks.verify_regions),
        fold: hook(&spec.hooks.fold),
        inference: hook(&spec.hooks.result_types).map(|infer| Inference { infer, accepts: PartialEq::eq }),
        // MLIR names no result of an op that it loads from IRDL.
        asm_names: spec.is_like_irdl.then_some(AsmNamesHooks::NUMBERS),
        ..Hooks::NONE
    }
}

/// Implements an interface of one method by a closure.
struct Closure<R: 'static>(Op, &'static Hook<R>);

impl<R> crate::interface::AsOp for Closure<R> {
    fn as_op(&self) -> Op {
        self.0
    }
}

impl MemoryEffects for Closure<Vec<Effect>> {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        (self.1)(ir, self.0)
    }
}

impl ConditionallySpeculatable for Closure<Speculatability> {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        (self.1)(ir, self.0)
    }
}

fn models(spec: &'static OpSpec) -> Vec<Model> {
    let effects = spec.hooks.effects.iter().map(|hook| Model::new::<dyn MemoryEffects, _>(move |op| Closure(op, hook)));
    let speculatability = (spec.hooks.speculatability.iter())
        .map(|hook| Model::new::<dyn ConditionallySpeculatable, _>(move |op| Closure(op, hook)));
    spec.models.iter().copied().chain(effects).chain(speculatability).collect()
}

/// The interface of each of the op's [`models`], which are not made until the op is known to be valid.
pub(super) fn interfaces(spec: &OpSpec) -> Vec<&'static InterfaceDef> {
    let effects = spec.hooks.effects.iter().map(|_| <dyn MemoryEffects as Interface>::DEF);
    let speculatability = spec.hooks.speculatability.iter().map(|_| <dyn ConditionallySpeculatable as Interface>::DEF);
    spec.models.iter().map(Model::interface).chain(effects).chain(speculatability).collect()
}
