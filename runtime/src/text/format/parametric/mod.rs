//! Interprets the format of a type or attribute.

mod parse;
mod print;

use std::sync::OnceLock;

use opdef_format::param::Custom;
use opdef_format::{Param, ParamFormat};

use crate::constraints::AttrConstraintDef;
use crate::parametric::{DirectiveUse, ParamDef};
use crate::syntax::{Parser, Printer};
use crate::{Attribute, Result, Type};

/// A format with the parameters that it spells. It is parsed when first used.
#[derive(Debug)]
#[doc(hidden)]
pub struct ParamSyntax {
    /// What diagnostics call the type or attribute.
    title: &'static str,
    text: &'static str,
    params: &'static [ParamDef],
    /// Whether the last parameter is the attribute's type, which the format does not spell.
    has_self_type: bool,
    directives: &'static [DirectiveUse],
    format: OnceLock<Result<ParamFormat, opdef_format::Error>>,
}

impl ParamSyntax {
    /// The syntax that the format `text` gives, with one of `directives` for each `custom<..>` in it.
    pub const fn new(
        title: &'static str,
        text: &'static str,
        params: &'static [ParamDef],
        has_self_type: bool,
        directives: &'static [DirectiveUse],
    ) -> Self {
        Self { title, text, params, has_self_type, directives, format: OnceLock::new() }
    }

    /// The checked format, or what is wrong with it.
    pub fn format(&self) -> Result<&ParamFormat, &opdef_format::Error> {
        let parse = || {
            let spelled = &self.params[..self.params.len().saturating_sub(self.has_self_type.into())];
            let params: Vec<_> = spelled.iter().map(|it| Param { name: it.name, optional: it.is_optional() }).collect();
            ParamFormat::parse(self.text, &params)
        };
        self.format.get_or_init(parse).as_ref()
    }

    /// Reads the parameters.
    pub fn parse(&self, p: &mut Parser<'_>, self_type: Option<Type>) -> Result<Vec<Attribute>> {
        let format = self.format().map_err(|error| p.error(error))?;
        // The format spells every required parameter, so no `unit` is left.
        let mut held: Vec<_> = self.params.iter().map(|param| param.hold(None).unwrap_or(Attribute::unit())).collect();
        if self.has_self_type
            && let Some(last) = held.last_mut()
            && let Some(param) = self.params.last()
        {
            *last = param.hold(self_type.map(Attribute::from)).unwrap_or(Type::NONE.into());
        }
        parse::Reader { syntax: self, p, held: &mut held }.sequence(format.elements())?;
        Ok(held)
    }

    /// Writes the parameters.
    pub fn print(&self, p: &mut Printer, held: &[Attribute]) {
        match self.format() {
            Ok(format) if held.len() == self.params.len() => {
                print::Writer { syntax: self, p, held }.sequence(format.elements());
            }
            _ => _ = p.text("<").list(held.iter().copied(), Printer::attribute).text(">"),
        }
    }

    fn directive(&self, custom: &Custom) -> Option<&DirectiveUse> {
        let format = self.format().ok()?;
        let position = format.directives().position(|other| other == custom)?;
        self.directives.get(position)
    }

    /// The syntax of a parameter. One that a comma may follow needs brackets if it is a list.
    fn constraint(&self, index: usize, before_comma: bool) -> AttrConstraintDef {
        let constraint = *self.params[index].constraint;
        if before_comma { constraint.enclosed() } else { constraint }
    }
}
