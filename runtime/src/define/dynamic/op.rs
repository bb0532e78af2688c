//! Turns the valid description of an op into its definition.

use std::collections::BTreeMap;

use opdef_format::OpFormat;

use super::op_spec::Hook;
use super::traits::unknown;
use super::{OpSpec, stand_in};
use crate::define::pool::leak;
use crate::definition::hooks::{AcceptsTypes, Hooks, Inference};
use crate::definition::{Arg, FieldDef, Kind, OpDef, OpShape, Relation, TraitDef, TraitId};
use crate::effects::{ConditionallySpeculatable, Effect, MemoryEffects, Speculatability};
use crate::format::{self, DirectiveDef, DynamicIndexList, ParenIndexList};
use crate::interface::{Interface, InterfaceDef, Model};
use crate::syntax::op::{AsmNamesHooks, SyntaxHooks};
use crate::{Ir, Op, OpName};

/// The trait that tells type inference about a variable.
const VARIABLE: TraitId = TraitId::new(u64::from_be_bytes(*b"Variable"), "Variable");

const STANDARD_DIRECTIVES: [(&str, DirectiveDef); 2] = [
    ("DynamicIndexList", DirectiveDef::of::<DynamicIndexList>()),
    ("ParenIndexList", DirectiveDef::of::<ParenIndexList>()),
];

pub(super) fn fields(spec: &OpSpec) -> Result<Vec<FieldDef>, String> {
    spec.fields.iter().map(|field| field.lower(&spec.fields)).collect()
}

pub(super) fn define(
    spec: &'static OpSpec,
    shape: &'static OpShape,
    declared: Vec<&'static TraitDef>,
) -> Result<OpName, String> {
    let traits: Vec<_> = type_relations(shape.fields).map(leak).chain(declared).collect();
    let mut def = OpDef::new(shape, &spec.docs, traits.leak(), hooks(spec));
    def.models = models(spec).leak();
    def.is_like_irdl = spec.is_like_irdl;
    def.format = spec.format.as_deref();
    def.result_name = spec.result_name.as_deref();
    def.default_dialect = spec.default_dialect.as_deref();
    if let Some((_, directives)) = format(spec, shape.fields)? {
        def.directives = directives.leak();
    }
    Ok(OpName::leak(def))
}

/// The op's format, if it has one, with the directive for each use of `custom<..>`.
pub(super) fn format(spec: &OpSpec, fields: &[FieldDef]) -> Result<Option<(OpFormat, Vec<DirectiveDef>)>, String> {
    let Some(text) = &spec.format else { return Ok(None) };
    let format = OpFormat::parse(text, &format::described(fields)).map_err(|error| error.to_string())?;
    let known = || spec.directives.iter().map(|(name, def)| (name.as_str(), *def)).chain(STANDARD_DIRECTIVES);
    let mut directives = Vec::new();
    for custom in format.directives() {
        let Some((_, def)) = known().find(|(name, _)| *name == custom.path) else {
            return Err(unknown("directive", &custom.path, known().map(|(name, _)| name)));
        };
        directives.push(def);
    }
    Ok(Some((format, directives)))
}

/// A trait for each variable that several operands or results share. It checks nothing: the constraints do.
pub(super) fn type_relations(fields: &[FieldDef]) -> impl Iterator<Item = TraitDef> {
    let mut groups = BTreeMap::<&str, Vec<Arg>>::new();
    for (index, field) in fields.iter().enumerate() {
        if matches!(field.kind, Kind::Operand | Kind::Result)
            && let Some(name) = field.variable()
        {
            groups.entry(name).or_default().push(Arg::Field(index));
        }
    }
    let shared = groups.into_values().filter(|fields| fields.len() > 1);
    shared.map(|fields| TraitDef::new(VARIABLE).with_args(stand_in::args(fields)).with_relation(Relation::SameTypes))
}

impl TraitDef {
    /// Whether the runtime added this trait to stand for a variable. No definition lists such a trait.
    pub(crate) fn is_synthetic(&self) -> bool {
        self.id == VARIABLE
    }
}

fn hooks(spec: &'static OpSpec) -> Hooks {
    type Lent<R> = &'static (dyn Fn(&Ir, Op) -> R + Sync);
    fn lent<R>(hook: &'static Option<Hook<R>>) -> Option<Lent<R>> {
        hook.as_deref().map(|hook| hook as _)
    }
    let own = &spec.hooks;
    let accepts: &AcceptsTypes = own.accepts_result_types.as_deref().unwrap_or(&|inferred, actual| inferred == actual);
    Hooks {
        verify: lent(&own.verify),
        verify_regions: lent(&own.verify_regions),
        fold: lent(&own.fold),
        inference: lent(&own.result_types).map(|infer| Inference { infer, accepts }),
        canonicalize: own.canonicalize.as_deref().map(|hook| hook as _),
        syntax: own.syntax.as_ref().map(|(parse, print)| SyntaxHooks { parse: &**parse, print: &**print }),
        asm_names: asm_names(spec),
    }
}

fn asm_names(spec: &'static OpSpec) -> Option<AsmNamesHooks> {
    let own = &spec.hooks;
    let has_hook = own.name_results.is_some() || own.name_arguments.is_some() || own.name_blocks.is_some();
    // MLIR names no result of an op that it loads from IRDL.
    let has_numbers = spec.is_like_irdl && spec.result_name.is_none();
    if !has_hook && !has_numbers {
        return None;
    }
    Some(AsmNamesHooks {
        results: own.name_results.as_deref().unwrap_or(AsmNamesHooks::NUMBERS.results),
        arguments: own.name_arguments.as_deref().unwrap_or(AsmNamesHooks::NUMBERS.arguments),
        blocks: own.name_blocks.as_deref().unwrap_or(AsmNamesHooks::NUMBERS.blocks),
    })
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
