//! The descriptor of an enum.

use crate::attributes::IntegerAttr;
use crate::{Attribute, Type};

/// One named value of an enum.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumCase {
    /// How it is spelled.
    pub keyword: &'static str,
    /// The number that stands for it. In a bit enum it has no bit, one bit, or several for a group.
    pub value: u64,
    /// Its doc comment.
    pub docs: &'static str,
}

impl EnumCase {
    #[doc(hidden)]
    pub const fn new(keyword: &'static str, value: u64, docs: &'static str) -> Self {
        Self { keyword, value, docs }
    }
}

/// The cases of a plain enum or a bit enum.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumDef {
    /// What diagnostics call the enum.
    pub name: &'static str,
    /// The cases, in the order of their definition.
    pub cases: &'static [EnumCase],
    /// For a bit enum, what is printed between two cases: `|` or `,`, with any spaces.
    pub separator: Option<&'static str>,
    /// The width of the integer attribute that holds a value.
    pub width: u32,
}

impl EnumDef {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        cases: &'static [EnumCase],
        separator: Option<&'static str>,
        width: u32,
    ) -> Self {
        Self { name, cases, separator, width }
    }

    /// Whether `value` is a case or, in a bit enum, a union of cases.
    pub const fn admits(&self, value: u64) -> bool {
        let mut cases = self.cases;
        let mut known_bits = 0;
        while let [case, rest @ ..] = cases {
            if case.value == value {
                return true;
            }
            known_bits |= case.value;
            cases = rest;
        }
        self.separator.is_some() && value & !known_bits == 0
    }

    /// The union of the cases that have one bit.
    #[doc(hidden)]
    pub const fn single_bits(&self) -> u64 {
        let mut cases = self.cases;
        let mut bits = 0;
        while let [case, rest @ ..] = cases {
            if case.value.is_power_of_two() {
                bits |= case.value;
            }
            cases = rest;
        }
        bits
    }

    /// The value that `text` spells.
    pub fn value_of(&self, text: &str) -> Option<u64> {
        let find = |keyword: &str| self.cases.iter().find(|case| case.keyword == keyword).map(|case| case.value);
        match self.separator {
            Some(_) if text.is_empty() => Some(0),
            Some(separator) => text.split(separator.trim()).try_fold(0, |bits, part| Some(bits | find(part.trim())?)),
            None => find(text),
        }
    }

    /// The keywords that spell `value`: the case that equals it, or else its groups and then its other bits.
    #[doc(hidden)]
    pub fn keywords(&self, value: u64) -> impl Iterator<Item = &'static str> + use<> {
        let whole = self.cases.iter().find(|case| case.value == value);
        let groups = self.cases.iter().rev().filter(|case| case.value.count_ones() > 1);
        let bits = self.cases.iter().filter(|case| case.value.is_power_of_two());
        let mut rest = if whole.is_none() && self.separator.is_some() { value } else { 0 };
        // A greedy cover: each case that is taken removes its bits from `rest`.
        let mut candidates = groups.chain(bits);
        let parts = std::iter::from_fn(move || {
            let case = candidates.find(|case| rest & case.value == case.value)?;
            rest &= !case.value;
            Some(case)
        });
        whole.into_iter().chain(parts).map(|case| case.keyword)
    }

    /// The text of `value`.
    pub fn spell(&self, value: u64) -> String {
        self.keywords(value).collect::<Vec<_>>().join(self.separator.unwrap_or_default())
    }

    /// The value that `attr` holds, if it is one of this enum's.
    #[doc(hidden)]
    pub fn value_in(&self, attr: Attribute) -> Option<u64> {
        attr.cast::<IntegerAttr>()?.value().to_u64().filter(|&value| self.admits(value))
    }

    /// The integer attribute that holds `value`.
    pub fn to_attr(&self, value: u64) -> Attribute {
        Attribute::integer(Type::integer(self.width), value.cast_signed())
    }
}
