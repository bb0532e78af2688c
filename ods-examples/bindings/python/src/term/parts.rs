//! Taking terms apart.

use opdef::affine::{AffineExpr, AffineExprKind};
use opdef::attributes::{AttrKind, DenseArray, DenseElementsAttr};
use opdef::num::ApInt;
use opdef::types::{MemRefType, Signedness, TypeKind};
use opdef::{Attribute, Location, LocationKind, Type};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use super::{Content, Term};
use crate::error::{Error, Result};

type Parts<'py> = PyResult<Bound<'py, PyAny>>;

fn term(value: impl Into<Term>) -> Term {
    value.into()
}

fn terms<T: Copy + Into<Term>>(values: &[T]) -> Vec<Term> {
    values.iter().copied().map(term).collect()
}

pub(super) fn of<'py>(py: Python<'py>, content: &Content) -> Parts<'py> {
    match content {
        Content::Type(ty) => of_type(py, *ty),
        Content::Attribute(attr) => of_attribute(py, attr.get()),
        Content::Location(location) => of_location(py, *location),
        Content::Expr(expr) => of_expr(py, *expr),
    }
}

fn of_type(py: Python<'_>, ty: Type) -> Parts<'_> {
    match ty.kind() {
        TypeKind::Integer { width, signedness } => {
            let signedness = match signedness {
                Signedness::Signless => 0,
                Signedness::Signed => 1,
                Signedness::Unsigned => 2,
            };
            (width, signedness).into_bound_py_any(py)
        }
        TypeKind::Float(kind) => (kind.width(),).into_bound_py_any(py),
        TypeKind::Complex(element) => (term(element),).into_bound_py_any(py),
        TypeKind::Tuple(types) => (terms(types),).into_bound_py_any(py),
        TypeKind::Function { inputs, results } => (terms(inputs), terms(results)).into_bound_py_any(py),
        TypeKind::Vector { shape, scalable, element } => (term(element), shape, scalable).into_bound_py_any(py),
        TypeKind::RankedTensor { shape, element, encoding } => {
            (term(element), shape, encoding.map(term)).into_bound_py_any(py)
        }
        TypeKind::UnrankedTensor { element } => (term(element), None::<bool>).into_bound_py_any(py),
        TypeKind::MemRef { shape, element, layout, memory_space } => {
            (term(element), shape, memory_space.map(term), layout.map(term)).into_bound_py_any(py)
        }
        TypeKind::UnrankedMemRef { element, memory_space } => {
            (term(element), None::<bool>, memory_space.map(term)).into_bound_py_any(py)
        }
        TypeKind::Opaque { dialect, data } => (dialect.as_str(), data.as_str()).into_bound_py_any(py),
        TypeKind::Parametric { params, .. } => (terms(params),).into_bound_py_any(py),
        _ => PyTuple::empty(py).into_bound_py_any(py),
    }
}

fn of_attribute(py: Python<'_>, attr: Attribute) -> Parts<'_> {
    match attr.kind() {
        AttrKind::Integer { ty, value } => (term(ty), signed_bytes(value)).into_bound_py_any(py),
        AttrKind::Float(value) => (term(Type::float(value.kind())), value.to_f64()).into_bound_py_any(py),
        AttrKind::String { value, .. } => (value.bytes(),).into_bound_py_any(py),
        AttrKind::Type(ty) => (term(ty),).into_bound_py_any(py),
        AttrKind::Array(elements) | AttrKind::Parametric { params: elements, .. } => {
            (terms(elements),).into_bound_py_any(py)
        }
        AttrKind::Dictionary(entries) => {
            let entries: Vec<_> = entries.iter().map(|&(name, value)| (name.as_str(), term(value))).collect();
            (entries,).into_bound_py_any(py)
        }
        AttrKind::SymbolRef { root, nested } => {
            let names: Vec<_> = std::iter::once(&root).chain(nested).map(|name| name.as_str()).collect();
            (names,).into_bound_py_any(py)
        }
        AttrKind::AffineMap(map) => (map.num_dims(), map.num_symbols(), terms(map.results())).into_bound_py_any(py),
        AttrKind::IntegerSet(set) => {
            let constraints: Vec<_> = set.constraints().iter().map(|it| (term(it.expr), it.is_equality)).collect();
            (set.num_dims(), set.num_symbols(), constraints).into_bound_py_any(py)
        }
        AttrKind::StridedLayout { strides, offset } => (offset, strides).into_bound_py_any(py),
        AttrKind::DenseArray(array) => {
            let element = array.element().to_string();
            match array {
                DenseArray::Bool(values) => (element, values).into_bound_py_any(py),
                DenseArray::I32(values) => (element, values).into_bound_py_any(py),
                DenseArray::I64(values) => (element, values).into_bound_py_any(py),
                DenseArray::Other { data, .. } => (element, data).into_bound_py_any(py),
                _ => (element,).into_bound_py_any(py),
            }
        }
        AttrKind::DenseElements { data, .. } => (PyBytes::new(py, &data.read()),).into_bound_py_any(py),
        AttrKind::Location(_) => (Location::from_attr(attr).map(term),).into_bound_py_any(py),
        AttrKind::Opaque { dialect, data, .. } => (dialect.as_str(), data.bytes()).into_bound_py_any(py),
        _ => PyTuple::empty(py).into_bound_py_any(py),
    }
}

/// The two's complement of `value`, little-endian, in as few words as hold it.
fn signed_bytes(value: &ApInt) -> Vec<u8> {
    if let Some(small) = value.to_i64() {
        return small.to_le_bytes().into();
    }
    let words = value.significant_bits().div_ceil(64);
    let value = value.trunc(value.significant_bits()).sext(words * 64);
    (0..words).flat_map(|word| value.shift_right_unsigned(word * 64).low_u64().to_le_bytes()).collect()
}

fn of_location(py: Python<'_>, location: Location) -> Parts<'_> {
    match location.kind() {
        LocationKind::File { file, line, column, end_line, end_column } => {
            (file.as_str(), line, column, end_line, end_column).into_bound_py_any(py)
        }
        LocationKind::Named { name, child } => (name.as_str(), term(child)).into_bound_py_any(py),
        LocationKind::CallSite { callee, caller } => (term(callee), term(caller)).into_bound_py_any(py),
        LocationKind::Fused { locations, metadata } => (terms(locations), metadata.map(term)).into_bound_py_any(py),
        _ => PyTuple::empty(py).into_bound_py_any(py),
    }
}

fn of_expr(py: Python<'_>, expr: AffineExpr) -> Parts<'_> {
    match expr.kind() {
        AffineExprKind::Dim(position) | AffineExprKind::Symbol(position) => (position,).into_bound_py_any(py),
        AffineExprKind::Constant(value) => (value,).into_bound_py_any(py),
        AffineExprKind::Binary(_, lhs, rhs) => (term(lhs), term(rhs)).into_bound_py_any(py),
    }
}

/// Whether a dense constant is a splat, and its element at `index`.
#[pyfunction]
fn dense_element(attr: Term, index: u64) -> Result<(bool, Option<Term>)> {
    let dense: DenseElementsAttr = attr.attr()?.cast().ok_or_else(|| attr.mismatch("a DenseElementsAttr"))?;
    Ok((dense.is_splat(), dense.get(index).map(term)))
}

/// The element of an array at `index`, and the number of elements.
#[pyfunction]
fn array_element(attr: Term, index: usize) -> Result<(Option<Term>, usize)> {
    let AttrKind::Array(elements) = attr.attr()?.kind() else { return Err(attr.mismatch("an ArrayAttr")) };
    Ok((elements.get(index).copied().map(term), elements.len()))
}

#[pyfunction]
fn strides_and_offset(ty: Term) -> Result<(Vec<i64>, i64)> {
    let found = ty.ty()?.cast().and_then(MemRefType::strides_and_offset);
    found.ok_or_else(|| Error::runtime("Failed to extract strides and offset from memref."))
}

pub(super) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, dense_element, array_element, strides_and_offset);
    Ok(())
}
