//! Flat lists of numbers: `array<...>` and `strided<...>`.

use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::attributes::{StridedLayoutAttr, dense_array_of};
use crate::num::ApInt;
use crate::syntax::lexer::Token;
use crate::types::DYNAMIC;
use crate::{Attribute, Result, Type};

impl Parser<'_> {
    pub(super) fn dense_array_attribute(&mut self) -> Result<Attribute> {
        self.bump();
        self.expect_in("<", "after 'array'")?;
        let start = self.offset();
        let element = self
            .nested(Self::ty)
            .map_err(|error| self.also(error, start, "expected an integer or floating point type"))?;
        let Some(width) = element.bit_width() else {
            return Err(self.plain_error_at_offset(start, format!("expected integer or float type, got: '{element}'")));
        };
        if width != 1 && (width == 0 || width % 8 != 0) {
            return Err(self.plain_error_at_offset(start, "element type bitwidth must be a multiple of 8"));
        }
        if self.eat(">") {
            return Ok(dense_array_of(element, &[]));
        }
        self.expect_in(":", "after dense array type")?;
        let array = self.array_elements(element)?;
        self.expect_in(">", "to close an array attribute")?;
        Ok(array)
    }

    /// `[1, 2]`: the short form of an `array<element: 1, 2>` of an integer or float type.
    pub fn dense_array_elements(&mut self, element: Type) -> Result<Attribute> {
        self.expect("[")?;
        if self.eat("]") {
            return Ok(dense_array_of(element, &[]));
        }
        let array = match element.int_width().filter(|_| element.is_signless_integer()) {
            Some(64) => Attribute::dense_i64_array(&self.collect(Delimiter::None, Self::integer)?),
            Some(32) => Attribute::dense_i32_array(&self.collect(Delimiter::None, Self::integer)?),
            _ => self.array_elements(element)?,
        };
        self.expect("]")?;
        Ok(array)
    }

    fn array_elements(&mut self, element: Type) -> Result<Attribute> {
        let start = self.offset();
        let mut data = Vec::new();
        self.list(Delimiter::None, |p| {
            let bits = match element.float_kind() {
                Some(kind) => p.float(kind)?.to_int_bits(),
                None => p.array_integer(element)?,
            };
            bits.append_le_bytes(&mut data);
            p.check_size(start, data.len())
        })?;
        Ok(dense_array_of(element, &data))
    }

    fn array_integer(&mut self, element: Type) -> Result<ApInt> {
        let is_negative = self.eat("-");
        if self.token() != Token::Integer && !self.at("true") && !self.at("false") {
            return Err(self.plain_error("expected integer literal"));
        }
        let literal = self.take_literal(is_negative);
        match (literal.as_bool(), element.int_width() == Some(1)) {
            (Some(value), true) => Ok(ApInt::from_bool(value)),
            (Some(_), false) => {
                Err(self.plain_error_at_offset(literal.offset, "expected i1 type for 'true' or 'false' values"))
            }
            (None, true) => Err(self.plain_error("expected 'true' or 'false' values for i1 type")),
            (None, false) => {
                self.integer_value(literal, element)?.ok_or_else(|| self.plain_error("integer constant out of range"))
            }
        }
    }

    pub(super) fn strided_layout(&mut self) -> Result<Attribute> {
        self.bump();
        self.expect_in("<", "after 'strided'")?;
        let mut strides = SmallVec::<[i64; 8]>::new();
        self.list(Delimiter::Square, |p| {
            strides.push(p.stride()?);
            Ok(())
        })?;
        let mut offset = 0;
        if !self.at(">") {
            self.expect(",")?;
            self.expect_in("offset", "after comma")?;
            self.expect_in(":", "after 'offset'")?;
            offset = self.stride()?;
        }
        self.expect(">")?;
        Ok(StridedLayoutAttr::new(&strides, offset).into())
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let start = self.offset();
        let sign = if self.eat("-") { -1 } else { 1 };
        let Some(magnitude) = self.eat_unsigned::<i64>() else {
            return Err(self.plain_error_at_offset(start, "expected a 64-bit signed integer or '?'"));
        };
        Ok(sign * magnitude)
    }
}
