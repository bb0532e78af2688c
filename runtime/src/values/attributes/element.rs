//! Walking and replacing what is nested in types and attributes.

use super::AttrKind;
use crate::values::intern::Summary;
use crate::{Attribute, Location, Type};

/// A type or an attribute: either may be nested in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A location inside another. Most are not interned, as an attribute would have to be.
    Location(Location),
}

impl Element {
    #[inline]
    pub(crate) fn summary(self) -> Summary {
        match self {
            Self::Type(ty) => ty.summary(),
            Self::Attribute(attr) => attr.summary(),
            Self::Location(location) => location.summary(),
        }
    }

    /// The summary as it counts for a type or an attribute that holds this one. The depth of a location has a limit
    /// of its own.
    pub(crate) fn summary_as_part(self) -> Summary {
        match self {
            Self::Attribute(attr) if matches!(attr.kind(), AttrKind::Location(_)) => {
                Summary { depth: 1, ..attr.summary() }
            }
            _ => self.summary(),
        }
    }

    /// Visits the types and attributes directly inside, in the order of the text.
    pub fn for_each_child(self, visit: impl FnMut(Self)) {
        match self {
            Self::Type(ty) => ty.kind().for_each_child(visit),
            Self::Attribute(attr) => attr.kind().for_each_child(visit),
            Self::Location(location) => AttrKind::Location(location.kind()).for_each_child(visit),
        }
    }
}

impl From<Type> for Element {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attribute> for Element {
    fn from(attr: Attribute) -> Self {
        Self::Attribute(attr)
    }
}

impl From<Location> for Element {
    fn from(location: Location) -> Self {
        Self::Location(location)
    }
}
