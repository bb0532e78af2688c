//! Interprets the format of a type or attribute.

mod parse;
mod print;

use std::sync::OnceLock;

use opdef_format::param::{Element, ElementKind, Owner};
use opdef_format::{ParamFormat, Whitespace};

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
    /// Whether the last parameter is the attribute's type, which the format need not spell.
    has_self_type: bool,
    owner: Owner,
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
        owner: Owner,
        directives: &'static [DirectiveUse],
    ) -> Self {
        Self { title, text, params, has_self_type, owner, directives, format: OnceLock::new() }
    }

    /// The checked format, or what is wrong with it.
    pub fn format(&self) -> Result<&ParamFormat, &opdef_format::Error> {
        let parse = || ParamFormat::parse(self.text, &described(self.params, self.has_self_type), self.owner);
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
        let start = p.location();
        parse::Reader { syntax: self, p, held: &mut held }.sequence(format.elements())?;
        if let Some((expected, &found)) = self_type.zip(held.last())
            && self.has_self_type
            && found != expected.into()
        {
            let message = format!("attribute type different than expected: expected '{expected}', but got '{found}'");
            return Err(p.error_at(start, message));
        }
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

    /// The syntax of a parameter. One that a comma may follow needs brackets if it is a list.
    fn constraint(&self, index: usize, before_comma: bool) -> AttrConstraintDef {
        let constraint = *self.params[index].constraint;
        if before_comma { constraint.enclosed() } else { constraint }
    }
}

/// The parameters as the format language sees them.
pub(crate) fn described(params: &[ParamDef], has_self_type: bool) -> Vec<opdef_format::Param<'static>> {
    (1..).zip(params).map(|(count, param)| param.described(has_self_type && count == params.len())).collect()
}

/// Whether `elements` start with the `x` of a dimension list, which is one that no space follows.
fn starts_with_x(elements: &[Element]) -> bool {
    let is_glue = |element: &Element| element.kind == ElementKind::Whitespace(Whitespace::Glue);
    match elements {
        [first, rest @ ..] if is_glue(first) => starts_with_x(rest),
        [Element { kind: ElementKind::Literal(text), .. }, next, ..] => text == "x" && is_glue(next),
        _ => false,
    }
}
