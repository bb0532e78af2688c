//! What the plans of the parser and the printer must agree on.

use opdef_format::op::{self, Custom, Element, Group, Subject, Target};
use opdef_format::{Arity, Field, Kind, OpFormat, Whitespace};

use super::directive::{Body, DirectiveDef, Use};
use crate::OpName;
use crate::constraints::{AttrConstraintDef, AttrSyntax, TypeConstraintDef};
use crate::definition::FieldDef;

/// An op's definition beside its checked format.
#[derive(Clone, Copy)]
pub(super) struct SyntaxOf<'a> {
    pub(super) name: OpName,
    pub(super) fields: &'a [Field<'a>],
    pub(super) format: &'a OpFormat,
    /// One for each use in the format.
    pub(super) directives: &'a [DirectiveDef],
}

impl SyntaxOf<'_> {
    pub(super) fn def(self, field: usize) -> &'static FieldDef {
        &self.name.fields()[field]
    }

    pub(super) fn kind(self, subject: Subject) -> Kind {
        match subject {
            Subject::Field(field) => self.fields[field].kind,
            Subject::All(kind) => kind,
        }
    }

    pub(super) fn arity(self, subject: Subject) -> Arity {
        match subject {
            Subject::Field(field) => self.fields[field].arity,
            Subject::All(_) => Arity::Variadic,
        }
    }

    /// Whether the format has `operands`, or the like for another kind.
    pub(super) fn spells_all(self, kind: Kind) -> bool {
        self.format.walk().any(|element| matches!(*element, Element::Items { of, .. } if of == Subject::All(kind)))
    }

    /// Whether the format has `type(operands)` or `type(results)`, on its own or in a functional type.
    pub(super) fn spells_all_types(self, kind: Kind) -> bool {
        self.format.walk().any(|element| match *element {
            Element::Types { of, .. } => of == Subject::All(kind),
            Element::FunctionalType(inputs, outputs) => [inputs, outputs].contains(&Subject::All(kind)),
            _ => false,
        })
    }

    /// The regions that the format spells itself, as opposed to through a directive.
    pub(super) fn spelled_regions(self) -> impl Iterator<Item = Subject> {
        self.format.walk().filter_map(move |element| match *element {
            Element::Items { of, .. } if self.kind(of) == Kind::Region => Some(of),
            _ => None,
        })
    }

    /// The index among the properties of an attribute field.
    pub(super) fn property(self, field: usize) -> usize {
        self.name.layout().positions[field].ordinal
    }

    /// The constraint of an attribute field, with the syntax that it has here.
    pub(super) fn attr_syntax(self, field: usize, qualified: bool) -> Option<AttrConstraintDef> {
        let constraint = *self.def(field).attr_constraint()?;
        let can_strip =
            matches!(constraint.syntax(), AttrSyntax::Stripped(_) | AttrSyntax::DenseArray(_) | AttrSyntax::Type(_));
        Some(if qualified && can_strip { constraint.spelled(AttrSyntax::Full) } else { constraint })
    }

    /// The constraint of a field that has exactly one type.
    pub(super) fn single_type(self, subject: Subject) -> Option<&'static TypeConstraintDef> {
        match subject {
            Subject::Field(field) if self.def(field).is_single() => self.def(field).type_constraint(),
            _ => None,
        }
    }

    /// The fields that `elements` spell, or whose types they spell.
    pub(super) fn mentioned(self, elements: &[Element]) -> Vec<usize> {
        let mut fields = Vec::new();
        for element in op::walk(elements) {
            match element {
                Element::Items { of, .. } | Element::Types { of, .. } => fields.extend(of.fields(self.fields)),
                Element::FunctionalType(inputs, outputs) => {
                    fields.extend(inputs.fields(self.fields).chain(outputs.fields(self.fields)));
                }
                Element::Custom(custom) => fields.extend(custom.own_targets().filter_map(Target::field)),
                _ => {}
            }
        }
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// The fields of which one must be present for the anchor's branch to be printed.
    pub(super) fn anchors(self, group: &Group) -> Vec<usize> {
        match group.anchor() {
            Element::FunctionalType(inputs, _) => inputs.fields(self.fields).collect(),
            anchor => self.mentioned(std::slice::from_ref(anchor)),
        }
    }

    fn flag(self, element: &Element) -> Option<usize> {
        match *element {
            Element::Items { of: Subject::Field(field), .. } if self.def(field).is_flag => Some(field),
            _ => None,
        }
    }

    /// A flag that anchors a group is not spelled, unless the flag is the first element of the group.
    pub(super) fn implied_by_group(self, group: &Group) -> Option<usize> {
        let first = group.then.iter().position(|element| !matches!(element, Element::Whitespace(_)));
        let flag = self.flag(group.anchor())?;
        if group.inverted || first != Some(group.anchor) { Some(flag) } else { None }
    }

    /// A flag that is the only field of an `oilist` clause is not spelled: the clause's keyword implies it.
    pub(super) fn implied_by_clause(self, clause: &[Element]) -> Option<usize> {
        let flag = clause.iter().find_map(|element| self.flag(element))?;
        if self.mentioned(clause).len() == 1 { Some(flag) } else { None }
    }

    /// A use of a hand-written directive.
    pub(super) fn directive(self, custom: &Custom) -> Use {
        let position = self.format.directives().position(|other| std::ptr::eq(other, custom));
        match position.map(|position| self.directives[position].body) {
            Some(Body::Code(code)) => Use::new(code, &custom.arguments),
            _ => unreachable!("a directive that is a format has been inlined"),
        }
    }
}

/// Whether `elements` start with the `x` of a dimension list, which is one that no space follows.
pub(super) fn starts_with_x(elements: &[Element]) -> bool {
    match elements {
        [Element::Whitespace(Whitespace::Glue), rest @ ..] => starts_with_x(rest),
        [Element::Literal(text), Element::Whitespace(Whitespace::Glue), ..] => text == "x",
        _ => false,
    }
}
