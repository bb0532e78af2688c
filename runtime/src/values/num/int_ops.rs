//! Arithmetic on integers of a fixed width.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::BigInt;

use super::ApInt;

/// Implements an operator that is the same for signed and unsigned values, and cannot overflow an `i128` when
/// its operands fit an `i64`.
macro_rules! operators {
    ($($operator:ident $method:ident,)*) => {$(
        impl $operator for &ApInt {
            type Output = ApInt;

            #[inline]
            fn $method(self, rhs: Self) -> ApInt {
                match self.to_i64().zip(rhs.to_i64()) {
                    Some((a, b)) => ApInt::from_i128(self.width(), i128::from(a).$method(i128::from(b))),
                    None => ApInt::from_big(self.width(), self.to_big_signed().$method(rhs.to_big_signed())),
                }
            }
        }
    )*};
}

operators! {
    Add add,
    Sub sub,
    Mul mul,
    BitAnd bitand,
    BitOr bitor,
    BitXor bitxor,
}

impl Neg for &ApInt {
    type Output = ApInt;

    fn neg(self) -> ApInt {
        &ApInt::zero(self.width()) - self
    }
}

impl Not for &ApInt {
    type Output = ApInt;

    fn not(self) -> ApInt {
        self ^ &ApInt::all_ones(self.width())
    }
}

impl ApInt {
    /// Only the top bit set: the least signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::all_ones(width).shift_left(width.saturating_sub(1))
    }

    /// All but the top bit set: the greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// Whether this is the least signed value.
    pub fn is_signed_min(&self) -> bool {
        self.significant_bits() >= self.width() && *self == Self::signed_min(self.width())
    }

    /// Whether this is the greatest signed value.
    pub fn is_signed_max(&self) -> bool {
        (!self).is_signed_min()
    }

    /// Compares the signed values.
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        match self.to_i64().zip(other.to_i64()) {
            Some((a, b)) => a.cmp(&b),
            None => self.to_big_signed().cmp(&other.to_big_signed()),
        }
    }

    /// Compares the unsigned values of two integers of one width.
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then_with(|| self.cmp_signed(other))
    }

    /// The unsigned quotient and remainder, unless `divisor` is zero.
    pub fn div_rem_unsigned(&self, divisor: &Self) -> Option<(Self, Self)> {
        let quotient = match self.to_u64().zip(divisor.to_u64()) {
            _ if divisor.is_zero() => return None,
            Some((a, b)) => Self::from_u64(self.width(), a / b),
            None => Self::from_big(self.width(), (self.to_big_unsigned() / divisor.to_big_unsigned()).into()),
        };
        Some(self.with_remainder(divisor, quotient))
    }

    /// The signed quotient, rounded toward zero, and the remainder, unless `divisor` is zero. The least value
    /// divided by -1 wraps to itself.
    pub fn div_rem_signed(&self, divisor: &Self) -> Option<(Self, Self)> {
        let quotient = match self.to_i64().zip(divisor.to_i64()) {
            _ if divisor.is_zero() => return None,
            Some((a, b)) => Self::from_i128(self.width(), i128::from(a) / i128::from(b)),
            None => Self::from_big(self.width(), self.to_big_signed() / divisor.to_big_signed()),
        };
        Some(self.with_remainder(divisor, quotient))
    }

    fn with_remainder(&self, divisor: &Self, quotient: Self) -> (Self, Self) {
        let remainder = self - &(&quotient * divisor);
        (quotient, remainder)
    }

    /// Shifts toward the top bit.
    #[must_use]
    pub fn shift_left(&self, bits: u32) -> Self {
        match self.to_i64() {
            Some(value) if bits < 64 => Self::from_i128(self.width(), i128::from(value) << bits),
            _ => Self::from_big(self.width(), self.to_big_signed() << bits.min(self.width())),
        }
    }

    /// Shifts toward the lowest bit, and fills with zeros.
    #[must_use]
    pub fn shift_right_unsigned(&self, bits: u32) -> Self {
        match self.to_u64() {
            Some(value) => Self::from_u64(self.width(), value.unbounded_shr(bits)),
            None => Self::from_big(self.width(), BigInt::from(self.to_big_unsigned() >> bits)),
        }
    }

    /// Shifts toward the lowest bit, and fills with copies of the top bit.
    #[must_use]
    pub fn shift_right_signed(&self, bits: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(self.width(), value.unbounded_shr(bits)),
            None => Self::from_big(self.width(), self.to_big_signed() >> bits),
        }
    }
}
