//! The questions about a format that only the meaning of its fields and directives can answer.
//!
//! This crate knows the kind of each field, but not its constraint. It hands each such question to its caller. `S` is
//! `String` here, and `&str` where a constant answers the question.

/// How an element's text begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start<S = String> {
    /// This keyword or punctuation.
    Literal(S),
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// Any type.
    Type,
    /// The attribute field or parameter with this index, whose syntax the format does not know.
    Field(usize),
    /// The use of a custom directive with this position.
    Directive(usize),
    /// Whatever follows a directive that is written as a format.
    End,
}

/// What must not be so, for a format to read back what it prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard<S = String> {
    /// The two start alike.
    Alike(Start<S>, Start<S>),
    /// The field reads a `:` that follows it.
    Colon(usize),
    /// The parameter reads a `,` that follows it.
    Comma(usize),
    /// The parameter reads a `,` that follows it, even if a list gets brackets.
    CommaAfterBrackets(usize),
    /// In a list of parameters, the second can be read in place of the absent first.
    StandIn(usize, usize),
}

/// A hazard, with what to report if it is real.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlap {
    /// What must not be so.
    pub hazard: Hazard,
    /// How to mend it.
    pub message: String,
}

impl Start {
    /// The same start, with borrowed text.
    pub fn borrowed(&self) -> Start<&str> {
        match *self {
            Self::Literal(ref text) => Start::Literal(text),
            Self::Value => Start::Value,
            Self::Block => Start::Block,
            Self::Type => Start::Type,
            Self::Field(index) => Start::Field(index),
            Self::Directive(position) => Start::Directive(position),
            Self::End => Start::End,
        }
    }
}

impl Overlap {
    /// The hazard and the message, with borrowed text.
    pub fn borrowed(&self) -> (Hazard<&str>, &str) {
        let hazard = match self.hazard {
            Hazard::Alike(ref first, ref second) => Hazard::Alike(first.borrowed(), second.borrowed()),
            Hazard::Colon(field) => Hazard::Colon(field),
            Hazard::Comma(field) => Hazard::Comma(field),
            Hazard::CommaAfterBrackets(field) => Hazard::CommaAfterBrackets(field),
            Hazard::StandIn(absent, next) => Hazard::StandIn(absent, next),
        };
        (hazard, &self.message)
    }
}
