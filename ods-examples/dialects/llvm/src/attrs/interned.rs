//! A parameter that holds another attribute of this dialect without unpacking it.

use std::fmt;
use std::marker::PhantomData;

use opdef::parametric::{Parameter, Parametric};
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use super::is_attr;

/// The attribute `T`, left interned. This lets attributes hold each other, and keeps reading one shallow.
pub struct Interned<T>(Attribute, PhantomData<fn() -> T>);

impl<T: AttrView> Interned<T> {
    /// Reads its parameters.
    pub fn get(self) -> T {
        self.0.cast().unwrap_or_else(T::placeholder)
    }
}

impl<T: Into<Attribute>> From<T> for Interned<T> {
    fn from(value: T) -> Self {
        Self(value.into(), PhantomData)
    }
}

impl<T> Interned<T> {
    /// The attribute itself.
    pub fn attr(self) -> Attribute {
        self.0
    }
}

impl<T: Parametric + 'static> Parameter for Interned<T> {
    const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::Predicate(&is_attr::<T>))
        .described("attribute of the kind that the parameter names")
        .spelled(AttrSyntax::Custom { starts: Starts::ALL, parse: &parse::<T>, print: &print });

    fn encode(self) -> Attribute {
        self.0
    }

    fn decode(attr: Attribute) -> Option<Self> {
        is_attr::<T>(attr).then_some(Self(attr, PhantomData))
    }

    fn placeholder() -> Self {
        Self(Attribute::unit(), PhantomData)
    }
}

/// The attribute in full, an alias of it, or only its parameters.
fn parse<T: Parametric>(p: &mut Parser<'_>) -> Result<Attribute> {
    if p.at("<") {
        return Ok(Attribute::parametric(T::DEF, &p.parameters(T::DEF, None)?));
    }
    p.attribute()
}

fn print(p: &mut Printer, attr: Attribute) {
    p.stripped(attr);
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Interned<T> {}

impl<T> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
