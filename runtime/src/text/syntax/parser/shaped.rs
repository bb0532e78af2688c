//! Vector, tensor and memref types.

use smallvec::SmallVec;

use super::Parser;
use super::numbers::to_u64;
use crate::attributes::{AttrKind, encoding_fault};
use crate::syntax::lexer::Token;
use crate::syntax::printer::Commas;
use crate::types::{
    BaseMemRefType, DYNAMIC, MemRefType, RankedTensorType, TensorType, UnrankedMemRefType, UnrankedTensorType,
    VectorType, layout_fault,
};
use crate::{Attribute, Result, Type};

type Shape = SmallVec<[i64; 8]>;

impl Parser<'_> {
    /// `2x?x3`, or `2x?x3x` with `has_trailing_x`. The list may be empty.
    pub fn dimensions(&mut self, allows_dynamic: bool, has_trailing_x: bool) -> Result<Vec<i64>> {
        self.shape(allows_dynamic, has_trailing_x).map(Shape::into_vec)
    }

    fn shape(&mut self, allows_dynamic: bool, has_trailing_x: bool) -> Result<Shape> {
        let mut shape = Shape::new();
        let mut expects_dimension = false;
        while expects_dimension || self.token() == Token::Integer || self.at("?") {
            shape.push(match self.at("?") {
                true if allows_dynamic => DYNAMIC,
                true => return Err(self.plain_error("expected static shape")),
                false => self.peek_size()?,
            });
            if has_trailing_x {
                self.skip_with_x()?;
                continue;
            }
            self.lexer.advance();
            expects_dimension = self.eat_x();
            if !expects_dimension {
                break;
            }
        }
        Ok(shape)
    }

    fn peek_size(&mut self) -> Result<i64> {
        if self.token() != Token::Integer {
            return Err(self.plain_error("invalid dimension"));
        }
        self.split_zero_from_x();
        let size = to_u64(self.spelling()).and_then(|size| size.try_into().ok());
        size.ok_or_else(|| self.plain_error("invalid dimension"))
    }

    /// Calls `size` to read one entry of a dimension list, such as an attribute, and takes the `x` after it.
    ///
    /// Without this, `xi8` would be one word and `0xf32` would begin with a number in hexadecimal.
    /// [`Printer::x`](crate::syntax::Printer::x) is its counterpart.
    pub fn before_x<T>(&mut self, size: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.split_zero_from_x();
        let size = size(self)?;
        self.expect_x()?;
        Ok(size)
    }

    /// In `0xf32` only the zero is the size.
    pub(crate) fn split_zero_from_x(&mut self) {
        if self.token() == Token::Integer && self.spelling().starts_with(b"0x") {
            self.lexer.end = self.lexer.start + 1;
        }
    }

    /// Takes an `x`, which may be the first letter of a word.
    pub(crate) fn expect_x(&mut self) -> Result<()> {
        if self.eat_x() { Ok(()) } else { Err(self.wrong_token("expected 'x' in dimension list")) }
    }

    /// Takes the next token and the `x` after it, without scanning the whole word that `x` begins.
    fn skip_with_x(&mut self) -> Result<()> {
        if self.lexer.byte(self.lexer.end) == b'x' {
            self.lexer.resume_at(self.lexer.end + 1);
            return Ok(());
        }
        self.lexer.advance();
        self.expect_x()
    }

    pub(crate) fn eat_x(&mut self) -> bool {
        let is_next = self.spelling().starts_with(b"x");
        if is_next {
            self.lexer.resume_at(self.offset() + 1);
        }
        is_next
    }

    /// `keyword<2x?x`, or `keyword<*x` for `None`.
    fn open_shaped_type(&mut self, place: &str) -> Result<Option<Shape>> {
        self.bump();
        self.expect_in("<", place)?;
        if self.at("*") {
            self.skip_with_x()?;
            return Ok(None);
        }
        Ok(Some(self.shape(true, true)?))
    }

    pub(super) fn vector_type(&mut self) -> Result<Type> {
        let start = self.offset();
        self.bump();
        self.expect_in("<", "in vector type")?;
        let mut shape = Shape::new();
        let mut scalable = SmallVec::<[bool; 8]>::new();
        while self.token() == Token::Integer || self.at("[") {
            let is_scalable = self.eat("[");
            scalable.push(is_scalable);
            shape.push(self.peek_size()?);
            if is_scalable {
                self.lexer.advance();
                if !self.at("]") {
                    return Err(self.wrong_token("missing ']' closing scalable dimension"));
                }
            }
            self.skip_with_x()?;
        }
        let element = self.ty()?;
        self.expect_in(">", "in vector type")?;
        if !VectorType::is_valid_element(element) {
            let message = "failed to verify 'elementType': VectorElementTypeInterface instance";
            return Err(self.plain_error_at_offset(start, message));
        }
        if shape.contains(&0) {
            let message = format!("vector types must have positive constant sizes but got {}", Commas(&shape));
            return Err(self.plain_error_at_offset(start, message));
        }
        Ok(VectorType::with_scalable_dims(&shape, &scalable, element).into())
    }

    pub(super) fn tensor_type(&mut self) -> Result<Type> {
        let shape = self.open_shaped_type("in tensor type")?;
        let element_start = self.offset();
        let element = self.ty()?;
        let encoding = if self.eat(",") { self.optional_attribute(None)? } else { None };
        if let Some((encoding, shape)) = encoding.zip(shape.as_ref())
            && let Some(message) = encoding_fault(encoding, shape, element)
        {
            return Err(self.plain_error(message));
        }
        self.expect_in(">", "in tensor type")?;
        if !TensorType::is_valid_element(element) {
            return Err(self.plain_error_at_offset(element_start, "invalid tensor element type"));
        }
        match (shape, encoding) {
            (Some(shape), _) => Ok(RankedTensorType::with_encoding(&shape, element, encoding).into()),
            (None, None) => Ok(UnrankedTensorType::new(element).into()),
            (None, Some(_)) => Err(self.plain_error("cannot apply encoding to unranked tensor")),
        }
    }

    pub(super) fn memref_type(&mut self) -> Result<Type> {
        let start = self.offset();
        let shape = self.open_shaped_type("in memref type")?;
        let element_start = self.offset();
        let element = self.ty()?;
        if !BaseMemRefType::is_valid_element(element) {
            return Err(self.plain_error_at_offset(element_start, "invalid memref element type"));
        }
        let (layout, memory_space) = self.layout_and_memory_space(shape.is_some())?;
        if let Some(shape) = &shape
            && let Some(layout) = layout
            && let Some(message) = layout_fault(layout, shape.len())
        {
            return Err(self.plain_error_at_offset(start, message));
        }
        if memory_space.is_some_and(|space| !BaseMemRefType::is_valid_memory_space(space)) {
            return Err(self.plain_error_at_offset(start, "unsupported memory space Attribute"));
        }
        Ok(match shape {
            Some(shape) => MemRefType::with_layout(&shape, element, layout, memory_space).into(),
            None => UnrankedMemRefType::new(element, memory_space).into(),
        })
    }

    fn layout_and_memory_space(&mut self, is_ranked: bool) -> Result<(Option<Attribute>, Option<Attribute>)> {
        let mut layout = None;
        let mut memory_space = None;
        if self.eat(">") {
            return Ok((None, None));
        }
        self.expect_or(",", "expected ',' or '>' in memref type")?;
        if self.at(">") {
            return Err(self.wrong_token("expected list element"));
        }
        self.list_until(">", |p| {
            let attr = p.attribute()?;
            let is_layout = matches!(attr.kind(), AttrKind::AffineMap(_) | AttrKind::StridedLayout { .. });
            match (is_layout, memory_space) {
                (true, _) if !is_ranked => return Err(p.plain_error("cannot have affine map for unranked memref type")),
                (true, Some(_)) => return Err(p.plain_error("expected memory space to be last in memref type")),
                (false, Some(_)) => return Err(p.plain_error("multiple memory spaces specified in memref type")),
                (true, None) => layout = Some(attr),
                (false, None) => memory_space = Some(attr),
            }
            Ok(())
        })?;
        Ok((layout, memory_space))
    }
}
