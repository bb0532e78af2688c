//! Writes parameters as a format directs.

use opdef_format::Whitespace;
use opdef_format::param::{Element, ElementKind, Variable};

use super::{ParamSyntax, starts_with_x};
use crate::Attribute;
use crate::attributes::ArrayAttr;
use crate::constraints::{AttrConstraintDef, AttrSyntax};
use crate::format::attr_syntax::print_list;
use crate::parametric::Presence;
use crate::syntax::Printer;

pub(super) struct Writer<'w> {
    pub(super) syntax: &'w ParamSyntax,
    pub(super) p: &'w mut Printer,
    pub(super) held: &'w [Attribute],
}

impl Writer<'_> {
    pub(super) fn sequence(&mut self, elements: &[Element]) {
        for (position, Element { space, kind }) in elements.iter().enumerate() {
            if !self.prints_anything(kind) {
                continue;
            }
            self.p.text(if *space { " " } else { "" });
            match kind {
                ElementKind::Literal(_) if starts_with_x(&elements[position..]) => _ = self.p.x(),
                _ => self.element(kind),
            }
        }
    }

    fn is_present(&self, index: usize) -> bool {
        self.syntax.params[index].is_present(self.held[index])
    }

    fn prints_anything(&self, kind: &ElementKind) -> bool {
        match kind {
            ElementKind::Variable(variable) => self.is_present(variable.index),
            ElementKind::Params(_) | ElementKind::Struct(_) => kind.params().into_iter().any(|it| self.is_present(it)),
            _ => true,
        }
    }

    fn element(&mut self, kind: &ElementKind) {
        match kind {
            ElementKind::Literal(text) => _ = self.p.text(text),
            ElementKind::Whitespace(Whitespace::Glue) => {}
            ElementKind::Whitespace(Whitespace::Space) => _ = self.p.text(" "),
            ElementKind::Whitespace(Whitespace::Newline) => _ = self.p.text("\n"),
            ElementKind::Variable(variable) => self.variable(*variable, false),
            ElementKind::Params(variables) => self.params(variables),
            ElementKind::Struct(entries) => self.entries(entries),
            ElementKind::Custom(custom) => {
                if let Some(directive) = self.syntax.directives.get(custom.position) {
                    (directive.print)(self.p, self.held);
                }
            }
            ElementKind::Group(group) => {
                let is_anchored = group.anchors.iter().any(|&index| self.is_present(index));
                self.sequence(if is_anchored == group.inverted { &group.otherwise } else { &group.then });
            }
        }
    }

    fn variable(&mut self, Variable { index, qualified }: Variable, before_comma: bool) {
        if let Some(attr) = self.syntax.params[index].value(self.held[index]) {
            value(self.p, &self.syntax.constraint(index, before_comma), attr, qualified);
        }
    }

    fn params(&mut self, variables: &[Variable]) {
        let end = variables.iter().rposition(|variable| self.is_present(variable.index)).map_or(0, |last| last + 1);
        let mut separator = "";
        for (position, &variable) in variables[..end].iter().enumerate() {
            // A default is spelled out before a later parameter, which would otherwise be read in its place.
            if self.is_present(variable.index)
                || !matches!(self.syntax.params[variable.index].presence, Presence::Optional)
            {
                self.p.text(std::mem::replace(&mut separator, ", "));
                self.variable(variable, position + 1 < variables.len());
            }
        }
    }

    fn entries(&mut self, entries: &[ElementKind]) {
        let mut separator = "";
        for entry in entries {
            let index = entry.params()[0];
            if self.is_present(index) {
                self.p.text(std::mem::replace(&mut separator, ", ")).text(self.syntax.params[index].name).text(" = ");
                match entry {
                    ElementKind::Variable(variable) => self.variable(*variable, entries.len() > 1),
                    _ => self.element(entry),
                }
            }
        }
    }
}

impl Printer {
    /// `(a, b)`, for an array.
    pub(crate) fn tuple_parameter(&mut self, members: &[AttrConstraintDef], tuple: Attribute) {
        let held = tuple.cast().map_or(&[][..], ArrayAttr::elements);
        self.text("(").list(members.iter().zip(held), |p, (member, &held)| {
            value(p, member, held, false);
            p
        });
        self.text(")");
    }
}

fn value(p: &mut Printer, constraint: &AttrConstraintDef, attr: Attribute, qualified: bool) {
    match constraint.syntax() {
        AttrSyntax::Enum(def) if let Some(value) = def.value_in(attr) => def.print_parameter(p, value),
        AttrSyntax::List { element, brackets } if let Some(array) = attr.cast() => {
            print_list(p, array, brackets, |p, item| value(p, element, item, qualified));
        }
        AttrSyntax::Stripped(_) | AttrSyntax::Type(_) if qualified => _ = p.attribute(attr),
        _ => crate::stack::grow(|| constraint.print(p, attr)),
    }
}
