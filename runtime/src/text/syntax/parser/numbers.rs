//! Integer and float literals.

use num_bigint::{BigInt, BigUint};

use super::{Parser, ascii};
use crate::num::{ApFloat, ApInt, FloatKind};
use crate::syntax::lexer::Token;
use crate::syntax::limits::MAX_LITERAL_DIGITS;
use crate::{Diagnostic, Result, Type};

/// A token and the minus before it, kept until its type is known.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub(super) is_negative: bool,
    pub(super) token: Token,
    pub(super) spelling: &'a [u8],
    pub(super) offset: usize,
}

impl Literal<'_> {
    pub(super) fn as_bool(self) -> Option<bool> {
        match self.spelling {
            b"true" => Some(true),
            b"false" => Some(false),
            _ => None,
        }
    }
}

fn digits_and_radix(spelling: &[u8]) -> (&[u8], u32) {
    spelling.strip_prefix(b"0x").map_or((spelling, 10), |digits| (digits, 16))
}

/// The value of an integer token, if it fits.
#[inline]
pub(super) fn to_u64(spelling: &[u8]) -> Option<u64> {
    let (digits, radix) = digits_and_radix(spelling);
    if radix == 10 && digits.len() <= u64::MAX.ilog10() as usize {
        return Some(digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit & 0xF)));
    }
    digits.iter().try_fold(0u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })
}

impl<'a> Parser<'a> {
    /// An integer that fits `T`. `true` and `false` stand for 1 and 0.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// An [`integer`](Self::integer), if one is next.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        if self.token() != Token::Integer && !self.at("-") && !self.at("true") && !self.at("false") {
            return Ok(None);
        }
        let location = self.location();
        let is_negative = self.eat("-");
        if is_negative && self.token() != Token::Integer {
            return Err(self.wrong_token("expected integer value"));
        }
        let literal = self.take_literal(is_negative);
        let magnitude = match literal.as_bool().map(u64::from).or_else(|| to_u64(literal.spelling)) {
            Some(small) => Some(i128::from(small)),
            None => self.magnitude(literal)?.try_into().ok(),
        };
        let value = magnitude.and_then(|magnitude| T::try_from(if is_negative { -magnitude } else { magnitude }).ok());
        value.map(Some).ok_or_else(|| self.error_at(location, "integer value too large"))
    }

    /// A float in the format `kind`: a decimal with a point, or its bits in hexadecimal.
    pub fn float(&mut self, kind: FloatKind) -> Result<ApFloat> {
        let is_negative = self.eat("-");
        let literal = self.take_literal(is_negative);
        self.float_value(literal, kind)
    }

    /// Takes an integer token without a sign, if one is next and fits `T`.
    pub(crate) fn eat_unsigned<T: TryFrom<u64>>(&mut self) -> Option<T> {
        if self.token() != Token::Integer {
            return None;
        }
        let value = T::try_from(to_u64(self.spelling())?).ok()?;
        self.lexer.advance();
        Some(value)
    }

    pub(super) fn take_literal(&mut self, is_negative: bool) -> Literal<'a> {
        Literal { is_negative, token: self.token(), offset: self.offset(), spelling: self.bump() }
    }

    fn magnitude(&self, literal: Literal<'_>) -> Result<BigUint> {
        let (digits, radix) = digits_and_radix(literal.spelling);
        if digits.len() > MAX_LITERAL_DIGITS {
            return Err(self.too_many_digits(literal.offset));
        }
        Ok(BigUint::parse_bytes(digits, radix).unwrap_or_default())
    }

    pub(super) fn too_many_digits(&self, offset: usize) -> Diagnostic {
        self.plain_error_at_offset(offset, format_args!("this number is past the limit of {MAX_LITERAL_DIGITS} digits"))
    }

    /// `literal` as a value of an integer type or `index`, unless it is no integer of that range.
    pub(super) fn integer_value(&self, literal: Literal<'_>, ty: Type) -> Result<Option<ApInt>> {
        let Some(width) = ty.storage_width() else { return Ok(None) };
        if literal.token != Token::Integer {
            return Ok(None);
        }
        let sign = if literal.is_negative { -1 } else { 1 };
        let (bits, value) = match to_u64(literal.spelling) {
            Some(small) => ((64 - small.leading_zeros()).into(), ApInt::from_i128(width, i128::from(small) * sign)),
            None => {
                let big = self.magnitude(literal)?;
                (big.bits(), ApInt::from_big(width, BigInt::from(big) * sign))
            }
        };
        let has_right_sign = match literal.is_negative {
            true => value.is_negative(),
            false => !(value.is_negative() && (ty.is_signed_integer() || ty.is_index())),
        };
        if bits <= width.into() && has_right_sign { Ok(Some(value)) } else { Ok(None) }
    }

    pub(super) fn float_value(&self, literal: Literal<'_>, kind: FloatKind) -> Result<ApFloat> {
        let error = |message| self.plain_error_at_offset(literal.offset, message);
        match literal.token {
            Token::Float => {
                let magnitude = ApFloat::from_decimal(kind, ascii(literal.spelling));
                let magnitude = magnitude.ok_or_else(|| error("expected floating point literal"))?;
                Ok(if literal.is_negative { -magnitude } else { magnitude })
            }
            Token::Integer if !literal.spelling.starts_with(b"0x") => {
                Err(error("unexpected decimal integer literal for a floating point value")
                    .note(self.location_of(literal.offset), "add a trailing dot to make the literal a float"))
            }
            Token::Integer if literal.is_negative => {
                Err(error("hexadecimal float literal should not have a leading minus"))
            }
            Token::Integer => match self.integer_value(literal, Type::integer(kind.width()))? {
                Some(bits) => Ok(ApFloat::from_int_bits(kind, &bits)),
                None => Err(error("hexadecimal float constant out of range for type")),
            },
            _ => Err(error("expected floating point literal")),
        }
    }
}
