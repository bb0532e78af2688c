//! Types and lists of types.

use smallvec::SmallVec;

use super::numbers::to_u64;
use super::{Delimiter, Parser, ascii};
use crate::num::FloatKind;
use crate::syntax::lexer::Token;
use crate::types::{ComplexType, IntegerType, Signedness, TupleType};
use crate::{Result, Type};

pub(crate) type Types = SmallVec<[Type; 8]>;

impl Parser<'_> {
    /// Any type.
    pub fn ty(&mut self) -> Result<Type> {
        self.optional_ty()?.ok_or_else(|| self.wrong_token("expected non-function type"))
    }

    /// A type, if one is next.
    pub fn optional_ty(&mut self) -> Result<Option<Type>> {
        let parse: fn(&mut Self) -> Result<Type> = match self.spelling() {
            b"(" => Self::function_type,
            b"memref" => return self.recent_type_or(Self::memref_type).map(Some),
            b"tensor" => return self.recent_type_or(Self::tensor_type).map(Some),
            b"vector" => return self.recent_type_or(Self::vector_type).map(Some),
            b"complex" => Self::complex_type,
            b"tuple" => Self::tuple_type,
            [b'!', ..] => Self::dialect_type,
            _ if self.token() == Token::Word => {
                let scalar = self.peek_scalar_type()?;
                if scalar.is_some() {
                    self.lexer.advance();
                }
                return Ok(scalar);
            }
            _ => return Ok(None),
        };
        self.nested_element(parse).map(Some)
    }

    fn peek_scalar_type(&self) -> Result<Option<Type>> {
        let (signedness, digits) = match self.spelling() {
            b"index" => return Ok(Some(Type::INDEX)),
            b"f32" => return Ok(Some(Type::F32)),
            b"none" => return Ok(Some(Type::NONE)),
            [b'i', digits @ ..] => (Signedness::Signless, digits),
            [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
            [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
            name => return Ok(FloatKind::from_name(ascii(name)).map(Type::float)),
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Ok(None);
        }
        const MAX: u32 = IntegerType::MAX_WIDTH;
        match to_u64(digits).and_then(|width| u32::try_from(width).ok()) {
            Some(width @ ..=MAX) => Ok(Some(IntegerType::new(width, signedness).into())),
            Some(_) => Err(self.plain_error(format_args!("integer bitwidth is limited to {MAX} bits"))),
            None => Err(self.plain_error("invalid integer width")),
        }
    }

    /// `a, b`: one type or more.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        self.collect(Delimiter::None, Self::ty)
    }

    /// `: a`
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// `: a, b`
    pub fn colon_types(&mut self) -> Result<Vec<Type>> {
        self.expect(":")?;
        self.types()
    }

    /// `-> a` or `-> (a, b)`
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        self.expect("->")?;
        self.function_results()
    }

    /// `-> a`, `-> (a, b)`, or nothing for no types.
    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.eat("->") { self.function_results() } else { Ok(Vec::new()) }
    }

    /// `a` or `(a, b)`
    pub fn function_results(&mut self) -> Result<Vec<Type>> {
        let mut results = Types::new();
        self.push_results(&mut results)?;
        Ok(results.into_vec())
    }

    fn push_types(&mut self, delimiter: Delimiter, types: &mut Types) -> Result<()> {
        self.list(delimiter, |p| {
            types.push(p.ty()?);
            Ok(())
        })
    }

    fn push_results(&mut self, types: &mut Types) -> Result<()> {
        if self.at("(") {
            return self.push_types(Delimiter::Paren, types);
        }
        types.push(self.ty()?);
        Ok(())
    }

    /// Reads `(inputs) -> results` into the empty `types`, and returns the number of inputs.
    pub(crate) fn signature(&mut self, types: &mut Types) -> Result<usize> {
        self.push_types(Delimiter::Paren, types)?;
        let num_inputs = types.len();
        self.expect_in("->", "in function type")?;
        self.push_results(types)?;
        Ok(num_inputs)
    }

    fn function_type(&mut self) -> Result<Type> {
        let mut types = Types::new();
        let num_inputs = self.signature(&mut types)?;
        Ok(Type::function(&types[..num_inputs], &types[num_inputs..]))
    }

    fn complex_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_in("<", "in complex type")?;
        let start = self.offset();
        let element = self.ty()?;
        self.expect_in(">", "in complex type")?;
        if !element.is_int_or_float() {
            return Err(self.plain_error_at_offset(start, "invalid element type for complex"));
        }
        Ok(ComplexType::new(element).into())
    }

    fn tuple_type(&mut self) -> Result<Type> {
        self.bump();
        let mut types = Types::new();
        self.list_in(Delimiter::Angle, " in tuple type", |p| {
            types.push(p.ty()?);
            Ok(())
        })?;
        Ok(TupleType::new(&types).into())
    }
}
