//! The parameters of a type or attribute, and the elements of its format.

use crate::argument::Argument;
use crate::spacing::Whitespace;

/// What a format needs to know of one parameter of a type or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param<'a> {
    /// The name that follows `$`.
    pub name: &'a str,
    /// Whether it may be left out.
    pub presence: Presence,
}

/// Whether the text may leave a parameter out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It may not.
    Required,
    /// It may, and the parameter then has no value.
    Optional,
    /// It may, and the parameter then has its default.
    Default,
    /// The parameter is the attribute's own type. That follows the attribute, unless the format spells it.
    SelfType,
}

impl Param<'_> {
    pub(super) fn is_optional(self) -> bool {
        matches!(self.presence, Presence::Optional | Presence::Default)
    }
}

/// A piece of a type's or attribute's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// Whether a space precedes it, if it prints anything.
    pub space: bool,
    /// What it is.
    pub kind: ElementKind,
}

/// The kinds of [`Element`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// A keyword or punctuation.
    Literal(String),
    /// A literal that only steers the printer.
    Whitespace(Whitespace),
    /// `$name`.
    Variable(Variable),
    /// `params`: every parameter in order, with commas between.
    Params(Vec<Variable>),
    /// `struct(..)`: `name = value` pairs in any order. Each entry is a variable, or a custom directive that
    /// binds one.
    Struct(Vec<ElementKind>),
    /// `custom<..>(..)`.
    Custom(Custom),
    /// `(..)?` or `(..):(..)?`.
    Group(Group),
}

/// A use of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The parameter's index.
    pub index: usize,
    /// Whether it keeps its dialect prefix and mnemonic.
    pub qualified: bool,
}

/// A use of a custom directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Custom {
    /// The Rust type between the angle brackets.
    pub path: String,
    /// What it is given. A parameter goes by its index.
    pub arguments: Vec<Argument<usize>>,
    /// Its position among the uses in the format.
    pub position: usize,
}

/// An optional group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// What is parsed if its first element is there.
    pub then: Vec<Element>,
    /// What is parsed if not.
    pub otherwise: Vec<Element>,
    /// The parameters of the anchor. Its branch is printed if any of them is present.
    pub anchors: Vec<usize>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
}

impl ElementKind {
    /// The indices of the parameters that it parses, not counting those in nested groups.
    pub fn params(&self) -> Vec<usize> {
        match self {
            Self::Variable(variable) => vec![variable.index],
            Self::Params(variables) => variables.iter().map(|variable| variable.index).collect(),
            Self::Struct(entries) => entries.iter().flat_map(Self::params).collect(),
            Self::Custom(custom) => custom.arguments.iter().filter_map(Argument::own).collect(),
            Self::Literal(_) | Self::Whitespace(_) | Self::Group(_) => Vec::new(),
        }
    }
}
