//! `dense<...>` and `dense_resource<...>`.
//!
//! The type comes after the elements, so they are read twice: once for their shape, and once more,
//! from the source, for their values.

use super::numbers::{Literal, to_u64};
use super::tokens::{decode_hex, hex_digits};
use super::{Delimiter, Parser, ascii, unquote};
use crate::attributes::{DenseElementsAttr, DenseLayout};
use crate::num::ApInt;
use crate::syntax::lexer::{Lexer, Token};
use crate::syntax::limits::MAX_LITERAL_DIGITS;
use crate::syntax::printer::Commas;
use crate::types::{ComplexType, ShapedType};
use crate::{Attribute, Result, Str, Type};

/// Elements whose form has been checked.
pub(super) struct Elements<'a> {
    start: Lexer<'a>,
    /// Empty for a splat.
    pub(super) shape: Vec<i64>,
    /// A complex element counts twice.
    num_scalars: u64,
}

impl<'a> Elements<'a> {
    fn scalars(&self) -> impl Iterator<Item = Literal<'a>> {
        // Only the tokens of this copy are right, and not its lines.
        let mut lexer = self.start;
        let mut offset = lexer.start;
        (0..self.num_scalars).map(move |_| {
            if let Some((is_negative, token, place)) = lexer.listed_number(&mut offset) {
                return Literal { is_negative, token, offset: place.start, spelling: &lexer.source[place] };
            }
            let mut is_negative = false;
            lexer.resume_at(offset);
            while lexer.token == Token::Punctuation {
                is_negative = lexer.spelling() == b"-";
                lexer.advance();
            }
            offset = lexer.end;
            Literal { is_negative, token: lexer.token, spelling: lexer.spelling(), offset: lexer.start }
        })
    }
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.offset();
        self.bump();
        self.expect_in("<", "after 'dense'")?;
        let elements = if self.at(">") { self.no_elements() } else { self.elements()? };
        self.expect(">")?;
        let ty = self.type_of_elements(start, ty)?;
        self.dense_value(start, &elements, ty).map(Attribute::from)
    }

    pub(super) fn dense_resource_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let mut type_start = self.offset();
        self.bump();
        self.expect_in("<", "after 'dense_resource'")?;
        let resource = self.resource()?;
        self.expect(">")?;
        if ty.is_none() {
            type_start = self.offset();
        }
        let ty = self.known_or_colon_type(ty)?.cast();
        let ty = ty.ok_or_else(|| self.plain_error_at_offset(type_start, "`dense_resource` expected a shaped type"))?;
        Ok(resource.to_attr(ty))
    }

    fn known_or_colon_type(&mut self, known: Option<Type>) -> Result<Type> {
        match known {
            Some(ty) => Ok(ty),
            None => self.colon_type(),
        }
    }

    pub(super) fn type_of_elements(&mut self, start: usize, known: Option<Type>) -> Result<ShapedType> {
        match self.known_or_colon_type(known)?.cast::<ShapedType>() {
            Some(ty) if ty.has_static_shape() => Ok(ty),
            Some(_) => Err(self.plain_error_at_offset(start, "elements literal type must have static shape")),
            None => Err(self.plain_error_at_offset(start, "elements literal must be a shaped type")),
        }
    }

    pub(super) fn no_elements(&self) -> Elements<'a> {
        Elements { start: self.lexer, shape: Vec::new(), num_scalars: 0 }
    }

    pub(super) fn elements(&mut self) -> Result<Elements<'a>> {
        let mut elements = self.no_elements();
        elements.shape = self.skip_elements(&mut elements.num_scalars)?;
        elements.shape.reverse();
        Ok(elements)
    }

    /// Returns the shape, innermost dimension first.
    fn skip_elements(&mut self, num_scalars: &mut u64) -> Result<Vec<i64>> {
        if !self.at("[") {
            self.skip_element(num_scalars)?;
            return Ok(Vec::new());
        }
        let mut first = None;
        let mut len = 0;
        self.nested(|p| {
            p.list(Delimiter::Square, |p| {
                if first.as_ref().is_some_and(Vec::is_empty) {
                    let skipped = p.skip_listed_numbers();
                    *num_scalars += skipped;
                    len += skipped as i64;
                }
                len += 1;
                let shape = p.skip_elements(num_scalars)?;
                if *first.get_or_insert_with(|| shape.clone()) != shape {
                    return Err(p.plain_error("tensor literal is invalid; ranks are not consistent between elements"));
                }
                Ok(())
            })
        })?;
        let mut shape = first.unwrap_or_default();
        shape.push(len);
        Ok(shape)
    }

    /// Skips the numbers on this line that a comma follows, and returns how many those are.
    fn skip_listed_numbers(&mut self) -> u64 {
        let mut offset = self.offset();
        let count = std::iter::from_fn(|| self.lexer.listed_number(&mut offset)).count();
        if count > 0 {
            let after_comma = self.lexer.source[..offset].trim_ascii_end().len();
            self.lexer.resume_at(after_comma);
        }
        count as u64
    }

    fn skip_element(&mut self, num_scalars: &mut u64) -> Result<()> {
        if self.eat("(") {
            self.nested(|p| p.skip_element(num_scalars))?;
            self.expect_in(",", "between complex elements")?;
            self.nested(|p| p.skip_element(num_scalars))?;
            return self.expect_in(")", "after complex elements");
        }
        let is_negative = self.eat("-");
        match self.token() {
            Token::Integer | Token::Float => {}
            _ if is_negative => return Err(self.plain_error("expected integer or floating point literal")),
            token if token == Token::String || self.at("true") || self.at("false") => {}
            _ => return Err(self.plain_error("expected element literal of primitive type")),
        }
        self.lexer.advance();
        *num_scalars += 1;
        Ok(())
    }

    pub(super) fn dense_value(
        &self,
        start: usize,
        elements: &Elements<'_>,
        ty: ShapedType,
    ) -> Result<DenseElementsAttr> {
        let layout = DenseLayout::of(ty.element());
        if let Some(layout) = layout
            && elements.start.token == Token::String
        {
            return self.hex_value(start, &elements.start, ty, layout);
        }
        if let Some(message) = shape_mismatch(elements, ty) {
            return Err(self.plain_error_at_offset(start, message));
        }
        let Some(layout) = layout else {
            let strings = elements.scalars().map(|literal| match literal.token {
                Token::String => Ok(Str::new(unquote(literal.spelling))),
                _ => Err(self
                    .plain_error_at_offset(start, format!("expected string token, got {}", ascii(literal.spelling)))),
            });
            return Ok(DenseElementsAttr::from_strings(ty, &strings.collect::<Result<Vec<_>>>()?));
        };
        let size = (elements.num_scalars as usize).saturating_mul(layout.scalar_bytes());
        self.check_size(start, size)?;
        let mut data = Vec::with_capacity(size);
        let plain = PlainIntegers::of(layout.scalar);
        for literal in elements.scalars() {
            match plain.and_then(|plain| plain.value(literal)) {
                Some(value) => ApInt::from_i64(layout.width, value).append_le_bytes(&mut data),
                None => self.scalar_bits(literal, layout.scalar)?.append_le_bytes(&mut data),
            }
        }
        Ok(DenseElementsAttr::from_bytes(ty, data))
    }

    fn scalar_bits(&self, literal: Literal<'_>, ty: Type) -> Result<ApInt> {
        let error = |message| self.plain_error_at_offset(literal.offset, message);
        if let Some(kind) = ty.float_kind() {
            return Ok(self.float_value(literal, kind)?.to_int_bits());
        }
        if literal.is_negative && ty.is_unsigned_integer() {
            return Err(error("expected unsigned integer elements, but parsed negative value"));
        }
        match literal.as_bool() {
            Some(value) if ty.int_width() == Some(1) => Ok(ApInt::from_bool(value)),
            Some(_) => Err(error("expected i1 type for 'true' or 'false' values")),
            None if literal.token == Token::Float => Err(error("expected integer elements, but parsed floating-point")),
            None => self.integer_value(literal, ty)?.ok_or_else(|| error("integer constant out of range for type")),
        }
    }

    fn hex_value(
        &self,
        start: usize,
        string: &Lexer<'_>,
        ty: ShapedType,
        layout: DenseLayout,
    ) -> Result<DenseElementsAttr> {
        let Some(data) = hex_digits(string.spelling()).and_then(decode_hex) else {
            let message = "expected string containing hex digits starting with `0x`";
            return Err(self.plain_error_at_offset(string.start, message));
        };
        if layout.scalar_bytes() * 2 > MAX_LITERAL_DIGITS {
            return Err(self.too_many_digits(string.start));
        }
        DenseElementsAttr::from_raw_data(ty, data).ok_or_else(|| {
            self.plain_error_at_offset(start, format!("elements hex data size is invalid for provided type: '{ty}'"))
        })
    }
}

/// The values that are certain to fit an integer type. They need none of the checks that explain a misfit.
#[derive(Clone, Copy)]
struct PlainIntegers {
    least: i64,
    greatest: i64,
}

impl PlainIntegers {
    fn of(ty: Type) -> Option<Self> {
        let width = ty.storage_width().filter(|width| ty.is_int_or_index() && (2..=64).contains(width))?;
        let greatest = i64::MAX >> (64 - width);
        Some(Self { least: if ty.is_unsigned_integer() { 0 } else { -greatest }, greatest })
    }

    #[inline]
    fn value(self, literal: Literal<'_>) -> Option<i64> {
        if literal.token != Token::Integer {
            return None;
        }
        let magnitude = i64::try_from(to_u64(literal.spelling)?).ok()?;
        let value = if literal.is_negative { -magnitude } else { magnitude };
        // `-0` is an error.
        let is_plain = (self.least..=self.greatest).contains(&value) && literal.is_negative == (value < 0);
        is_plain.then_some(value)
    }
}

/// Why `elements` are too many or too few for `ty`, if they are.
fn shape_mismatch(elements: &Elements<'_>, ty: ShapedType) -> Option<String> {
    let found = elements.num_scalars;
    let len = ty.num_elements()?;
    let is_splat = elements.shape.is_empty();
    if !is_splat && elements.shape != ty.shape() {
        let inferred = Commas(&elements.shape);
        let declared = Commas(ty.shape());
        return Some(format!("inferred shape of elements literal ([{inferred}]) does not match type ([{declared}])"));
    }
    if found == 0 {
        if len == 0 {
            return None;
        }
        return Some(format!("parsed zero elements, but type ('{ty}') expected at least 1"));
    }
    let (whole, count) = if is_splat { (ty.element(), 1) } else { (ty.into(), len) };
    let expected = count.saturating_mul(if ty.element().is::<ComplexType>() { 2 } else { 1 });
    if found == expected {
        return None;
    }
    Some(format!("parsed {found} elements, but type ('{whole}') expected {expected} elements"))
}
