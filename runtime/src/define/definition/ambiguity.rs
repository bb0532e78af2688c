//! Whether a possible ambiguity in a format is an actual one, given the constraints of the fields.

use opdef_format::op::{Passed, Source};
use opdef_format::{Hazard, Start};

use super::FieldDef;
use crate::constraints::{AttrConstraintDef, Starts};
use crate::define::const_fn::same_text;
use crate::parametric::ParamDef;

/// A hazard, with what to report if it is real.
pub(crate) type Overlap<'a> = (Hazard<&'a str>, &'a str);

/// What the indices in a format refer to.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    /// The fields of an op.
    Fields(&'a [FieldDef]),
    /// The parameters of a type, attribute or record.
    Params(&'a [ParamDef]),
    /// The fields of a directive that is written as a format, which are the arguments of one use in the outer scope.
    Arguments(&'a Scope<'a>, &'a [Passed<'a>]),
}

/// How a piece of text begins, with any field looked up.
#[derive(Clone, Copy)]
pub(crate) enum First<'a> {
    Token(Start<&'a str>),
    Attr(&'static AttrConstraintDef),
}

impl<'a> Scope<'a> {
    /// The field of the op that `index` comes down to.
    pub(crate) const fn field(self, index: usize) -> Option<&'a FieldDef> {
        match self {
            Self::Fields(fields) => Some(&fields[index]),
            Self::Params(_) => None,
            Self::Arguments(outer, arguments) => match arguments[index].source {
                Source::Field(field) | Source::Types(field) => outer.field(field),
                _ => None,
            },
        }
    }

    const fn constraint(self, index: usize) -> Option<&'static AttrConstraintDef> {
        if let Self::Params(params) = self {
            return Some(params[index].constraint);
        }
        match self.field(index) {
            Some(field) => field.attr_constraint(),
            None => None,
        }
    }

    pub(crate) const fn first<'s>(self, start: Start<&'s str>) -> First<'s> {
        if let Start::Field(index) = start
            && let Some(constraint) = self.constraint(index)
        {
            return First::Attr(constraint);
        }
        First::Token(start)
    }

    /// The message of the first of the `overlaps` that is real.
    pub(crate) const fn first_ambiguity<'s>(self, overlaps: &[Overlap<'s>]) -> Option<&'s str> {
        each!(overlap in overlaps => if self.is_real(overlap.0) {
            return Some(overlap.1);
        });
        None
    }

    const fn is_real(self, hazard: Hazard<&str>) -> bool {
        match hazard {
            Hazard::Alike(a, b) => self.first(a).is_like(self.first(b)),
            Hazard::Colon(index) => matches!(self.constraint(index), Some(it) if it.reads_colon()),
            Hazard::Comma(index) => matches!(self.constraint(index), Some(it) if it.reads_comma()),
            Hazard::CommaAfterBrackets(index) => {
                matches!(self.constraint(index), Some(it) if it.enclosed().reads_comma())
            }
            Hazard::StandIn(absent, next) => match (self.constraint(absent), self.constraint(next)) {
                (Some(absent), Some(next)) => {
                    absent.enclosed().may_start_like(next) || absent.enclosed().may_start_like(&next.enclosed())
                }
                _ => false,
            },
        }
    }
}

impl First<'_> {
    /// Whether one token may begin both. A hand-written directive answers for itself.
    pub(crate) const fn is_like(self, other: First<'_>) -> bool {
        match (self, other) {
            (First::Attr(a), First::Attr(b)) => a.may_start_like(b),
            (First::Attr(attr), First::Token(Start::Literal(text))) => attr.may_start_with(text),
            (First::Attr(attr), First::Token(Start::Type)) => attr.may_start_like_type(),
            (First::Attr(_), First::Token(_)) => false,
            (First::Token(_), First::Attr(_)) => other.is_like(self),
            (First::Token(a), First::Token(b)) => match (a, b) {
                (Start::Literal(a), Start::Literal(b)) => same_text(a, b),
                (Start::Literal(text), Start::Type) | (Start::Type, Start::Literal(text)) => {
                    Starts::of_literal(text).meets(Starts::TYPE)
                }
                (Start::Value, Start::Value) | (Start::Block, Start::Block) | (Start::Type, Start::Type) => true,
                _ => false,
            },
        }
    }
}
