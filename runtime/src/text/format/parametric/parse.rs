//! Reads parameters as a format directs.

use opdef_format::param::{Element, ElementKind, Group, Variable};

use super::{ParamSyntax, starts_with_x};
use crate::constraints::{AttrConstraintDef, AttrSyntax};
use crate::format::attr_syntax::parse_list;
use crate::syntax::Parser;
use crate::{Attribute, Result};

pub(super) struct Reader<'r, 'a> {
    pub(super) syntax: &'r ParamSyntax,
    pub(super) p: &'r mut Parser<'a>,
    pub(super) held: &'r mut [Attribute],
}

impl Reader<'_, '_> {
    pub(super) fn sequence(&mut self, elements: &[Element]) -> Result<()> {
        for (position, element) in elements.iter().enumerate() {
            if starts_with_x(&elements[position + 1..]) {
                self.p.split_zero_from_x();
            }
            match element.kind {
                ElementKind::Literal(_) if starts_with_x(&elements[position..]) => self.p.expect_x()?,
                ref kind => self.element(kind)?,
            }
        }
        Ok(())
    }

    fn element(&mut self, kind: &ElementKind) -> Result<()> {
        match kind {
            ElementKind::Literal(text) => self.p.expect(text),
            ElementKind::Whitespace(_) => Ok(()),
            ElementKind::Variable(variable) => self.optional_variable(*variable, false).map(drop),
            ElementKind::Params(variables) => self.params(variables),
            ElementKind::Struct(entries) => self.entries(entries),
            ElementKind::Group(group) => self.group(group),
            ElementKind::Custom(custom) => match self.syntax.directives.get(custom.position) {
                Some(directive) => (directive.parse)(self.p, self.held),
                None => Err(self.p.error(format_args!("the directive `{}` is not defined", custom.path))),
            },
        }
    }

    /// Reads a parameter unless it is optional and not next, and tells whether it did.
    fn optional_variable(&mut self, variable: Variable, before_comma: bool) -> Result<bool> {
        let is_absent = self.syntax.params[variable.index].is_optional()
            && !self.syntax.constraint(variable.index, before_comma).is_next(self.p);
        if is_absent {
            return Ok(false);
        }
        self.variable(variable, before_comma)?;
        Ok(true)
    }

    fn variable(&mut self, Variable { index, .. }: Variable, before_comma: bool) -> Result<()> {
        let title = self.syntax.title;
        let param = &self.syntax.params[index];
        let value = value(self.p, &self.syntax.constraint(index, before_comma), param.name).map_err(|error| {
            let name = param.name;
            let ty = param.type_name;
            error.followed_by(
                self.p.error(format!("failed to parse {title} parameter '{name}' which is to be a `{ty}`")),
            )
        })?;
        self.held[index] = param.hold(Some(value)).unwrap_or(value);
        Ok(())
    }

    fn params(&mut self, variables: &[Variable]) -> Result<()> {
        let mut needs_comma = false;
        for (position, &variable) in variables.iter().enumerate() {
            if needs_comma && !self.p.eat(",") {
                let may_end = variables[position..].iter().all(|rest| self.syntax.params[rest.index].is_optional());
                return if may_end { Ok(()) } else { self.p.expect(",") };
            }
            needs_comma = self.optional_variable(variable, position + 1 < variables.len())?;
        }
        Ok(())
    }

    /// `name = value` pairs in any order.
    fn entries(&mut self, entries: &[ElementKind]) -> Result<()> {
        let param = |entry: &ElementKind| &self.syntax.params[entry.params()[0]];
        let mut unseen: Vec<_> = entries.iter().map(|entry| (param(entry), entry)).collect();
        let may_be_empty = unseen.iter().all(|(param, _)| param.is_optional());
        if may_be_empty && !unseen.iter().any(|(param, _)| self.p.at(param.name)) && !self.at_entry() {
            return Ok(());
        }
        loop {
            let name = self.p.eat_any_keyword().ok_or_else(|| self.p.error("expected a parameter name in struct"))?;
            self.p.expect("=")?;
            let Some(position) = unseen.iter().position(|(param, _)| param.name == name) else {
                return Err(self.p.error(format_args!("duplicate or unknown struct parameter name: {name}")));
            };
            match unseen.remove(position).1 {
                ElementKind::Variable(variable) => self.variable(*variable, entries.len() > 1)?,
                entry => self.element(entry)?,
            }
            let is_over = unseen.is_empty() && entries.iter().all(|entry| !param(entry).is_optional());
            if is_over || !self.p.eat(",") {
                break;
            }
        }
        match unseen.iter().find(|(param, _)| !param.is_optional()) {
            Some((param, _)) => Err(self.p.error(format_args!("struct is missing required parameter: {}", param.name))),
            None => Ok(()),
        }
    }

    /// Whether a word and `=` are next.
    fn at_entry(&self) -> bool {
        let mut ahead = self.p.lexer;
        ahead.advance();
        self.p.peek_keyword().is_some() && ahead.spelling() == b"="
    }

    fn group(&mut self, group: &Group) -> Result<()> {
        let first = group.then.iter().position(|element| !matches!(element.kind, ElementKind::Whitespace(_)));
        let Some((first, rest)) = group.then[first.unwrap_or(0)..].split_first() else { return Ok(()) };
        let start = self.p.offset();
        match &first.kind {
            ElementKind::Literal(_) if starts_with_x(&group.then) => _ = self.p.eat_x(),
            ElementKind::Literal(text) => _ = self.p.eat(text),
            // The parameters in a group are optional, so these read nothing if they are absent.
            other => self.element(other)?,
        }
        self.sequence(if self.p.offset() == start { &group.otherwise } else { rest })
    }
}

impl Parser<'_> {
    /// `(a, b)`, as an array.
    pub(crate) fn tuple_parameter(&mut self, members: &[AttrConstraintDef]) -> Result<Attribute> {
        let mut held = Vec::new();
        for member in members {
            self.expect(if held.is_empty() { "(" } else { "," })?;
            held.push(value(self, member, "member")?);
        }
        self.expect(")")?;
        Ok(Attribute::array(&held))
    }
}

fn value(p: &mut Parser<'_>, constraint: &AttrConstraintDef, name: &str) -> Result<Attribute> {
    match constraint.syntax() {
        AttrSyntax::Enum(def) => def.parse_parameter(p),
        AttrSyntax::List { element, brackets } => parse_list(p, element, brackets, |p| value(p, element, name)),
        _ => constraint.parse(p, name),
    }
}
