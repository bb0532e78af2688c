//! Types, attributes, locations and affine expressions, which belong to no context.
//!
//! Python sees each as a [`Term`]: the name of a kind, and a tuple of parts. `make` and `parts` are inverses.

mod make;
mod parts;

use std::hash::{Hash, Hasher};

use opdef::affine::{AffineExpr, AffineExprKind};
use opdef::attributes::Hold;
use opdef::dynamic::base_name;
use opdef::{Attribute, Location, LocationKind, Type};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::error::{Error, Result, catching};

#[derive(Clone)]
enum Content {
    Type(Type),
    Attribute(Hold),
    Location(Location),
    Expr(AffineExpr),
}

/// As an argument, any object that has a term under `_term` will do.
#[pyclass(frozen, eq, hash, module = "opdef._native")]
#[derive(Clone)]
pub(crate) struct Term(Content);

macro_rules! term_kinds {
    ($($ty:ty, $variant:ident, $getter:ident, $wrap:expr, $unwrap:expr, $noun:literal;)*) => {$(
        impl From<$ty> for Term {
            fn from(value: $ty) -> Self {
                Self(Content::$variant($wrap(value)))
            }
        }

        impl Term {
            pub(crate) fn $getter(&self) -> Result<$ty> {
                match &self.0 {
                    Content::$variant(value) => Ok($unwrap(value)),
                    _ => Err(self.mismatch($noun)),
                }
            }
        }
    )*};
}

term_kinds! {
    Type, Type, ty, std::convert::identity, Clone::clone, "a Type";
    Attribute, Attribute, attr, Hold::new, Hold::get, "an Attribute";
    Location, Location, location, std::convert::identity, Clone::clone, "a Location";
    AffineExpr, Expr, expr, std::convert::identity, Clone::clone, "an AffineExpr";
}

impl Term {
    fn mismatch(&self, noun: &str) -> Error {
        PyTypeError::new_err(format!("expected {noun}, not {}", self.__str__())).into()
    }

    pub(crate) fn types(terms: &[Self]) -> Result<Vec<Type>> {
        terms.iter().map(Self::ty).collect()
    }

    fn key(&self) -> (Option<Type>, Option<Attribute>, Option<Location>, Option<AffineExpr>) {
        match &self.0 {
            Content::Type(ty) => (Some(*ty), None, None, None),
            Content::Attribute(attr) => (None, Some(attr.get()), None, None),
            Content::Location(location) => (None, None, Some(*location), None),
            Content::Expr(expr) => (None, None, None, Some(*expr)),
        }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[pymethods]
impl Term {
    /// A type or an attribute has the name by which IRDL knows its kind, such as `!builtin.integer`.
    #[getter]
    fn kind(&self) -> String {
        match &self.0 {
            Content::Type(ty) => base_name((*ty).into()),
            Content::Attribute(attr) if attr.get().is::<Type>() => "#builtin.type".into(),
            Content::Attribute(attr) => base_name(attr.get()),
            Content::Location(location) => match location.kind() {
                LocationKind::File { .. } => "file",
                LocationKind::Named { .. } => "name",
                LocationKind::CallSite { .. } => "callsite",
                LocationKind::Fused { .. } => "fused",
                _ => "unknown",
            }
            .into(),
            Content::Expr(expr) => match expr.kind() {
                AffineExprKind::Dim(_) => "dim",
                AffineExprKind::Symbol(_) => "symbol",
                AffineExprKind::Constant(_) => "constant",
                AffineExprKind::Binary(op, ..) => op.spelling(),
            }
            .into(),
        }
    }

    #[getter]
    fn parts<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        catching(|| Ok(parts::of(py, &self.0)?))
    }

    /// The type of a typed attribute.
    #[getter]
    fn attribute_type(&self) -> Result<Option<Self>> {
        Ok(self.attr()?.ty().map(Self::from))
    }

    fn __str__(&self) -> String {
        match &self.0 {
            Content::Type(ty) => ty.to_string(),
            Content::Attribute(attr) => attr.get().to_string(),
            Content::Location(location) => location.to_attr().to_string(),
            Content::Expr(expr) => expr.to_string(),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Term {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        crate::node::unwrap(object, intern!(object.py(), "_term"), "a type, an attribute or a location")
    }
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    make::install(module)?;
    parts::install(module)?;
    module.add_class::<Term>()
}
