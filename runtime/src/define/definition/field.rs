//! The fields of an op.

use std::fmt;
use std::marker::PhantomData;

use super::{Arity, Kind};
use crate::Attribute;
use crate::constraints::{
    AttrConstraint, AttrConstraintDef, AttrForm, RegionConstraintDef, TypeConstraintDef, TypeForm,
};

/// Declares an operand whose type meets the constraint `C`.
#[derive(Debug)]
pub struct Operand<C>(PhantomData<C>);

/// Declares a result whose type meets the constraint `C`.
#[derive(Debug)]
pub struct OpResult<C>(PhantomData<C>);

/// Declares an inherent attribute that meets the constraint `C`.
#[derive(Debug)]
pub struct Attr<C>(PhantomData<C>);

/// Declares a unit attribute, which is there or not. Its accessor returns a `bool`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Flag;

/// Declares a block that the op may branch to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Successor;

/// Declares any number of `F`.
#[derive(Debug)]
pub struct Variadic<F>(PhantomData<F>);

macro_rules! constrained_fields {
    ($($marker:ty: $kind:ident, $variant:ident($def:ty);)*) => {$(
        #[doc(hidden)]
        impl $marker {
            pub const fn field(name: &'static str, constraint: &'static $def) -> FieldDef {
                FieldDef { name, kind: Kind::$kind, constraint: Constraint::$variant(constraint), ..FieldDef::BLANK }
            }
        }
    )*};
}

constrained_fields! {
    Operand<()>: Operand, Type(TypeConstraintDef);
    OpResult<()>: Result, Type(TypeConstraintDef);
    Attr<()>: Attr, Attr(AttrConstraintDef);
    crate::Region: Region, Region(RegionConstraintDef);
}

#[doc(hidden)]
impl Flag {
    pub const fn field(name: &'static str) -> FieldDef {
        FieldDef { is_flag: true, ..Attr::field(name, crate::attributes::UnitAttr::DEF) }
    }
}

#[doc(hidden)]
impl Successor {
    pub const fn field(name: &'static str) -> FieldDef {
        FieldDef { name, kind: Kind::Successor, ..FieldDef::BLANK }
    }
}

#[doc(hidden)]
impl Variadic<()> {
    pub const fn arity(is_nested: bool) -> Arity {
        if is_nested { Arity::Nested } else { Arity::Variadic }
    }
}

/// The constraint on the items of a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Constraint {
    /// For operands and results.
    Type(&'static TypeConstraintDef),
    /// For attributes.
    Attr(&'static AttrConstraintDef),
    /// For regions.
    Region(&'static RegionConstraintDef),
    /// For successors.
    None,
}

/// One field of an op's definition.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldDef {
    /// The name in formats and in IR text.
    pub name: &'static str,
    /// The text of the field's doc comment.
    pub docs: &'static str,
    /// What the field holds.
    pub kind: Kind,
    /// How many items the field holds. An attribute with a default is optional, and so is a flag.
    pub arity: Arity,
    /// The constraint on each item.
    pub constraint: Constraint,
    /// Whether this is a [`Flag`].
    pub is_flag: bool,
    /// For a variadic of variadics, the position of the attribute field that holds the size of each list.
    pub segments: Option<usize>,
    pub(crate) default: Option<DefaultValue>,
}

/// What an attribute is when it is not given.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct DefaultValue {
    pub make: &'static (dyn Fn() -> Attribute + Sync),
    /// Whether new ops hold the value, as opposed to the accessor supplying it.
    pub is_stored: bool,
    pub literal: Literal,
}

/// As much of a default value as can be checked before the program runs.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Literal {
    Integer(i128),
    String(&'static str),
    EmptyList,
    /// A value that is already known to break the constraint.
    Refused,
    Other,
}

impl fmt::Debug for DefaultValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.make)().fmt(f)
    }
}

impl FieldDef {
    /// The value that an attribute has when it is not given.
    pub fn default_value(&self) -> Option<Attribute> {
        self.default.map(|default| (default.make)())
    }

    /// The name of the variable that is the whole constraint of this operand, result or attribute, if one is.
    pub(crate) fn variable(&self) -> Option<&'static str> {
        match self.constraint {
            Constraint::Type(constraint) if let TypeForm::Variable(name, _) = constraint.form() => Some(name),
            Constraint::Attr(constraint) if let AttrForm::Variable(name, _) = constraint.form() => Some(name),
            _ => None,
        }
    }

    pub(crate) const fn is(&self, kind: Kind) -> bool {
        self.kind as u8 == kind as u8
    }

    pub(crate) const fn is_single(&self) -> bool {
        matches!(self.arity, Arity::Single)
    }

    pub(crate) const fn type_constraint(&self) -> Option<&'static TypeConstraintDef> {
        if let Constraint::Type(constraint) = self.constraint { Some(constraint) } else { None }
    }

    pub(crate) const fn attr_constraint(&self) -> Option<&'static AttrConstraintDef> {
        if let Constraint::Attr(constraint) = self.constraint { Some(constraint) } else { None }
    }
}

#[doc(hidden)]
impl FieldDef {
    const BLANK: Self = Self::new(Kind::Operand, Constraint::None);

    pub const fn new(kind: Kind, constraint: Constraint) -> Self {
        let arity = Arity::Single;
        Self { name: "", docs: "", kind, arity, constraint, is_flag: false, segments: None, default: None }
    }

    #[must_use]
    #[doc(hidden)]
    pub const fn with_arity(self, arity: Arity) -> Self {
        Self { arity, ..self }
    }

    #[must_use]
    #[doc(hidden)]
    pub const fn with_docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }

    #[must_use]
    #[doc(hidden)]
    pub const fn segmented_by(self, field: usize) -> Self {
        Self { segments: Some(field), ..self }
    }

    #[must_use]
    #[doc(hidden)]
    pub const fn defaulting_to(self, default: DefaultValue) -> Self {
        Self { default: Some(default), ..self }
    }
}
