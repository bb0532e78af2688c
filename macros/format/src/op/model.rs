//! The fields of an op, and the elements of its format.

use crate::argument::Argument;
use crate::spacing::Whitespace;

/// What a field of an op holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Values that the op uses.
    Operand,
    /// Values that the op defines.
    Result,
    /// An inherent attribute.
    Attr,
    /// Regions.
    Region,
    /// Blocks that the op may branch to.
    Successor,
}

impl Kind {
    /// How many kinds there are.
    pub const COUNT: usize = 5;

    /// What messages call a field of this kind.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Result => "result",
            Self::Attr => "attribute",
            Self::Region => "region",
            Self::Successor => "successor",
        }
    }
}

/// How many items a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// At most one. Default-valued and unit attributes count as optional.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists.
    Nested,
}

/// What a format needs to know of one field of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The name that follows `$`.
    pub name: &'a str,
    /// What it holds.
    pub kind: Kind,
    /// How many it holds.
    pub arity: Arity,
    /// Whether it is the attribute that holds a nested operand's segment sizes.
    pub holds_segments: bool,
}

impl<'a> Field<'a> {
    /// Describes a field.
    pub const fn new(name: &'a str, kind: Kind, arity: Arity) -> Self {
        Self { name, kind, arity, holds_segments: false }
    }

    /// Marks the attribute that holds a nested operand's segment sizes. The operand's own syntax implies it.
    #[must_use]
    pub const fn holding_segments(self) -> Self {
        Self { holds_segments: true, ..self }
    }
}

/// One field, or all fields of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// `$name`, by index.
    Field(usize),
    /// `operands`, `results`, `regions` or `successors`.
    All(Kind),
}

/// A piece of an op's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    /// A keyword or punctuation.
    Literal(String),
    /// A literal that only steers the printer.
    Whitespace(Whitespace),
    /// The operands, attribute, regions or successors of a subject.
    Items {
        /// Whose items.
        of: Subject,
        /// Whether an attribute keeps its dialect prefix and mnemonic.
        qualified: bool,
    },
    /// `type(..)`.
    Types {
        /// Whose types.
        of: Subject,
        /// Whether a type keeps its dialect prefix and mnemonic.
        qualified: bool,
    },
    /// `functional-type(inputs, outputs)`.
    FunctionalType(Subject, Subject),
    /// `attr-dict`.
    AttrDict {
        /// Whether `attributes` precedes the dictionary.
        keyword: bool,
    },
    /// `prop-dict`.
    PropDict,
    /// `custom<..>(..)`.
    Custom(Custom),
    /// `(..)?` or `(..):(..)?`.
    Group(Group),
    /// `oilist(..)`: optional clauses in any order, each starting with a literal.
    Oilist(Vec<Vec<Element>>),
}

/// An optional group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// What is parsed if its first element is there.
    pub then: Vec<Element>,
    /// What is parsed if not.
    pub otherwise: Vec<Element>,
    /// The position of the element whose presence makes the printer choose its branch.
    pub anchor: usize,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
}

impl Group {
    /// The element marked `^`.
    pub fn anchor(&self) -> &Element {
        &(if self.inverted { &self.otherwise } else { &self.then })[self.anchor]
    }
}

/// A use of a custom directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Custom {
    /// The Rust type between the angle brackets.
    pub path: String,
    /// What it is given.
    pub arguments: Vec<Argument<Target>>,
    /// Each argument as written, without any `ref`, for messages.
    pub spellings: Vec<String>,
    /// The whole use as written, for messages.
    pub text: String,
    /// Its position among the uses in the format.
    pub position: usize,
    /// What it stands for, once a directive that is written as a format has been [inlined](super::OpFormat::inline).
    pub body: Option<Vec<Element>>,
}

impl Custom {
    /// What the directive reads and writes.
    pub fn own_targets(&self) -> impl Iterator<Item = Target> {
        self.arguments.iter().filter_map(Argument::own)
    }
}

/// What an argument of a custom directive stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// `$name`, by index.
    Field(usize),
    /// `type($name)`, by index.
    Types(usize),
    /// `attr-dict`.
    AttrDict,
    /// `prop-dict`.
    PropDict,
}

impl Target {
    /// The field whose items or types it stands for.
    pub fn field(self) -> Option<usize> {
        match self {
            Self::Field(field) | Self::Types(field) => Some(field),
            Self::AttrDict | Self::PropDict => None,
        }
    }
}

/// The `elements` and all those nested in them, in source order.
pub fn walk(elements: &[Element]) -> impl Iterator<Item = &Element> {
    let mut pending: Vec<_> = elements.iter().rev().collect();
    std::iter::from_fn(move || {
        let element = pending.pop()?;
        match element {
            Element::Group(group) => pending.extend(group.then.iter().chain(&group.otherwise).rev()),
            Element::Custom(custom) => pending.extend(custom.body.iter().flatten().rev()),
            Element::Oilist(clauses) => pending.extend(clauses.iter().flatten().rev()),
            _ => {}
        }
        Some(element)
    })
}

impl Subject {
    /// The indices of the fields that it covers.
    pub fn fields(self, fields: &[Field<'_>]) -> impl Iterator<Item = usize> {
        (0..fields.len()).filter(move |&index| match self {
            Self::Field(field) => field == index,
            Self::All(kind) => fields[index].kind == kind,
        })
    }
}
