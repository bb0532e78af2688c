//! `sparse<indices, values>`

use super::Parser;
use crate::attributes::{AttrKind, DenseElementsAttr};
use crate::syntax::printer::Commas;
use crate::types::{RankedTensorType, ShapedType};
use crate::{Attribute, Diagnostic, Location, Result, Type};

impl Parser<'_> {
    pub(super) fn sparse_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.offset();
        self.bump();
        self.expect_or("<", "Expected '<' after 'sparse'")?;
        let is_empty = self.at(">");
        let (indices, values) = if is_empty {
            (self.no_elements(), self.no_elements())
        } else {
            let indices = self.elements()?;
            self.expect(",")?;
            (indices, self.elements()?)
        };
        self.expect(">")?;
        let ty = self.type_of_elements(start, ty)?;

        let tensor = |written: &[i64], implied: &[i64], element| {
            RankedTensorType::new(if written.is_empty() { implied } else { written }, element).shaped()
        };
        let indices_type = tensor(&indices.shape, &[(!is_empty).into(), ty.shape().len() as i64], Type::I64);
        let values_type = tensor(&values.shape, &indices_type.shape()[..1], ty.element());
        let indices = self.dense_value(start, &indices, indices_type)?;
        let values = self.dense_value(start, &values, values_type)?;
        Attribute::sparse(ty, indices, values).map_err(|error| self.plain_error_at_offset(start, error.message()))
    }
}

impl Attribute {
    /// `sparse<indices, values> : ty`
    ///
    /// # Errors
    ///
    /// If the indices and the values do not describe a constant of that type. The error has no location.
    pub fn sparse(ty: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr) -> Result<Self> {
        match type_mismatch(ty, indices, values) {
            Some(message) => Err(Diagnostic::error(Location::UNKNOWN, message)),
            None => Ok(Self::intern(AttrKind::SparseElements { ty, indices, values })),
        }
    }
}

/// Why `indices` and `values` do not describe a constant of type `ty`, if they do not.
fn type_mismatch(ty: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr) -> Option<String> {
    if !ty.has_static_shape() || indices.ty().element() != Type::I64 || values.ty().element() != ty.element() {
        return Some(format!("expected a static shape, indices of type 'i64' and values that suit '{ty}'"));
    }
    let &[count] = values.ty().shape() else { return Some("expected 1-d tensor for sparse element values".into()) };
    let shape = ty.shape();
    let indices_shape = indices.ty().shape();
    if indices_shape != [count, shape.len() as i64] && !(indices_shape == [count] && shape.len() == 1) {
        return Some(format!(
            "expected shape ([{}]); inferred shape of indices literal ([{}]); inferred shape of values literal ([{count}])",
            Commas(shape),
            Commas(indices_shape),
        ));
    }
    let stored: Vec<u64> = indices.stored_bits().map(|bits| bits.low_u64()).collect();
    let coordinates = if indices.is_splat() { stored.repeat(shape.len()) } else { stored };
    let is_inside = |index: &[u64]| index.iter().zip(shape).all(|(&position, &size)| position < size.cast_unsigned());
    let (number, index) = coordinates.chunks(shape.len().max(1)).enumerate().find(|(_, index)| !is_inside(index))?;
    let index = Commas(index);
    Some(format!(
        "sparse index #{number} is not contained within the value shape, with index=[{index}], and type='{ty}'"
    ))
}
