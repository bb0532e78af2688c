//! Checks the description of a type or attribute, and turns it into its definition.

use opdef_format::param::{Custom, Owner};
use opdef_format::{Argument, Constant, Overlap, ParamFormat};

use super::traits::unknown;
use super::{ParamSpec, ParametricSpec, lower};
use crate::constraints::Starts;
use crate::define::pool::{intern, leak};
use crate::definition::ambiguity::Scope;
use crate::format::parametric::{ParamSyntax, described};
use crate::parametric::{DirectiveUse, ParamDef, ParametricDef, Presence};
use crate::syntax::{Delimiter, Parser, Printer};
use crate::{Attribute, Diagnostic, Location, Result, Type};

/// Applies the rules that a derived type or attribute meets.
pub(super) fn check(spec: &ParametricSpec, is_type: bool) -> Result<(), String> {
    for (position, ParamSpec { name, matcher, is_optional, default, .. }) in spec.params.iter().enumerate() {
        if spec.params[..position].iter().any(|other| other.name == *name) {
            return Err(format!("another parameter is called `{name}`; rename one"));
        }
        if *is_optional && default.is_some() {
            return Err(format!("`{name}` has a default, so it always has a value; it cannot be optional too"));
        }
        if default.is_some_and(|default| !matcher.accepts(default)) {
            return Err(format!(
                "the default of `{name}` does not meet the parameter's constraint; change one of them"
            ));
        }
    }
    if spec.has_self_type && (is_type || spec.params.last().is_none_or(|last| last.is_optional)) {
        return Err("only an attribute has a type of its own, which is its last parameter and is not optional".into());
    }
    if spec.format.is_some() && spec.hooks.syntax.is_some() {
        return Err("a hand-written syntax replaces the format; drop one of them".into());
    }
    let params = params(spec);
    let Some((_, format)) = format(spec, &params)? else { return Ok(()) };
    let known = || spec.hooks.directives.iter().map(|(name, ..)| name.as_str());
    if let Some(custom) = format.directives().find(|custom| !known().any(|name| name == custom.path)) {
        return Err(unknown("directive", &custom.path, known()));
    }
    let overlaps: Vec<_> = format.overlaps().iter().map(Overlap::borrowed).collect();
    Scope::Params(&params).first_ambiguity(&overlaps).map_or(Ok(()), |message| Err(message.into()))
}

fn params(spec: &ParametricSpec) -> Vec<ParamDef> {
    let lower = |param: &ParamSpec| {
        let presence = match param.default {
            Some(value) => Presence::Default(lower::constant(value)),
            None if param.is_optional => Presence::Optional,
            None => Presence::Required,
        };
        let constraint = param.matcher.attr_constraint();
        ParamDef::new(
            intern(&param.name),
            intern(&param.docs),
            intern(&constraint.summary()),
            constraint,
            &[],
            presence,
        )
    };
    spec.params.iter().map(lower).collect()
}

/// The format with its text, unless the syntax is written by hand or is IRDL's list of required parameters.
fn format<'a>(spec: &'a ParametricSpec, params: &[ParamDef]) -> Result<Option<(&'a str, ParamFormat)>, String> {
    let is_plain_list = spec.format.is_none() && !spec.has_self_type && !params.iter().any(ParamDef::is_optional);
    if is_plain_list || spec.hooks.syntax.is_some() {
        return Ok(None);
    }
    let params = described(params, spec.has_self_type);
    let text = spec.format.as_deref().unwrap_or(ParamFormat::implicit(&params));
    let format =
        ParamFormat::parse(text, &params, Owner::of_mnemonic(&spec.name)).map_err(|error| error.to_string())?;
    Ok(Some((text, format)))
}

pub(super) fn define(dialect: &'static str, spec: &'static ParametricSpec) -> Result<&'static ParametricDef, String> {
    let params = &*params(spec).leak();
    let format = format(spec, params)?;
    let hooks = &spec.hooks;
    let is_like_irdl =
        format.is_none() && hooks.syntax.is_none() && hooks.verify.is_none() && hooks.normalize.is_none();
    let mut def = ParametricDef {
        dialect,
        docs: &spec.docs,
        summary: spec.summary.as_deref(),
        params,
        self_type: spec.has_self_type.then(|| params.len() - 1),
        is_like_irdl,
        starts: Starts::ANGLE,
        parse: &|p, _| p.collect(Delimiter::OptionalAngle, |p| p.attribute()),
        print: &print_list,
        verify: leak(move |held: &[Attribute]| verify(spec, params, held, is_like_irdl)),
        alias: hooks.alias.as_deref().map(|hook| hook as _),
        normalize: hooks.normalize.as_deref().map(|hook| hook as _),
        models: &spec.models,
        ..ParametricDef::stub(&spec.name)
    };
    if let Some((parse, print)) = &hooks.syntax {
        def.starts = Starts::ALL;
        def.parse = &**parse;
        def.print = &**print;
    }
    if let Some((text, format)) = format {
        let directives: Vec<_> = format.directives().filter_map(|custom| directive(spec, custom)).collect();
        let owner = Owner::of_mnemonic(&spec.name);
        let syntax = leak(ParamSyntax::new(&spec.name, text, params, spec.has_self_type, owner, directives.leak()));
        def.format = Some(text);
        def.spells_self_type = def.self_type.is_some_and(|index| format.spells(index));
        def.starts = format.first_literals().map_or(Starts::ALL, |literals| Starts::of_literals(&literals));
        def.parse = leak(|p: &mut Parser<'_>, ty| syntax.parse(p, ty));
        def.print = leak(|p: &mut Printer, held: &[Attribute]| syntax.print(p, held));
    }
    Ok(leak(def))
}

fn print_list(p: &mut Printer, held: &[Attribute]) {
    if !held.is_empty() {
        p.text("<").list(held, |p, &param| p.attribute(param)).text(">");
    }
}

fn verify(spec: &ParametricSpec, params: &[ParamDef], held: &[Attribute], is_like_irdl: bool) -> Result<()> {
    let error = |message| Diagnostic::error(Location::UNKNOWN, message);
    if !is_like_irdl {
        ParamDef::verify_all(params, held)?;
        return spec.hooks.verify.as_ref().map_or(Ok(()), |verify| verify(held).map_err(error));
    }
    if held.len() != params.len() {
        return Err(error(format!("expected {} type arguments, but had {}", params.len(), held.len())));
    }
    ParamDef::first_mismatch(params, held).map_or(Ok(()), |(.., mismatch)| Err(error(mismatch.message)))
}

fn directive(spec: &'static ParametricSpec, custom: &Custom) -> Option<DirectiveUse> {
    let (name, parse, print) = spec.hooks.directives.iter().find(|(name, ..)| *name == custom.path)?;
    let arguments = &*custom.arguments.clone().leak();
    let own = &*arguments.iter().filter_map(Argument::own).collect::<Vec<_>>().leak();
    let parse = move |p: &mut Parser<'_>, held: &mut [Attribute]| {
        let values = parse(p, &inputs(arguments, held))?;
        if values.len() != own.len() {
            return Err(p.error(format_args!("the directive `{name}` gave {} values for {}", values.len(), own.len())));
        }
        for (&index, value) in own.iter().zip(values) {
            held[index] = value;
        }
        Ok(())
    };
    let print = move |p: &mut Printer, held: &[Attribute]| {
        let values: Vec<Attribute> = own.iter().map(|&index| held[index]).collect();
        print(p, &values, &inputs(arguments, held));
    };
    Some(DirectiveUse { parse: leak(parse), print: leak(print) })
}

/// The values of the constants and of the arguments in `ref(..)`.
fn inputs(arguments: &[Argument<usize>], held: &[Attribute]) -> Vec<Attribute> {
    let input = |argument: &Argument<usize>| match argument {
        Argument::Own(_) => None,
        Argument::Ref(index) => Some(held[*index]),
        Argument::Constant(Constant::Integer(value)) => Some(Attribute::integer(Type::I64, *value)),
        Argument::Constant(Constant::Bool(value)) => Some(Attribute::bool(*value)),
        Argument::Constant(Constant::Text(text)) => Some(Attribute::string(text.as_str())),
    };
    arguments.iter().filter_map(input).collect()
}
