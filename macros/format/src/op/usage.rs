//! One use of a custom directive, in the terms in which it is checked against the directive.

use super::{Custom, Element, OpFormat, Target};
use crate::argument::{Argument, Constant};
use crate::hazard::Start;

/// What a format gives a directive, and what stands around it.
#[derive(Clone, Debug)]
pub struct Usage<'a> {
    /// The whole use as written.
    pub text: &'a str,
    /// The constants, and the arguments in `ref(..)`.
    pub inputs: Vec<Passed<'a>>,
    /// The other arguments.
    pub params: Vec<Passed<'a>>,
    /// What the directive must not start like, because the parser chooses between the two.
    pub rivals: Vec<Start<&'a str>>,
    /// What may follow it.
    pub followers: Vec<Start<&'a str>>,
}

/// One argument.
#[derive(Clone, Copy, Debug)]
pub struct Passed<'a> {
    /// As it is written, without any `ref`.
    pub text: &'a str,
    /// What it stands for.
    pub source: Source,
    /// Whether the directive is only printed if this argument is present.
    pub is_anchor: bool,
}

/// What an argument stands for.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The field with this index.
    Field(usize),
    /// The types of the field with this index.
    Types(usize),
    /// `attr-dict` or `prop-dict`.
    Dictionary,
    /// A constant integer.
    Integer,
    /// `true` or `false`.
    Bool,
    /// A constant string.
    Text,
}

impl Source {
    fn of(argument: &Argument<Target>) -> Self {
        match *argument {
            Argument::Own(target) | Argument::Ref(target) => match target {
                Target::Field(field) => Self::Field(field),
                Target::Types(field) => Self::Types(field),
                Target::AttrDict | Target::PropDict => Self::Dictionary,
            },
            Argument::Constant(Constant::Integer(_)) => Self::Integer,
            Argument::Constant(Constant::Bool(_)) => Self::Bool,
            Argument::Constant(Constant::Text(_)) => Self::Text,
        }
    }
}

impl OpFormat {
    /// Describes one of the [`directives`](Self::directives).
    pub fn usage<'a>(&'a self, custom: &'a Custom) -> Usage<'a> {
        let is_anchor = self.is_sole_anchor(custom);
        let passed = |is_input: bool| {
            let arguments = custom.arguments.iter().zip(&custom.spellings).filter(|(it, _)| it.is_input() == is_input);
            let is_anchor = is_anchor && !is_input;
            arguments.map(|(argument, text)| Passed { text, source: Source::of(argument), is_anchor }).collect()
        };
        let neighbours = self.findings.directives.get(&custom.position);
        Usage {
            text: &custom.text,
            inputs: passed(true),
            params: passed(false),
            rivals: neighbours.iter().flat_map(|it| &it.rivals).map(Start::borrowed).collect(),
            followers: neighbours.iter().flat_map(|it| &it.followers).map(Start::borrowed).collect(),
        }
    }

    /// Whether the directive anchors a group with one field, which is then sure to be there.
    fn is_sole_anchor(&self, custom: &Custom) -> bool {
        let mut fields = custom.own_targets().map(Target::field);
        let first = fields.next();
        let is_anchor = |element: &Element| match element {
            Element::Group(group) => matches!(group.anchor(), Element::Custom(anchor) if anchor == custom),
            _ => false,
        };
        fields.all(|field| Some(field) == first) && self.walk().any(is_anchor)
    }
}
