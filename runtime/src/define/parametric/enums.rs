//! Enums, and sets of the flags of a bit enum.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Parameter;
use crate::Attribute;
use crate::constraints::{AttrConstraintDef, AttrForm, EnumDef};

/// A Rust enum whose cases have keywords and numbers. Derive it.
pub trait Enum: Sized + 'static {
    /// The descriptor.
    const DEF: &'static EnumDef;

    /// The number that stands for this case.
    fn value(self) -> u64;

    /// The case that a number stands for.
    fn from_value(value: u64) -> Option<Self>;

    /// The cases, in the order of their definition.
    fn cases() -> impl Iterator<Item = Self> {
        Self::DEF.cases.iter().filter_map(|case| Self::from_value(case.value))
    }

    /// How this case is spelled.
    fn keyword(self) -> &'static str {
        Self::DEF.keywords(self.value()).next().unwrap_or_default()
    }

    /// The case that is spelled `keyword`.
    fn from_keyword(keyword: &str) -> Option<Self> {
        Self::from_value(Self::DEF.value_of(keyword)?)
    }
}

/// A set of the cases of a bit enum: what `A | B` gives, and what an accessor of the enum returns.
pub struct Flags<E>(u64, PhantomData<fn() -> E>);

impl<E: Enum> Flags<E> {
    /// The set with no flag.
    pub const EMPTY: Self = Self(0, PhantomData);

    /// The set with these bits, if the enum has them all.
    pub fn from_bits(bits: u64) -> Option<Self> {
        if E::DEF.admits(bits) { Some(Self(bits, PhantomData)) } else { None }
    }

    /// The bits of all the flags.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Whether no flag is set.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `flags` are set.
    pub fn contains(self, flags: impl Into<Self>) -> bool {
        (flags.into() - self).is_empty()
    }

    /// The cases with one bit that are set.
    pub fn iter(self) -> impl Iterator<Item = E> {
        E::DEF
            .cases
            .iter()
            .map(|case| case.value)
            .filter(move |bit| bit.is_power_of_two() && self.0 & bit != 0)
            .filter_map(E::from_value)
    }
}

impl<E: Enum> From<E> for Flags<E> {
    fn from(case: E) -> Self {
        Self(case.value(), PhantomData)
    }
}

impl<E: Enum, F: Into<Self>> BitOr<F> for Flags<E> {
    type Output = Self;

    fn bitor(self, other: F) -> Self {
        Self(self.0 | other.into().0, PhantomData)
    }
}

impl<E: Enum, F: Into<Self>> BitOrAssign<F> for Flags<E> {
    fn bitor_assign(&mut self, other: F) {
        *self = *self | other;
    }
}

impl<E: Enum, F: Into<Self>> BitAnd<F> for Flags<E> {
    type Output = Self;

    fn bitand(self, other: F) -> Self {
        Self(self.0 & other.into().0, PhantomData)
    }
}

impl<E: Enum, F: Into<Self>> Sub<F> for Flags<E> {
    type Output = Self;

    fn sub(self, other: F) -> Self {
        Self(self.0 & !other.into().0, PhantomData)
    }
}

impl<E: Enum> Parameter for Flags<E> {
    const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::Enum(E::DEF));

    fn encode(self) -> Attribute {
        E::DEF.to_attr(self.0)
    }

    fn decode(attr: Attribute) -> Option<Self> {
        Some(Self(E::DEF.value_in(attr)?, PhantomData))
    }

    fn placeholder() -> Self {
        Self::EMPTY
    }
}

impl<E> Clone for Flags<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Flags<E> {}

impl<E> PartialEq for Flags<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<E> Eq for Flags<E> {}

impl<E> Hash for Flags<E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<E: Enum> Default for Flags<E> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<E: Enum> fmt::Display for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&E::DEF.spell(self.0))
    }
}

impl<E: Enum> fmt::Debug for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Flags({self})")
    }
}
