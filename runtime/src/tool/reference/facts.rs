//! What a reference page says, apart from how it is laid out.

use serde::Serialize;

use crate::definition::{Arity, Constraint, FieldDef, OpShape};
use crate::effects::{
    AlwaysSpeculatable, ConditionallySpeculatable, DeclaredEffect, MemoryEffects, NoMemoryEffect,
    RecursiveMemoryEffects, RecursivelySpeculatable,
};
use crate::interface::Model;
use crate::parametric::ParametricDef;
use crate::{Context, OpName, Result};

#[derive(Serialize)]
pub(super) struct Dialect {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) ops: Vec<Member>,
    pub(super) types: Vec<Member>,
    pub(super) attributes: Vec<Member>,
}

#[derive(Serialize)]
pub(super) struct Heading {
    pub(super) name: String,
    /// The first paragraph of the docs.
    pub(super) summary: String,
    pub(super) description: String,
}

/// An op, a type or an attribute.
#[derive(Serialize)]
pub(super) struct Member {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) format: Option<String>,
    pub(super) fields: Vec<Field>,
    pub(super) interfaces: Vec<&'static str>,
    #[serde(flatten)]
    pub(super) behaviour: Option<Behaviour>,
}

/// What only an op has.
#[derive(Serialize)]
pub(super) struct Behaviour {
    pub(super) syntax: &'static str,
    pub(super) traits: Vec<String>,
    pub(super) effects: Vec<String>,
    pub(super) speculatability: &'static str,
}

#[derive(Serialize)]
pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) kind: &'static str,
    pub(super) arity: &'static str,
    pub(super) constraint: String,
    pub(super) default: Option<String>,
    pub(super) description: String,
}

#[derive(Serialize)]
pub(super) struct Pass {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) anchor: Option<&'static str>,
    pub(super) options: Vec<PassOption>,
}

#[derive(Serialize)]
pub(super) struct PassOption {
    pub(super) name: &'static str,
    pub(super) default: String,
    pub(super) description: String,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn heading(name: impl ToString, docs: &str) -> Heading {
    let text = super::unindented(docs);
    let (summary, description) = text.trim().split_once("\n\n").unwrap_or((&text, ""));
    Heading { name: name.to_string(), summary: one_line(summary), description: description.trim().into() }
}

fn interfaces<'a>(models: impl IntoIterator<Item = &'a Model>) -> Vec<&'static str> {
    models.into_iter().map(|model| model.interface().name()).collect()
}

pub(super) fn dialect(context: &Context, name: &str) -> Result<Dialect> {
    let parts = context.known_dialect(name)?;
    let sorted = |mut members: Vec<Member>| {
        members.sort_by(|a, b| a.heading.name.cmp(&b.heading.name));
        members
    };
    Ok(Dialect {
        heading: heading(name, parts[0].docs),
        ops: sorted(parts.iter().flat_map(|part| part.ops).map(|&name| op(context, name)).collect()),
        types: sorted(parts.iter().flat_map(|part| part.types).map(|def| parametric('!', def)).collect()),
        attributes: sorted(parts.iter().flat_map(|part| part.attrs).map(|def| parametric('#', def)).collect()),
    })
}

fn op(context: &Context, name: OpName) -> Member {
    let syntax = match (name.format(), name.def().hooks.syntax) {
        (Some(_), _) => "format",
        (None, Some(_)) => "custom",
        (None, None) => "generic",
    };
    let speculatability = match () {
        () if name.implements::<dyn ConditionallySpeculatable>(context) => "depends on the op",
        () if name.has_trait::<AlwaysSpeculatable>() => "always",
        () if name.has_trait::<RecursivelySpeculatable>() => "if every op in its regions is",
        () => "never",
    };
    let traits = name.declared_traits().map(|def| def.spelling(name, OpShape::to_string)).collect();
    Member {
        heading: heading(name, name.docs()),
        format: name.format().map(one_line),
        fields: name.fields().iter().map(|def| field(def, name)).collect(),
        interfaces: interfaces(name.models().iter().chain(context.attached_models(name))),
        behaviour: Some(Behaviour { syntax, traits, effects: effects(context, name), speculatability }),
    }
}

fn effects(context: &Context, name: OpName) -> Vec<String> {
    let declared = name.facts::<DeclaredEffect>().map(|DeclaredEffect { effect, field }| {
        let target = field.map(|field| format!(" `{}`", name.fields()[field].name));
        format!("{}{}", format!("{:?}", effect.kind).to_lowercase(), target.unwrap_or_default())
    });
    let mut effects: Vec<String> = declared.collect();
    effects.extend(name.implements::<dyn MemoryEffects>(context).then(|| "depends on the op".into()));
    effects.extend(name.has_trait::<RecursiveMemoryEffects>().then(|| "those of the ops in its regions".into()));
    if effects.is_empty() {
        effects.push(if name.has_trait::<NoMemoryEffect>() { "none" } else { "unknown" }.into());
    }
    effects
}

fn field(def: &FieldDef, op: OpName) -> Field {
    let mut constraint = match def.constraint {
        Constraint::Type(constraint) => constraint.summary(),
        Constraint::Attr(constraint) => constraint.summary(),
        Constraint::Region(constraint) => constraint.summary(),
        Constraint::None => String::new(),
    };
    if let Some(variable) = def.variable()
        && let Some(first) = op.fields().iter().find(|other| other.variable() == Some(variable))
        && first.name != def.name
    {
        constraint = format!("{constraint}, the same as for {}", first.name);
    }
    let arity = match def.arity {
        Arity::Single => "single",
        Arity::Optional => "optional",
        Arity::Variadic => "variadic",
        Arity::Nested => "nested",
    };
    let default = def.default_value().map(|value| value.to_string());
    Field { name: def.name, kind: def.kind.noun(), arity, constraint, default, description: one_line(def.docs) }
}

fn parametric(sigil: char, def: &ParametricDef) -> Member {
    let mut models = Vec::new();
    Model::flatten(def.models, &mut models);
    let fields = def.params.iter().map(|param| Field {
        name: param.name,
        kind: "parameter",
        arity: if param.is_optional() { "optional" } else { "single" },
        constraint: param.type_name.into(),
        default: None,
        description: one_line(param.docs),
    });
    Member {
        heading: heading(format_args!("{sigil}{def:?}"), def.docs),
        format: def.format.map(one_line).filter(|format| !format.is_empty()),
        fields: fields.collect(),
        interfaces: interfaces(&models),
        behaviour: None,
    }
}

pub(super) fn passes(context: &Context) -> Vec<Pass> {
    let passes = context.passes().map(|def| Pass {
        heading: heading(def.name(), def.docs()),
        anchor: def.anchor().map(OpName::as_str),
        options: (context.pass_options(def.name()).into_iter())
            .map(|(name, default, docs)| PassOption { name, default, description: one_line(docs) })
            .collect(),
    });
    passes.collect()
}
