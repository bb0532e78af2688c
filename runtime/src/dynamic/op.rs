//! Turns the description of an op into its definition, by the rules that compiled definitions meet.

use std::collections::BTreeMap;

use opdef_format::OpFormat;

use rustc_hash::FxHashSet;

use super::load::Scope;
use super::op_spec::Hook;
use super::{FieldSpec, MatcherKind, OpSpec, leak, verify};
use crate::constraints::{AnyRegion, RegionConstraint};
use crate::definition::check::{Mistake, check, check_format, check_interfaces};
use crate::definition::hooks::{Hooks, Inference};
use crate::definition::{
    Arg, Arity, Constraint, DefaultValue, FieldDef, Kind, Literal, OpDef, OpShape, OpTrait, Relation, Successor,
    TraitDef, TraitId,
};
use crate::effects::{ConditionallySpeculatable, Effect, MemoryEffects, Speculatability};
use crate::interface::Model;
use crate::rewrite::ConstantLike;
use crate::{Ir, Op, OpName, Region, Result};

/// The trait that stands for the op's matchers.
const MATCHERS: TraitId = TraitId::new(u64::from_be_bytes(*b"Matchers"), "Matchers");

pub(super) fn shape(dialect: &'static str, spec: &'static OpSpec) -> Result<&'static OpShape, String> {
    let mut names = FxHashSet::default();
    if let Some(repeated) = spec.fields.iter().find(|field| !names.insert(&field.name)) {
        return Err(format!("two fields are called `{}`; rename one", repeated.name));
    }
    let fields: Result<Vec<_>, _> = spec.fields.iter().map(field).collect();
    Ok(leak(OpShape::new(dialect, &spec.name, fields?.leak())))
}

fn field(spec: &'static FieldSpec) -> Result<FieldDef, String> {
    let FieldSpec { name, kind, matcher, .. } = spec;
    let mut def = match (kind, spec.arity) {
        (_, Arity::Nested) | (Kind::Attr, Arity::Variadic) => {
            return Err(format!("the {} `{name}` cannot be {:?}; choose another arity", kind.noun(), spec.arity));
        }
        (Kind::Operand | Kind::Result, _) => FieldDef::new(*kind, Constraint::Type(matcher.type_constraint())),
        (Kind::Attr, _) => FieldDef::new(*kind, Constraint::Attr(matcher.attr_constraint())),
        (Kind::Region, _) => Region::field("", AnyRegion::DEF),
        (Kind::Successor, _) => Successor::field(""),
    };
    (def.name, def.arity) = (name, spec.arity);
    if let Some(value) = spec.default {
        let literal = if matcher.accepts(value) { Literal::Other } else { Literal::Refused };
        def = def.defaulting_to(DefaultValue { make: leak(move || value), is_stored: def.is_single(), literal });
    }
    if *kind == Kind::Attr {
        def.is_flag =
            !def.is_single() && matches!(matcher.kind(), MatcherKind::Is(value) if *value == crate::Attribute::unit());
        def.arity = if def.default.is_some() { Arity::Optional } else { def.arity };
    }
    Ok(def)
}

pub(super) fn define(spec: &'static OpSpec, shape: &'static OpShape, scope: &Scope<'_>) -> Result<OpName, String> {
    let declared = spec.traits.iter().map(|op_trait| op_trait.resolve(shape.fields, scope));
    let traits: Vec<_> = std::iter::once(Ok(matchers(spec))).chain(declared).collect::<Result<_, _>>()?;
    let (traits, models) = (&*traits.leak(), &*models(spec).leak());
    refuse(check(shape, traits))?;
    refuse(check_interfaces(traits, &models.iter().map(Model::interface).collect::<Vec<_>>()))?;
    if spec.hooks.fold.is_none() && TraitDef::find_in(traits, ConstantLike::ID).is_some() {
        return Err(format!("`{shape}` has no folder; that of a `ConstantLike` op returns its constant"));
    }
    let mut def = OpDef { models, ..OpDef::new(shape, &spec.docs, traits, hooks(spec)) };
    def.has_properties = !spec.is_like_irdl;
    if let Some(text) = &spec.format {
        let format =
            OpFormat::parse(text, &crate::format::described(shape.fields)).map_err(|error| error.to_string())?;
        if let Some(custom) = format.directives().next() {
            return Err(format!("`{}` needs a Rust type, which an op defined at run time cannot name", custom.text));
        }
        let hazards: Vec<_> = format.overlaps().iter().filter_map(|overlap| overlap.hazard()).collect();
        refuse(check_format(shape, traits, def.hooks.inference, format.spelled_types(), &hazards))?;
        def = def.with_format(text, &[]);
    }
    Ok(OpName::leak(def))
}

fn refuse(mistake: Option<Mistake>) -> Result<(), String> {
    mistake.map_or(Ok(()), |mistake| Err(mistake.message.as_str().into()))
}

/// A trait that checks the matchers, and from which types are inferred wherever fields share a variable.
fn matchers(spec: &'static OpSpec) -> &'static TraitDef {
    let mut groups = BTreeMap::<&str, Vec<Arg>>::new();
    for (index, field) in spec.fields.iter().enumerate() {
        if let (Kind::Operand | Kind::Result, MatcherKind::Variable(name, _)) = (field.kind, field.matcher.kind()) {
            groups.entry(name).or_default().push(Arg::Field(index));
        }
    }
    let relations = (groups.into_values().filter(|fields| fields.len() > 1))
        .map(|fields| leak(TraitDef::new(MATCHERS).with_args(fields.leak()).with_relation(Relation::SameTypes)));
    let def = TraitDef::new(MATCHERS).with_implies(relations.collect::<Vec<_>>().leak());
    leak(def.with_structural(spec.is_like_irdl).with_verify(leak(|ir: &Ir, op| verify::verify(spec, ir, op))))
}

impl TraitDef {
    /// Whether the runtime added this to stand for an op's matchers, so that no definition lists it.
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
