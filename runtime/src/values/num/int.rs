//! Integers of a fixed, arbitrary width: storage and conversions.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// A string of bits of any width, read as signed or unsigned by each operation.
///
/// Up to 64 bits are stored inline. Arithmetic wraps; the result has the left operand's width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    repr: Repr,
}

/// The value read as signed. It is `Big` only if it does not fit `Small`, so a small value of a
/// very wide type takes no room.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Box<BigInt>),
}

/// A little-endian number of up to eight bytes.
#[inline]
pub(crate) fn word_from_le_bytes(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

impl ApInt {
    /// One bit.
    pub const fn from_bool(value: bool) -> Self {
        Self { width: 1, repr: Repr::Small(-(value as i64)) }
    }

    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Self { width, repr: Repr::Small(value) }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 || i64::try_from(value).is_ok() {
            Self::from_i64(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    pub(crate) fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        Self { width, repr: i64::try_from(&value).map_or_else(|_| Repr::Big(Box::new(value)), Repr::Small) }
    }

    /// The low `width` bits of a little-endian number.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() <= 8 {
            Self::from_u64(width, word_from_le_bytes(bytes))
        } else {
            Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes))
        }
    }

    /// Appends the bits, little-endian and padded with zeros to at least one whole byte.
    #[inline]
    pub fn append_le_bytes(&self, out: &mut Vec<u8>) {
        let start = out.len();
        match self.width.div_ceil(8) as usize {
            0 | 1 => out.push(self.low_u64() as u8),
            len @ ..=8 => out.extend_from_slice(&self.low_u64().to_le_bytes()[..len]),
            len => {
                out.extend(self.to_big_unsigned().to_bytes_le());
                out.resize(start + len, 0);
            }
        }
    }

    /// No bit set.
    pub fn zero(width: u32) -> Self {
        Self::from_i64(width, 0)
    }

    /// Only the lowest bit set.
    pub fn one(width: u32) -> Self {
        Self::from_i64(width, 1)
    }

    /// Every bit set: -1, and the greatest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.repr {
            Repr::Small(value) => Some(value),
            Repr::Big(_) => None,
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        (self.width <= 64 || self.active_bits() <= 64).then(|| self.low_u64())
    }

    /// The signed value, wrapped to 64 bits.
    #[inline]
    pub fn low_i64(&self) -> i64 {
        match &self.repr {
            Repr::Small(value) => *value,
            Repr::Big(value) => {
                let magnitude = value.iter_u64_digits().next().unwrap_or(0).cast_signed();
                if self.is_negative() { magnitude.wrapping_neg() } else { magnitude }
            }
        }
    }

    /// The unsigned value, wrapped to 64 bits.
    #[inline]
    pub fn low_u64(&self) -> u64 {
        self.low_i64().cast_unsigned() & !u64::MAX.unbounded_shl(self.width)
    }

    pub(crate) fn to_big_signed(&self) -> BigInt {
        match &self.repr {
            Repr::Small(value) => (*value).into(),
            Repr::Big(value) => (**value).clone(),
        }
    }

    pub(crate) fn to_big_unsigned(&self) -> BigUint {
        let (sign, magnitude) = self.to_big_signed().into_parts();
        if sign == Sign::Minus { (BigUint::from(1u8) << self.width) - magnitude } else { magnitude }
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        *self == Self::all_ones(self.width)
    }

    /// Whether the top bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.repr {
            Repr::Small(value) => *value < 0,
            Repr::Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// How many bits the unsigned value needs.
    pub fn active_bits(&self) -> u32 {
        if self.is_negative() { self.width } else { self.significant_bits() - 1 }
    }

    /// How many bits the signed value needs, with its sign.
    pub fn significant_bits(&self) -> u32 {
        1 + match &self.repr {
            Repr::Small(value) => 64 - (value ^ (value >> 63)).leading_zeros(),
            Repr::Big(value) if self.is_negative() => (!&**value).bits() as u32,
            Repr::Big(value) => value.bits() as u32,
        }
    }

    /// Sign-extends or truncates to `width` bits.
    #[must_use]
    pub fn sext(&self, width: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(width, value),
            None => Self::from_big(width, self.to_big_signed()),
        }
    }

    /// Zero-extends or truncates to `width` bits.
    #[must_use]
    pub fn zext(&self, width: u32) -> Self {
        match self.to_u64() {
            Some(value) => Self::from_u64(width, value),
            None => Self::from_big(width, self.to_big_unsigned().into()),
        }
    }

    /// Keeps the low `width` bits.
    #[must_use]
    pub fn trunc(&self, width: u32) -> Self {
        self.sext(width)
    }
}

/// Writes the signed value.
impl fmt::Display for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.repr {
            Repr::Small(value) => value.fmt(f),
            Repr::Big(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}i{}", self.width)
    }
}
