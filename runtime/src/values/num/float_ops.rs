//! Arithmetic on floats of every format, rounded to the nearest.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, Sign};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::float::with_apfloat;
use super::{ApFloat, ApInt, FloatKind};

/// Implements an operator, whose result has the left operand's format. The narrow formats go through the widest,
/// which has so many more bits that rounding twice does no harm.
macro_rules! operators {
    ($($operator:ident $method:ident $soft:ident $apfloat:ident,)*) => {$(
        impl $operator for ApFloat {
            type Output = Self;

            #[inline(always)]
            fn $method(self, rhs: Self) -> Self {
                if self.kind() == rhs.kind()
                    && let (Some(a), Some(b)) = (self.to_native(), rhs.to_native())
                    && let Some(result) = Self::from_native(self.kind(), a.$method(b))
                {
                    return result;
                }
                self.$soft(rhs)
            }
        }

        impl ApFloat {
            #[inline(never)]
            pub(super) fn $soft(self, rhs: Self) -> Self {
                let kind = self.kind();
                with_apfloat!(kind,
                    F => Self::from_bits(kind, F::from_bits(self.to_bits()).$apfloat(F::from_bits(rhs.to_bits())).value.to_bits()),
                    _ => Self::nearest(kind, self.quad().$apfloat(rhs.quad()).value))
            }
        }
    )*};
}

operators! {
    Add add soft_add add,
    Sub sub soft_sub sub,
    Mul mul soft_mul mul,
    Div div soft_div div,
    Rem rem soft_rem c_fmod,
}

impl Neg for ApFloat {
    type Output = Self;

    /// Flips the sign, unless the format has no value with the other sign.
    fn neg(self) -> Self {
        let flipped = Self::from_bits(self.kind(), self.to_bits() ^ (1 << (self.kind().width() - 1)));
        if self.kind().has_infinity() {
            return flipped;
        }
        if flipped.is_nan() == self.is_nan() && flipped.is_negative() != self.is_negative() { flipped } else { self }
    }
}

impl ApFloat {
    fn quad(self) -> Quad {
        self.widen().value
    }

    fn nearest(kind: FloatKind, value: Quad) -> Self {
        Self::narrow(kind, value, Round::NearestTiesToEven).value
    }

    /// The float nearest to an integer.
    pub fn from_int(kind: FloatKind, value: &ApInt, is_signed: bool) -> Self {
        let is_exact_in_f64 =
            |small: &i64| (is_signed || *small >= 0) && small.unsigned_abs() < 1 << f64::MANTISSA_DIGITS;
        let small = value.to_i64().filter(is_exact_in_f64);
        if let Some(float) = small.and_then(|small| Self::from_native(kind, small as f64)) {
            return float;
        }
        let integer = if is_signed { value.to_big_signed() } else { value.to_big_unsigned().into() };
        let (sign, magnitude) = integer.into_parts();
        // Bits that are dropped leave a sticky one behind, so that only the last step rounds.
        let dropped = magnitude.bits().saturating_sub(if kind == FloatKind::F128 { 128 } else { 112 });
        let sticky = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let leading = u128::try_from(magnitude >> dropped).unwrap_or_default() | u128::from(sticky);
        let wide = Quad::from_u128(leading).value.scalbn(dropped.try_into().unwrap_or(i32::MAX));
        Self::nearest(kind, if sign == Sign::Minus { -wide } else { wide })
    }

    /// The value rounded toward zero, if an integer of `width` bits can hold that.
    pub fn to_int(self, width: u32, is_signed: bool) -> Option<ApInt> {
        let wide = Some(self.quad()).filter(|wide| wide.is_finite())?;
        let shift = if wide.is_zero() { 0 } else { (wide.ilogb() - 120).max(0) };
        let value = BigInt::from(wide.scalbn(-shift).to_i128(128).value) << shift;
        let int = ApInt::from_big(width, value.clone());
        (value == if is_signed { int.to_big_signed() } else { int.to_big_unsigned().into() }).then_some(int)
    }

    /// Whether this is not a number.
    pub fn is_nan(self) -> bool {
        self.to_native().is_none() && self.quad().is_nan()
    }

    /// Whether this is a signalling NaN.
    pub fn is_signaling(self) -> bool {
        self.is_nan() && self.quiet() != self
    }

    /// Whether this is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        self.to_native().is_none() && self.quad().is_infinite()
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        self.to_native().map_or_else(|| self.quad().is_zero(), |value| value == 0.0)
    }

    /// Whether the sign is minus, as that of `-0.0` is.
    pub fn is_negative(self) -> bool {
        self.to_native().map_or_else(|| self.quad().is_negative(), f64::is_sign_negative)
    }

    /// The power of two at or just below the magnitude, if that is finite and not zero.
    pub fn exponent(self) -> Option<i32> {
        Some(self.quad()).filter(|wide| wide.is_finite_non_zero()).map(Quad::ilogb)
    }

    /// Compares the values: the two zeros are equal, and a NaN has no order.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self.to_native(), other.to_native()) {
            (Some(a), Some(b)) => a.partial_cmp(&b),
            _ => self.quad().partial_cmp(&other.quad()),
        }
    }

    /// A NaN made quiet, and any other value as it is.
    fn quiet(self) -> Self {
        if self.is_nan() && self.kind().has_infinity() {
            Self::from_bits(self.kind(), self.to_bits() | 1 << (self.kind().precision() - 2))
        } else {
            self
        }
    }

    /// The lesser, where `-0.0` is less than `0.0`, or a NaN if either is one.
    #[must_use]
    pub fn minimum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Less)
    }

    /// The greater, where `0.0` is greater than `-0.0`, or a NaN if either is one.
    #[must_use]
    pub fn maximum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Greater)
    }

    /// Like [`minimum`](Self::minimum), but if one operand is a NaN, the result is the other.
    #[must_use]
    pub fn min_num(self, other: Self) -> Self {
        self.extreme_number(other, Ordering::Less)
    }

    /// Like [`maximum`](Self::maximum), but if one operand is a NaN, the result is the other.
    #[must_use]
    pub fn max_num(self, other: Self) -> Self {
        self.extreme_number(other, Ordering::Greater)
    }

    fn extreme(self, other: Self, wanted: Ordering) -> Self {
        match other.compare(self) {
            None => if self.is_nan() { self } else { other }.quiet(),
            Some(order) if order.then(self.is_negative().cmp(&other.is_negative())) == wanted => other,
            Some(_) => self,
        }
    }

    fn extreme_number(self, other: Self, wanted: Ordering) -> Self {
        match (self.is_nan(), other.is_nan()) {
            (false, false) => self.extreme(other, wanted),
            (false, true) => self,
            (true, true) if self.is_signaling() => self.quiet(),
            (true, _) => other.quiet(),
        }
    }
}
