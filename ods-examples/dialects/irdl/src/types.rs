//! The dialect's types and attributes.

use opdef::prelude::*;

/// A constraint on an attribute or a type.
#[derive(Clone, Copy, Debug, Type)]
#[type_def(summary = "IRDL handle to an `mlir::Attribute`")]
pub struct AttributeType;

/// A constraint on a region.
#[derive(Clone, Copy, Debug, Type)]
#[type_def(summary = "IRDL handle to a region definition")]
pub struct RegionType;

/// How many values an operand or a result stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
#[enum_def(mnemonic = "variadicity", format = "$value")]
pub enum Variadicity {
    /// One.
    Single,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
}

/// The [`Variadicity`] of each operand or result.
#[derive(Clone, Debug, Attribute)]
#[attr_def(parse = Self::parse, print = Self::print)]
pub struct VariadicityArrayAttr {
    /// One for each.
    pub value: Vec<Variadicity>,
}

impl Variadicity {
    pub(crate) const KEYWORDS: [(Self, &str); 3] =
        [(Self::Single, "single"), (Self::Optional, "optional"), (Self::Variadic, "variadic")];

    pub(crate) fn eat(p: &mut opdef::syntax::Parser<'_>) -> Option<Self> {
        Self::KEYWORDS.into_iter().find(|(_, keyword)| p.eat(keyword)).map(|(case, _)| case)
    }

    pub(crate) fn word(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }
}

impl VariadicityArrayAttr {
    fn parse(p: &mut opdef::syntax::Parser<'_>) -> Result<Self> {
        let case = |p: &mut opdef::syntax::Parser<'_>| {
            Variadicity::eat(p).ok_or_else(|| p.error("expected one of: single, optional, variadic"))
        };
        Ok(Self { value: p.collect(Delimiter::Square, case)? })
    }

    fn print(&self, p: &mut opdef::syntax::Printer) {
        p.text("[").list(&self.value, |p, case| p.text(" ").text(case.word())).text("]");
    }
}
