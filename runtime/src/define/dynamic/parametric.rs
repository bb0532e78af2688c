//! Turns the description of a type or attribute into its definition.

use super::matcher::Bindings;
use super::{ParametricSpec, intern, leak};
use crate::parametric::{ParamDef, ParametricDef, Presence};
use crate::syntax::Delimiter;
use crate::{Attribute, Diagnostic, Location, Result};

pub(super) fn define(dialect: &'static str, spec: &'static ParametricSpec) -> &'static ParametricDef {
    let params = spec.params.iter().map(|(name, matcher)| ParamDef {
        name,
        docs: "",
        type_name: intern(&matcher.to_string()),
        constraint: matcher.attr_constraint(),
        conditions: &[],
        presence: Presence::Required,
    });
    leak(ParametricDef {
        dialect,
        docs: &spec.docs,
        params: params.collect::<Vec<_>>().leak(),
        models: &spec.models,
        parse: &|p, _| p.collect(Delimiter::OptionalAngle, |p| p.attribute()),
        print: &|p, params| {
            if !params.is_empty() {
                p.text("<").list(params, |p, &param| p.attribute(param)).text(">");
            }
        },
        verify: leak(|params: &[Attribute]| {
            verify(spec, params).map_err(|why| Diagnostic::error(Location::UNKNOWN, why))
        }),
        ..ParametricDef::stub(&spec.name)
    })
}

fn verify(spec: &ParametricSpec, params: &[Attribute]) -> Result<(), String> {
    if params.len() != spec.params.len() {
        return Err(format!("expected {} type arguments, but had {}", spec.params.len(), params.len()));
    }
    let mut bindings = Bindings::new();
    spec.params.iter().zip(params).try_for_each(|((_, matcher), &param)| matcher.check(param, &mut bindings))
}
