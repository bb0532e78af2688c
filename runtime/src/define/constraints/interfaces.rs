//! Interfaces as constraints.

use std::marker::PhantomData;

use super::{AttrConstraint, AttrConstraintDef, Stores, TypeConstraint, TypeConstraintDef, attrs, scalars};
use crate::interface::Interface;
use crate::{Attribute, Type};

/// A type that has the interface `I`, written `dyn Interface`.
#[derive(Debug)]
pub struct TypeWith<I: ?Sized>(PhantomData<I>);

impl<I: Interface<Subject = Type> + ?Sized> TypeConstraint for TypeWith<I> {
    type View = Type;
    const DEF: &'static TypeConstraintDef = &scalars::such_that(&|ty| ty.interface::<I>().is_some())
        .as_kind()
        .described_by(&|| format!("{} instance", I::DEF.name()));
}

/// An attribute that has the interface `I`, written `dyn Interface`.
#[derive(Debug)]
pub struct AttrWith<I: ?Sized>(PhantomData<I>);

impl<I: Interface<Subject = Attribute> + ?Sized> AttrConstraint for AttrWith<I> {
    type Value = Attribute;
    const DEF: &'static AttrConstraintDef = &attrs::such_that(&|attr| attr.interface::<I>().is_some())
        .described_by(&|| format!("{} instance", I::DEF.name()));

    fn read(attr: Attribute) -> Option<Attribute> {
        Some(attr)
    }

    fn placeholder() -> Attribute {
        Attribute::unit()
    }
}

impl<I: ?Sized, T: Into<Attribute>> Stores<T> for AttrWith<I> {
    fn store(value: T) -> Attribute {
        value.into()
    }
}
