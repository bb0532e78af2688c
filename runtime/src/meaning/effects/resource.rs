//! What effects act on.

use std::fmt;

/// A kind of state that effects act on, as a type, so that traits such as [`MemRead`](super::MemRead) can name it.
///
/// ```
/// use opdef::effects::{DefaultResource, Resource, ResourceDef};
///
/// struct Scratchpad;
/// impl Resource for Scratchpad {
///     const DEF: &'static ResourceDef = &ResourceDef::new("Scratchpad");
/// }
///
/// struct RoundingMode;
/// impl Resource for RoundingMode {
///     const DEF: &'static ResourceDef = &ResourceDef::root("RoundingMode").non_addressable();
/// }
///
/// assert!(!Scratchpad::DEF.is_disjoint_from(DefaultResource::DEF));
/// assert!(RoundingMode::DEF.is_disjoint_from(DefaultResource::DEF));
/// ```
pub trait Resource: 'static {
    /// The resource's name and place in the tree.
    const DEF: &'static ResourceDef;
}

/// A node in the tree of resources. Two with the same name and parent are the same.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ResourceDef {
    name: &'static str,
    parent: Option<&'static ResourceDef>,
    addressable: bool,
}

impl ResourceDef {
    /// A part of the [default resource](DefaultResource).
    pub const fn new(name: &'static str) -> Self {
        Self::within(DefaultResource::DEF, name)
    }

    /// A part of `parent`. It is addressable if `parent` is.
    pub const fn within(parent: &'static Self, name: &'static str) -> Self {
        Self { name, parent: Some(parent), addressable: parent.addressable }
    }

    /// A resource that is part of no other.
    pub const fn root(name: &'static str) -> Self {
        Self { name, parent: None, addressable: true }
    }

    /// Says that no value points into the resource, so that an effect on a value cannot touch it.
    #[must_use]
    pub const fn non_addressable(self) -> Self {
        Self { addressable: false, ..self }
    }

    /// The name that messages use.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The resource that this one is part of.
    pub const fn parent(&self) -> Option<&'static Self> {
        self.parent
    }

    /// Whether a value can point into the resource.
    pub const fn is_addressable(&self) -> bool {
        self.addressable
    }

    /// Whether `other` is this resource or a part of it, at any depth.
    pub fn contains(&self, other: &Self) -> bool {
        std::iter::successors(Some(other), |resource| resource.parent).any(|resource| resource == self)
    }

    /// Whether neither resource contains the other.
    pub fn is_disjoint_from(&self, other: &Self) -> bool {
        !self.contains(other) && !other.contains(self)
    }
}

impl fmt::Display for ResourceDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Memory in general: the resource of an effect that names no other.
#[derive(Debug)]
pub struct DefaultResource;

impl Resource for DefaultResource {
    const DEF: &'static ResourceDef = &ResourceDef::root("Default");
}

/// The stack: memory that is released when control leaves the nearest automatic allocation scope.
#[derive(Debug)]
pub struct AutomaticAllocationScopeResource;

impl Resource for AutomaticAllocationScopeResource {
    const DEF: &'static ResourceDef = &ResourceDef::new("AutomaticAllocationScope");
}
