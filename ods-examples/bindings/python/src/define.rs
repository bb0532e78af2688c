//! Dialects, traits and interface models that are defined in Python.

use std::sync::atomic::Ordering;

use opdef::constraints::{
    AnyType, AttrConstraint, BoolAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr,
    DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FlatSymbolRefAttr, TypeConstraint,
};
use opdef::definition::{Arity, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, OpSpec, ParametricSpec, TraitSpec};
use opdef::effects::{
    AutomaticAllocationScopeResource, ConditionallySpeculatable, DefaultResource, Effect, EffectKind, MemoryEffects,
    Resource, Speculatability,
};
use opdef::interface::{AsOp, Model};
use opdef::{Ir, Op, OpName};
use pyo3::prelude::*;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::node::Node;
use crate::term::Term;
use crate::work::{self, Job};

/// A constraint on a type or an attribute.
#[pyclass(frozen, from_py_object, module = "opdef._native")]
#[derive(Clone)]
struct Constraint(Matcher);

fn matchers(constraints: Vec<Constraint>) -> Vec<Matcher> {
    constraints.into_iter().map(|constraint| constraint.0).collect()
}

#[pymethods]
impl Constraint {
    #[staticmethod]
    fn any() -> Self {
        Self(Matcher::any())
    }

    #[staticmethod]
    fn any_type() -> Self {
        Self(Matcher::of_type(<AnyType as TypeConstraint>::DEF))
    }

    /// The constraint of a Python class that covers only a part of its kind of attribute.
    #[staticmethod]
    fn narrowed(class: &str) -> Option<Self> {
        macro_rules! by_name {
            ($($python:literal => $constraint:ty,)*) => {
                match class {
                    $($python => <$constraint as AttrConstraint>::DEF,)*
                    _ => return None,
                }
            };
        }
        Some(Self(Matcher::of_attr(by_name! {
            "BoolAttr" => BoolAttr,
            "FlatSymbolRefAttr" => FlatSymbolRefAttr,
            "DenseBoolArrayAttr" => DenseBoolArrayAttr,
            "DenseI8ArrayAttr" => DenseI8ArrayAttr,
            "DenseI16ArrayAttr" => DenseI16ArrayAttr,
            "DenseI32ArrayAttr" => DenseI32ArrayAttr,
            "DenseI64ArrayAttr" => DenseI64ArrayAttr,
            "DenseF32ArrayAttr" => DenseF32ArrayAttr,
            "DenseF64ArrayAttr" => DenseF64ArrayAttr,
        })))
    }

    #[staticmethod]
    fn exactly(term: Term) -> Result<Self> {
        Ok(Self(Matcher::is(term.ty().map(Into::into).or_else(|_| term.attr())?)))
    }

    #[staticmethod]
    fn base(kind: &str) -> Self {
        Self(Matcher::base(kind))
    }

    #[staticmethod]
    fn parametric(kind: &str, params: Vec<Self>) -> Self {
        Self(Matcher::parametric(kind, matchers(params)))
    }

    #[staticmethod]
    fn any_of(choices: Vec<Self>) -> Self {
        Self(Matcher::any_of(matchers(choices)))
    }

    #[staticmethod]
    fn variable(name: &str, bound: Self) -> Self {
        Self(Matcher::variable(name, bound.0))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct OpRecord {
    name: String,
    /// Each with its name, its kind and its arity.
    fields: Vec<(String, String, String, Constraint)>,
    traits: Vec<String>,
    format: Option<String>,
    effects: Option<usize>,
    speculatability: Option<usize>,
}

/// The name, the parameters and the format of a type or an attribute.
type ParametricRecord = (String, Vec<(String, Constraint)>, Option<String>);

/// The kind, the value, the symbol, the parameters, the stage, whether the effect is full, and the resource.
pub(crate) type EffectRecord = (String, Option<Node>, Option<Term>, Option<Term>, u32, bool, String);

fn op_spec(record: OpRecord) -> OpSpec {
    let mut spec = OpSpec::new(&record.name);
    // MLIR's bindings load their ops as IRDL.
    spec.is_like_irdl = true;
    spec.format = record.format;
    spec.traits = record.traits.into_iter().map(TraitSpec::Named).collect();
    for (name, kind, arity, constraint) in record.fields {
        let kind = match kind.as_str() {
            "operand" => Kind::Operand,
            "result" => Kind::Result,
            "region" => Kind::Region,
            _ => Kind::Attr,
        };
        let arity = match arity.as_str() {
            "optional" => Arity::Optional,
            "variadic" => Arity::Variadic,
            _ => Arity::Single,
        };
        spec.fields.push(FieldSpec::new(&name, kind, arity, constraint.0));
    }
    if let Some(key) = record.effects {
        spec = spec.effects(move |ir, op| Hooked { op, key }.list_effects(ir));
    }
    if let Some(key) = record.speculatability {
        spec = spec.speculatability(move |ir, op| Hooked { op, key }.speculatability(ir));
    }
    spec
}

fn parametric_spec((name, params, format): ParametricRecord) -> ParametricSpec {
    let mut spec = ParametricSpec::new(&name);
    spec.format = format;
    params.into_iter().fold(spec, |spec, (name, constraint)| spec.param(&name, constraint.0))
}

/// An op whose interface is the hook `key` of its context.
pub(crate) struct Hooked {
    pub(crate) op: Op,
    pub(crate) key: usize,
}

impl AsOp for Hooked {
    fn as_op(&self) -> Op {
        self.op
    }
}

impl MemoryEffects for Hooked {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        let answer = || {
            let records: Vec<EffectRecord> = work::ask(ir, self.op, self.key)?;
            Job::current()?.check(records.into_iter().map(|record| effect(ir, record)).collect::<Result<Vec<_>>>())
        };
        answer().unwrap_or_else(|| vec![Effect::allocate(), Effect::free(), Effect::read(), Effect::write()])
    }
}

fn effect(ir: &Ir, (kind, value, symbol, parameters, stage, is_full, resource): EffectRecord) -> Result<Effect> {
    let mut effect = Effect::new(match kind.as_str() {
        "Allocate" => EffectKind::Allocate,
        "Free" => EffectKind::Free,
        "Read" => EffectKind::Read,
        _ => EffectKind::Write,
    });
    let resources = [AutomaticAllocationScopeResource::DEF, opdef_transform::Payload::DEF];
    effect.resource = resources.into_iter().find(|def| def.name() == resource).unwrap_or(DefaultResource::DEF);
    effect.stage = stage;
    effect.is_full = is_full;
    effect.parameters = parameters.map(|term| term.attr()).transpose()?;
    if let Some(value) = value {
        effect = effect.on(value.value(ir)?);
    }
    if let Some(symbol) = symbol {
        let symbol = symbol.attr()?.cast::<opdef::attributes::SymbolRefAttr>();
        effect = effect.on(symbol.ok_or_else(|| Error::value("target Attribute must be a SymbolRefAttr"))?);
    }
    Ok(effect)
}

impl ConditionallySpeculatable for Hooked {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        match work::ask::<String>(ir, self.op, self.key).as_deref() {
            Some("Speculatable") => Speculatability::Speculatable,
            Some("RecursivelySpeculatable") => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}

/// A verifier from a hook, which answers with the message of an error or with `None`.
fn verifier(key: Option<usize>) -> impl Fn(&Ir, Op) -> opdef::Result<()> {
    move |ir, op| match key.map(|key| work::ask::<Option<String>>(ir, op, key)) {
        None | Some(Some(None)) => Ok(()),
        Some(Some(Some(message))) => Err(op.plain_error(ir, message)),
        Some(None) => Err(op.error(ir, "has a verifier that gave no answer")),
    }
}

/// Changes the definitions of `context`. `has_hooks` says whether the new ones call Python.
fn define(
    context: &Bound<'_, Context>,
    has_hooks: bool,
    change: impl FnOnce(&mut opdef::Context) -> Result<()>,
) -> Result<()> {
    context.get().write(context.py(), |ir| {
        change(ir.context_mut()?)?;
        context.get().has_hooks.fetch_or(has_hooks, Ordering::Relaxed);
        Ok(())
    })
}

fn find_op(context: &opdef::Context, name: &str) -> Result<OpName> {
    context.find_op(name).ok_or_else(|| Error::value(format!("the context has no operation '{name}'")))
}

#[pyfunction]
fn load_dialect(
    context: &Bound<'_, Context>,
    name: &str,
    types: Vec<ParametricRecord>,
    attributes: Vec<ParametricRecord>,
    ops: Vec<OpRecord>,
) -> Result<()> {
    let has_hooks = ops.iter().any(|op| op.effects.is_some() || op.speculatability.is_some());
    let mut dialect = DialectSpec::new(name);
    dialect.types = types.into_iter().map(parametric_spec).collect();
    dialect.attrs = attributes.into_iter().map(parametric_spec).collect();
    dialect.ops = ops.into_iter().map(op_spec).collect();
    define(context, has_hooks, |context| Ok(context.load(dialect)?))
}

#[pyfunction]
fn load_irdl(context: &Bound<'_, Context>, source: &str) -> Result<()> {
    define(context, false, |context| Ok(opdef_irdl::load(context, source.as_bytes(), "-")?))
}

/// Attaches the standard trait `name`.
#[pyfunction]
fn attach_trait(context: &Bound<'_, Context>, op: &str, name: &str) -> Result<()> {
    define(context, false, |context| Ok(context.attach_trait(find_op(context, op)?, name)?))
}

/// Attaches a new trait, which the hooks `verify` and `verify_regions` check.
#[pyfunction]
fn attach_verifiers(
    context: &Bound<'_, Context>,
    op: &str,
    name: &str,
    verify: Option<usize>,
    verify_regions: Option<usize>,
) -> Result<()> {
    define(context, true, |context| {
        let op = find_op(context, op)?;
        Ok(context.attach_trait(op, TraitSpec::define(name, verifier(verify), verifier(verify_regions)))?)
    })
}

/// Attaches the hook `key` as the interface for `effects`, `speculatability` or `transform`.
#[pyfunction]
fn attach_model(context: &Bound<'_, Context>, op: &str, interface: &str, key: usize) -> Result<()> {
    let hooked = move |op| Hooked { op, key };
    let model = match interface {
        "effects" => Model::new::<dyn MemoryEffects, _>(hooked),
        "speculatability" => Model::new::<dyn ConditionallySpeculatable, _>(hooked),
        _ => Model::new::<dyn opdef_transform::TransformOp, _>(hooked),
    };
    define(context, true, |context| {
        let op = find_op(context, op)?;
        if op.models().iter().any(|own| own.interface().name() == model.interface().name()) {
            return Err(Error::value(format!("'{op}' has the interface `{}` already", model.interface().name())));
        }
        Ok(context.try_attach_model(op, model)?)
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, load_dialect, load_irdl, attach_trait, attach_verifiers, attach_model);
    module.add_class::<Constraint>()
}
