//! The builtin types. The caller checks that each is well formed.

use opdef::types::{
    ComplexType, IntegerType, MemRefType, RankedTensorType, TupleType, UnrankedMemRefType, UnrankedTensorType,
    VectorType,
};
use opdef::{Attribute, Result, Type};

use super::Decoder;
use crate::format::{FLOATS, SIGNEDNESS, type_code};

impl Decoder<'_> {
    /// A type, or `None` if its code is unknown.
    pub(super) fn builtin_type(&mut self) -> Result<Option<Type>> {
        let code = self.unsigned()?;
        Ok(Some(match code {
            type_code::INTEGER => {
                let bits: u32 = self.unsigned()?;
                let signedness = *self.cursor.lookup(&SIGNEDNESS, (bits & 3).into(), "signedness")?;
                IntegerType::new(bits >> 2, signedness).into()
            }
            type_code::INDEX => Type::INDEX,
            type_code::NONE => Type::NONE,
            type_code::FIRST_FLOAT..type_code::COMPLEX => Type::float(FLOATS[(code - type_code::FIRST_FLOAT) as usize]),
            type_code::FUNCTION => Type::function(&self.list(Self::ty)?, &self.list(Self::ty)?),
            type_code::COMPLEX => ComplexType::new(self.ty()?).into(),
            type_code::TUPLE => TupleType::new(&self.list(Self::ty)?).into(),
            type_code::MEMREF | type_code::MEMREF_IN_SPACE => {
                let space = self.attr_if(code == type_code::MEMREF_IN_SPACE)?;
                MemRefType::with_layout(&self.shape()?, self.ty()?, Some(self.attr()?), space).into()
            }
            type_code::UNRANKED_MEMREF | type_code::UNRANKED_MEMREF_IN_SPACE => {
                let space = self.attr_if(code == type_code::UNRANKED_MEMREF_IN_SPACE)?;
                UnrankedMemRefType::new(self.ty()?, space).into()
            }
            type_code::TENSOR | type_code::ENCODED_TENSOR => {
                let encoding = self.attr_if(code == type_code::ENCODED_TENSOR)?;
                RankedTensorType::with_encoding(&self.shape()?, self.ty()?, encoding).into()
            }
            type_code::UNRANKED_TENSOR => UnrankedTensorType::new(self.ty()?).into(),
            type_code::VECTOR => VectorType::new(&self.shape()?, self.ty()?).into(),
            type_code::SCALABLE_VECTOR => self.scalable_vector()?.into(),
            _ => return Ok(None),
        }))
    }

    fn attr_if(&mut self, is_present: bool) -> Result<Option<Attribute>> {
        if is_present { self.attr().map(Some) } else { Ok(None) }
    }

    fn shape(&mut self) -> Result<Vec<i64>> {
        self.list(Self::signed)
    }

    fn scalable_vector(&mut self) -> Result<VectorType> {
        let scalable = self.list(Self::bool)?;
        let shape = self.shape()?;
        if scalable.len() != shape.len() {
            return Err(self.error("a vector does not say of each dimension whether it is scalable"));
        }
        Ok(VectorType::with_scalable_dims(&shape, &scalable, self.ty()?))
    }
}
