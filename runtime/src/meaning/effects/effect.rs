//! One effect of one op.

use super::{DefaultResource, Resource, ResourceDef};
use crate::attributes::SymbolRefAttr;
use crate::{Attribute, Value};

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EffectKind {
    /// Takes a fresh part of the resource.
    Allocate,
    /// Gives a part of the resource back.
    Free,
    /// Depends on the resource's state.
    Read,
    /// Changes the resource's state.
    Write,
}

/// The part of a resource that an [`Effect`] is confined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectTarget {
    /// What an operand, a result or a block argument points to.
    Value(Value),
    /// What a symbol names.
    Symbol(SymbolRefAttr),
}

impl From<Value> for EffectTarget {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<SymbolRefAttr> for EffectTarget {
    fn from(symbol: SymbolRefAttr) -> Self {
        Self::Symbol(symbol)
    }
}

/// Something that an op does beside computing its results.
///
/// ```
/// use opdef::effects::{AutomaticAllocationScopeResource as Stack, Effect};
///
/// assert!(Effect::write().may_overlap(&Effect::read().of::<Stack>()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effect {
    /// What is done.
    pub kind: EffectKind,
    /// What it is done to.
    pub resource: &'static ResourceDef,
    /// Which part of the resource, if that is known.
    pub target: Option<EffectTarget>,
    /// Details that only the op's dialect understands.
    pub parameters: Option<Attribute>,
    /// Orders the effects of one op: a lower stage happens first.
    pub stage: u32,
    /// Whether the effect reaches every element of the target.
    pub is_full: bool,
}

impl Effect {
    /// An effect on some part of the default resource, at stage 0.
    pub const fn new(kind: EffectKind) -> Self {
        Self { kind, resource: DefaultResource::DEF, target: None, parameters: None, stage: 0, is_full: false }
    }

    /// An allocation.
    pub const fn allocate() -> Self {
        Self::new(EffectKind::Allocate)
    }

    /// The end of an allocation.
    pub const fn free() -> Self {
        Self::new(EffectKind::Free)
    }

    /// A read.
    pub const fn read() -> Self {
        Self::new(EffectKind::Read)
    }

    /// A write.
    pub const fn write() -> Self {
        Self::new(EffectKind::Write)
    }

    /// Confines the effect to a value or a symbol.
    #[must_use]
    pub fn on(self, target: impl Into<EffectTarget>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Moves the effect to the resource `R`.
    #[must_use]
    pub const fn of<R: Resource>(self) -> Self {
        self.with_resource(R::DEF)
    }

    /// Moves the effect to a resource that is chosen at run time.
    #[must_use]
    pub const fn with_resource(self, resource: &'static ResourceDef) -> Self {
        Self { resource, ..self }
    }

    /// Attaches details, which only the op's dialect reads.
    ///
    /// ```
    /// use opdef::{attributes::StringAttr, effects::Effect};
    ///
    /// let ordering = StringAttr::new("acquire").into();
    /// assert_eq!(Effect::read().with_parameters(ordering).parameters, Some(ordering));
    /// ```
    #[must_use]
    pub const fn with_parameters(self, parameters: Attribute) -> Self {
        Self { parameters: Some(parameters), ..self }
    }

    /// Sets the stage.
    #[must_use]
    pub const fn at_stage(self, stage: u32) -> Self {
        Self { stage, ..self }
    }

    /// Says that the effect reaches every element of its target.
    #[must_use]
    pub const fn full(self) -> Self {
        Self { is_full: true, ..self }
    }

    /// The target, if it is a value.
    pub const fn value(&self) -> Option<Value> {
        match self.target {
            Some(EffectTarget::Value(value)) => Some(value),
            _ => None,
        }
    }

    /// Whether the two effects may touch the same state. Any two targets are taken to alias.
    pub fn may_overlap(&self, other: &Self) -> bool {
        let out_of_reach = |pointer: &Self, other: &Self| pointer.value().is_some() && !other.resource.is_addressable();
        !self.resource.is_disjoint_from(other.resource) && !out_of_reach(self, other) && !out_of_reach(other, self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CACHE: &ResourceDef = &ResourceDef::new("Cache");
    const LINE: &ResourceDef = &ResourceDef::within(CACHE, "Line");
    const FLAGS: &ResourceDef = &ResourceDef::new("Flags").non_addressable();

    #[test]
    fn a_resource_overlaps_its_ancestors_and_not_their_other_parts() {
        let write = Effect::write().with_resource(LINE);
        assert!(write.may_overlap(&Effect::read()));
        assert!(write.may_overlap(&Effect::read().with_resource(CACHE)));
        assert!(!write.may_overlap(&Effect::read().with_resource(FLAGS)));
    }

    #[test]
    fn a_value_cannot_point_into_a_non_addressable_resource() {
        let flags = Effect::read().with_resource(FLAGS);
        assert!(flags.may_overlap(&Effect::write()));
        assert!(!flags.may_overlap(&Effect::write().on(Value::PLACEHOLDER)));
        assert!(!Effect::write().on(Value::PLACEHOLDER).may_overlap(&flags));
    }
}
