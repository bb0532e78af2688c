//! Reduces an op's format to what lookahead can see.

use super::model::{Arity, Element, Field, Kind, Subject};
use crate::hazard::Start;
use crate::lookahead::Grammar;
use crate::tree::{Node, Shape};

/// The grammar of `elements`, which were bound from `nodes`.
pub(super) fn of<'a>(elements: &[Element], nodes: &[Node<'a>], fields: &[Field<'_>]) -> Vec<Grammar<'a>> {
    Reducer { fields, present: Vec::new() }.sequence(elements, nodes)
}

struct Reducer<'f> {
    fields: &'f [Field<'f>],
    /// The anchors of the enclosing groups, which cannot be empty here.
    present: Vec<Subject>,
}

fn subject(element: &Element) -> Option<Subject> {
    match *element {
        Element::Items { of, .. } | Element::Types { of, .. } => Some(of),
        _ => None,
    }
}

impl Reducer<'_> {
    fn sequence<'a>(&mut self, elements: &[Element], nodes: &[Node<'a>]) -> Vec<Grammar<'a>> {
        let mut grammar = Vec::new();
        for (position, (element, node)) in elements.iter().zip(nodes).enumerate() {
            let text = node.text;
            grammar.push(match (element, &node.shape) {
                (Element::Literal(literal), _) => Grammar::literal(literal, text),
                (Element::Items { of, .. }, _) => {
                    let before_dictionary = elements.get(position + 1) == Some(&Element::AttrDict { keyword: false });
                    self.items(*of, before_dictionary, text)
                }
                (Element::Types { of, .. }, _) => self.repeated(*of, Start::Type, self.may_be_empty(*of), text),
                (Element::FunctionalType(..), _) => Grammar::literal("(", text),
                (Element::AttrDict { keyword }, _) => {
                    Grammar::literal(if *keyword { "attributes" } else { "{" }, text).optional_if(true, text)
                }
                (Element::PropDict, _) => Grammar::literal("<", text).optional_if(true, text),
                (Element::Custom(custom), _) => Grammar::Directive(custom.position, text),
                (Element::Group(group), Shape::Group(source)) => {
                    let anchor = subject(group.anchor());
                    let (in_then, in_otherwise) = if group.inverted { (None, anchor) } else { (anchor, None) };
                    let then = self.given(in_then, &group.then, &source.then);
                    let otherwise = self.given(in_otherwise, &group.otherwise, &source.otherwise);
                    Grammar::Either(then, otherwise, text)
                }
                (Element::Oilist(clauses), Shape::Oilist(sources)) => {
                    let clauses = clauses.iter().zip(sources).map(|(clause, source)| {
                        let mut subjects = clause.iter().filter_map(subject);
                        let only = subjects.next().filter(|&first| subjects.all(|other| other == first));
                        self.given(only, clause, source)
                    });
                    Grammar::AnyOrder(clauses.collect(), text)
                }
                _ => continue,
            });
        }
        grammar
    }

    fn given<'a>(&mut self, present: Option<Subject>, elements: &[Element], nodes: &[Node<'a>]) -> Vec<Grammar<'a>> {
        let outer = self.present.len();
        self.present.extend(present);
        let grammar = self.sequence(elements, nodes);
        self.present.truncate(outer);
        grammar
    }

    fn may_be_empty(&self, subject: Subject) -> bool {
        !self.present.contains(&subject)
            && subject.fields(self.fields).all(|field| self.fields[field].arity != Arity::Single)
    }

    fn items<'a>(&self, of: Subject, before_dictionary: bool, text: &'a str) -> Grammar<'a> {
        let kind = match of {
            Subject::Field(field) if self.fields[field].kind == Kind::Attr => {
                return Grammar::Token(Start::Field(field), text).optional_if(self.may_be_empty(of), text);
            }
            Subject::Field(field) => self.fields[field].kind,
            Subject::All(kind) => kind,
        };
        let start = match kind {
            Kind::Region => Start::Literal("{".into()),
            Kind::Successor => Start::Block,
            _ => Start::Value,
        };
        // ODS allows `$regions attr-dict`. The engine tells the two apart by what follows the brace.
        let told_apart = kind == Kind::Region && before_dictionary;
        self.repeated(of, start, self.may_be_empty(of) && !told_apart, text)
    }

    fn repeated<'a>(&self, of: Subject, start: Start, may_be_empty: bool, text: &'a str) -> Grammar<'a> {
        let arity = match of {
            Subject::Field(field) => self.fields[field].arity,
            Subject::All(_) => Arity::Variadic,
        };
        match arity {
            Arity::Single | Arity::Optional => Grammar::Token(start, text),
            Arity::Variadic => Grammar::List(start, text),
            Arity::Nested => Grammar::List(Start::Literal("(".into()), text),
        }
        .optional_if(may_be_empty, text)
    }
}
