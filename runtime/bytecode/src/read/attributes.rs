//! The builtin attributes.

use opdef::attributes::{
    DenseElementsAttr, Element, FlatSymbolRefAttr, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr,
};
use opdef::num::{ApFloat, ApInt};
use opdef::types::{FloatType, ShapedType};
use opdef::{Attribute, Dictionary, Result, Str, Type};

use super::Decoder;
use crate::format::attr_code;

impl Decoder<'_> {
    /// An attribute or a location, or `None` if its code is unknown.
    pub(super) fn builtin_attr(&mut self) -> Result<Option<Element>> {
        let attr = match self.unsigned()? {
            attr_code::ARRAY => Attribute::array(&self.list(Self::attr)?),
            attr_code::DICTIONARY => self.dictionary()?.into(),
            attr_code::STRING => Attribute::string(self.string()?),
            attr_code::TYPED_STRING => StringAttr::typed(self.string()?, self.ty()?).into(),
            attr_code::FLAT_SYMBOL_REF => Attribute::symbol_ref(self.attr::<Str>()?),
            attr_code::SYMBOL_REF => {
                SymbolRefAttr::new(self.attr()?, &self.list(|d| d.attr().map(FlatSymbolRefAttr::name))?).into()
            }
            attr_code::TYPE => self.ty::<Type>()?.into(),
            attr_code::UNIT => Attribute::unit(),
            attr_code::INTEGER => self.integer()?.into(),
            attr_code::FLOAT => {
                let kind = self.ty::<FloatType>()?.format();
                FloatAttr::new(ApFloat::from_int_bits(kind, &self.bits(kind.width())?)).into()
            }
            attr_code::DENSE_RESOURCE => {
                let ty = self.ty()?;
                self.cursor.item(&self.tables.resources, "resource")?.to_attr(ty)
            }
            attr_code::DENSE_ARRAY => self.dense_array()?,
            attr_code::DENSE_NUMBERS => self.dense_numbers()?.into(),
            attr_code::DENSE_STRINGS => self.dense_strings()?.into(),
            attr_code::SPARSE => Attribute::sparse(self.ty()?, self.attr()?, self.attr()?)
                .map_err(|error| self.error(error.message()))?,
            attr_code::DISTINCT => Attribute::distinct(self.attr()?),
            code => return Ok(self.builtin_location(code)?.map(Element::Location)),
        };
        Ok(Some(attr.into()))
    }

    fn dictionary(&mut self) -> Result<Dictionary> {
        let entries = self.list(|d| Ok((d.attr()?, d.attr()?)))?;
        let dictionary = Dictionary::new(entries.iter().copied());
        if dictionary.len() != entries.len() {
            return Err(self.error("a dictionary has a name twice"));
        }
        Ok(dictionary)
    }

    fn integer(&mut self) -> Result<IntegerAttr> {
        let ty: Type = self.ty()?;
        match ty.storage_width() {
            Some(width) if ty.is_int_or_index() => Ok(IntegerAttr::new(ty, self.bits(width)?)),
            _ => Err(self.error("an integer needs an integer type or index")),
        }
    }

    fn dense_array(&mut self) -> Result<Attribute> {
        let element: Type = self.ty()?;
        let len: u64 = self.unsigned()?;
        let data = self.bytes()?;
        let size = element.bit_width().unwrap_or(0).div_ceil(8);
        match Attribute::dense_array_from_bytes(element, data) {
            Some(array) if len.checked_mul(size.into()) == Some(data.len() as u64) => Ok(array),
            _ => Err(self.error("the data of an array does not suit its type and length")),
        }
    }

    fn dense_numbers(&mut self) -> Result<DenseElementsAttr> {
        let ty: ShapedType = self.ty()?;
        let raw = self.bytes()?;
        // Numbers of no bits take no room in a file.
        let dense = if raw.is_empty() && ty.element().int_width() == Some(0) && ty.num_elements() != Some(0) {
            DenseElementsAttr::from_bits(ty, &[ApInt::zero(0)])
        } else {
            DenseElementsAttr::from_raw_data(ty, raw.to_vec())
        };
        dense.ok_or_else(|| self.error("the data of a constant does not suit its type"))
    }

    fn dense_strings(&mut self) -> Result<DenseElementsAttr> {
        let ty: ShapedType = self.ty()?;
        let is_splat = self.unsigned::<u64>()? != 0;
        let count = self.cursor.fitting(if is_splat { 1 } else { ty.num_elements().unwrap_or(0) })?;
        let strings: Vec<Attribute> = (0..count).map(|_| self.string().map(Attribute::from)).collect::<Result<_>>()?;
        DenseElementsAttr::new(ty, &strings).ok_or_else(|| self.error("the strings of a constant do not suit its type"))
    }
}
