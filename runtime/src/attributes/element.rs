//! Walking and replacing what is nested in types and attributes.

use crate::intern::Summary;
use crate::{Attribute, Type};

/// A type or an attribute: either may be nested in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
}

impl Element {
    pub(crate) fn summary(self) -> Summary {
        match self {
            Self::Type(ty) => ty.summary(),
            Self::Attribute(attr) => attr.summary(),
        }
    }

    /// Visits the types and attributes directly inside, in the order of the text.
    pub fn for_each_child(self, visit: impl FnMut(Self)) {
        match self {
            Self::Type(ty) => ty.kind().for_each_child(visit),
            Self::Attribute(attr) => attr.kind().for_each_child(visit),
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
