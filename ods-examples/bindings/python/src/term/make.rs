//! Making terms from their parts. Each is verified, so Python never holds one that the parser would refuse.

use opdef::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
use opdef::attributes::{Blob, DenseElementsAttr, IntegerAttr, Resource, StridedLayoutAttr, StringAttr, SymbolRefAttr};
use opdef::num::{ApInt, FloatKind};
use opdef::types::{
    ComplexType, IntegerType, MemRefType, RankedTensorType, ShapedType, Signedness, TupleType, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use opdef::{Attribute, Diagnostic, Dictionary, Location, Str, Type};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use super::Term;
use crate::context::Context;
use crate::error::{Error, Result, catching};

/// The parts that Python has given, by position.
struct Parts<'a, 'py>(&'a Bound<'py, PyTuple>);

impl<'py> Parts<'_, 'py> {
    fn get<T: FromPyObjectOwned<'py>>(&self, index: usize) -> Result<T> {
        self.0.get_item(index)?.extract().map_err(|error: T::Error| Error(error.into()))
    }

    /// Takes `str` and `bytes`.
    fn text(&self, index: usize) -> Result<Str> {
        match self.0.get_item(index)?.cast::<PyBytes>() {
            Ok(bytes) => Ok(Str::new(bytes.as_bytes())),
            Err(_) => Ok(Str::new(self.get::<String>(index)?)),
        }
    }

    fn bytes(&self, index: usize) -> Result<Vec<u8>> {
        Ok(self.get::<Bound<'py, PyBytes>>(index)?.as_bytes().to_vec())
    }

    /// One byte for each.
    fn bits(&self, index: usize) -> Result<Vec<bool>> {
        Ok(self.bytes(index)?.into_iter().map(|byte| byte != 0).collect())
    }

    fn ty(&self, index: usize) -> Result<Type> {
        self.get::<Term>(index)?.ty()
    }

    fn shaped(&self, index: usize) -> Result<ShapedType> {
        let term = self.get::<Term>(index)?;
        term.ty()?.cast().ok_or_else(|| term.mismatch("a ShapedType"))
    }

    fn optional_attr(&self, index: usize) -> Result<Option<Attribute>> {
        self.get::<Option<Term>>(index)?.map(|term| term.attr()).transpose()
    }

    fn location(&self, index: usize) -> Result<Location> {
        self.get::<Term>(index)?.location()
    }

    fn list<T>(&self, index: usize, convert: fn(&Term) -> Result<T>) -> Result<Vec<T>> {
        self.get::<Vec<Term>>(index)?.iter().map(convert).collect()
    }
}

fn unknown(kind: &str) -> Error {
    Error::value(format!("there is no kind '{kind}'"))
}

#[pyfunction]
#[pyo3(signature = (kind, *parts))]
fn make_type(kind: &str, parts: &Bound<'_, PyTuple>) -> Result<Term> {
    catching(|| Ok(new_type(kind, &Parts(parts))?.verified()?.into()))
}

fn new_type(kind: &str, parts: &Parts<'_, '_>) -> Result<Type> {
    let shape = || parts.get::<Vec<i64>>(1);
    Ok(match kind {
        "integer" => {
            let signedness = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned][parts.get::<usize>(1)?];
            IntegerType::new(parts.get(0)?, signedness).into()
        }
        "index" => Type::INDEX,
        "none" => Type::NONE,
        "complex" => ComplexType::new(parts.ty(0)?).into(),
        "tuple" => TupleType::new(&parts.list(0, Term::ty)?).into(),
        "function" => Type::function(&parts.list(0, Term::ty)?, &parts.list(1, Term::ty)?),
        "vector" => VectorType::with_scalable_dims(&shape()?, &parts.get::<Vec<bool>>(2)?, parts.ty(0)?).into(),
        "tensor" => RankedTensorType::with_encoding(&shape()?, parts.ty(0)?, parts.optional_attr(2)?).into(),
        "unranked_tensor" => UnrankedTensorType::new(parts.ty(0)?).into(),
        "memref" => {
            MemRefType::with_layout(&shape()?, parts.ty(0)?, parts.optional_attr(3)?, parts.optional_attr(2)?).into()
        }
        "unranked_memref" => UnrankedMemRefType::new(parts.ty(0)?, parts.optional_attr(2)?).into(),
        "opaque" => Type::opaque(parts.text(0)?, parts.text(1)?),
        _ => Type::float(FloatKind::from_name(kind).ok_or_else(|| unknown(kind))?),
    })
}

#[pyfunction]
#[pyo3(signature = (kind, *parts))]
fn make_attribute(kind: &str, parts: &Bound<'_, PyTuple>) -> Result<Term> {
    catching(|| {
        // The term holds the attribute's data, so that it is freed if the attribute is refused.
        let term = Term::from(new_attribute(kind, &Parts(parts))?);
        term.attr()?.verified()?;
        Ok(term)
    })
}

/// The quick way to the commonest attributes: an `int` of up to 64 bits or a `float`, of a type that takes it.
#[pyfunction]
fn make_number(ty: Term, value: &Bound<'_, PyAny>) -> Result<Option<Term>> {
    let ty = ty.ty()?;
    catching(|| {
        let attr = if ty.is_float() {
            value.extract().ok().map(|value| Attribute::float(ty, value))
        } else {
            value.extract().ok().filter(|_| ty.is_int_or_index()).map(|value| Attribute::integer(ty, value))
        };
        Ok(attr.map(Term::from))
    })
}

fn new_attribute(kind: &str, parts: &Parts<'_, '_>) -> Result<Attribute> {
    let misfit = || Error::value("the elements do not fit the type of the constant");
    Ok(match kind {
        "unit" => Attribute::unit(),
        "integer" => {
            let ty = parts.ty(0)?;
            let width = ty.storage_width().ok_or_else(|| Error::value("expected an integer type or index"))?;
            IntegerAttr::new(ty, ApInt::from_le_bytes(width, &parts.bytes(1)?)).into()
        }
        "float" if parts.ty(0)?.is_float() => Attribute::float(parts.ty(0)?, parts.get(1)?),
        "float" => return Err(Diagnostic::error(Location::UNKNOWN, "expected floating point type").into()),
        "string" => Attribute::string(parts.text(0)?),
        "typed string" => StringAttr::typed(parts.text(0)?, parts.ty(1)?).into(),
        "type" => parts.ty(0)?.into(),
        "location" => parts.location(0)?.to_attr(),
        "array" => Attribute::array(&parts.list(0, Term::attr)?),
        "dictionary" => {
            let entries = parts.get::<Vec<(String, Term)>>(0)?;
            let entries = entries.iter().map(|(name, value)| Ok((Str::new(name), value.attr()?)));
            entries.collect::<Result<Dictionary>>()?.into()
        }
        "symbol_ref" => {
            let names: Vec<Str> = parts.get::<Vec<String>>(0)?.iter().map(Str::new).collect();
            let empty = || Error::runtime("SymbolRefAttr must be composed of at least one symbol.");
            let (&root, nested) = names.split_first().ok_or_else(empty)?;
            SymbolRefAttr::new(root, nested).into()
        }
        "affine_map" => AffineMap::new(parts.get(0)?, parts.get(1)?, &parts.list(2, Term::expr)?).into(),
        "integer_set" => {
            let mut constraints = Vec::new();
            for (expr, is_equality) in parts.get::<Vec<(Term, bool)>>(2)? {
                constraints.push(AffineConstraint { expr: expr.expr()?, is_equality });
            }
            IntegerSet::new(parts.get(0)?, parts.get(1)?, &constraints).into()
        }
        "strided_layout" => StridedLayoutAttr::new(&parts.get::<Vec<i64>>(1)?, parts.get(0)?).into(),
        "dense_array" if parts.ty(0)? == Type::I1 => Attribute::dense_bool_array(&parts.bits(1)?),
        "dense_array" => Attribute::dense_array_from_bytes(parts.ty(0)?, &parts.bytes(1)?).ok_or_else(misfit)?,
        "dense elements" => {
            DenseElementsAttr::new(parts.shaped(0)?, &parts.list(1, Term::attr)?).ok_or_else(misfit)?.into()
        }
        "dense bytes" => {
            let ty = parts.shaped(0)?;
            let dense = match ty.element().int_width() {
                Some(1) => DenseElementsAttr::from_values(ty, &parts.bits(1)?),
                _ => DenseElementsAttr::from_raw_data(ty, parts.bytes(1)?),
            };
            dense.ok_or_else(misfit)?.into()
        }
        "dense_resource_elements" => {
            let ty = parts.shaped(0)?;
            let blob = Blob { alignment: parts.get(2)?, bytes: parts.bytes(3)? };
            let resource = Resource::new(parts.text(1)?);
            resource.provide(blob);
            resource.to_attr(ty)
        }
        "opaque" => Attribute::opaque(parts.text(0)?, parts.text(1)?, parts.ty(2)?),
        _ => return Err(unknown(kind)),
    })
}

#[pyfunction]
#[pyo3(signature = (kind, *parts))]
fn make_location(kind: &str, parts: &Bound<'_, PyTuple>) -> Result<Term> {
    let parts = Parts(parts);
    catching(|| {
        Ok(Term::from(match kind {
            "unknown" => Location::UNKNOWN,
            "file" => {
                Location::file_range(parts.text(0)?, (parts.get(1)?, parts.get(2)?), (parts.get(3)?, parts.get(4)?))
            }
            "name" => Location::named(parts.text(0)?, parts.location(1)?),
            "callsite" => Location::call_site(parts.location(0)?, parts.location(1)?),
            "fused" => Location::fused(&parts.list(0, Term::location)?, parts.optional_attr(1)?),
            _ => return Err(unknown(kind)),
        }))
    })
}

#[pyfunction]
#[pyo3(signature = (kind, *parts))]
fn make_expr(kind: &str, parts: &Bound<'_, PyTuple>) -> Result<Term> {
    const OPS: [AffineOp; 5] = [AffineOp::Add, AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv];
    let parts = Parts(parts);
    let expr = |index| parts.get::<Term>(index)?.expr();
    catching(|| {
        Ok(Term::from(match kind {
            "dim" => AffineExpr::dim(parts.get(0)?),
            "symbol" => AffineExpr::symbol(parts.get(0)?),
            "constant" => AffineExpr::constant(parts.get(0)?),
            "simplified" => expr(0)?.simplified(),
            _ => {
                let op = OPS.into_iter().find(|op| op.spelling() == kind).ok_or_else(|| unknown(kind))?;
                AffineExpr::binary(op, expr(0)?, expr(1)?)
            }
        }))
    })
}

/// An instance of a dialect's type or attribute, whose `kind` is like `!dialect.mnemonic`.
#[pyfunction]
fn make_parametric(context: &Bound<'_, Context>, kind: &str, params: Vec<Term>) -> Result<Term> {
    let params = params.iter().map(Term::attr).collect::<Result<Vec<_>>>()?;
    let (dialect, mnemonic) = kind.get(1..).and_then(|name| name.split_once('.')).ok_or_else(|| unknown(kind))?;
    let missing = || Error::value(format!("the context has no definition of '{kind}'; load its dialect"));
    context.get().read(context.py(), |ir| {
        if kind.starts_with('!') {
            let def = ir.context().type_def(dialect, mnemonic).ok_or_else(missing)?;
            return Ok(Type::parametric(def, &params).verified()?.into());
        }
        let def = ir.context().attr_def(dialect, mnemonic).ok_or_else(missing)?;
        Ok(Attribute::parametric(def, &params).verified()?.into())
    })
}

pub(super) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, make_type, make_attribute, make_number, make_location, make_expr, make_parametric);
    Ok(())
}
