//! The narrow formats that `rustc_apfloat` lacks. Every value of theirs is exactly a [`Quad`].

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round, Status, StatusAnd};

use super::format::{Layout, Specials};

impl Layout {
    /// Zero in the format that has no sign.
    fn sign_bit(self) -> u128 {
        (1 << self.width) - 1 - self.magnitude_mask()
    }

    fn magnitude_mask(self) -> u128 {
        (1 << (self.exponent_bits + self.fraction_bits)) - 1
    }

    fn fraction_mask(self) -> u128 {
        (1 << self.fraction_bits) - 1
    }

    /// A format without a fraction has no zero or subnormals either.
    pub(super) fn min_exponent(self) -> i32 {
        i32::from(self.fraction_bits > 0) - self.bias
    }

    pub(super) fn largest_magnitude(self) -> u128 {
        match self.specials {
            Specials::Ieee => self.magnitude_mask() - self.fraction_mask() - 1,
            Specials::NanAllOnes => self.magnitude_mask() - 1,
            Specials::NanNegativeZero | Specials::None => self.magnitude_mask(),
        }
    }

    /// How far a NaN's payload moves between this format and a `Quad`.
    fn payload_shift(self) -> u32 {
        Quad::PRECISION as u32 - 1 - self.fraction_bits
    }

    pub(super) fn decode(self, bits: u128) -> Quad {
        let is_negative = bits & self.sign_bit() != 0;
        let magnitude = bits & self.magnitude_mask();
        let fraction = magnitude & self.fraction_mask();
        let exponent = (magnitude >> self.fraction_bits) as i32 - self.bias;
        let value = match self.specials {
            Specials::Ieee if magnitude > self.largest_magnitude() => {
                Quad::from_bits(Quad::INFINITY.to_bits() | fraction << self.payload_shift())
            }
            Specials::NanAllOnes if magnitude > self.largest_magnitude() => {
                Quad::from_bits(Quad::NAN.to_bits() | fraction << self.payload_shift())
            }
            Specials::NanNegativeZero if is_negative && magnitude == 0 => return Quad::NAN,
            _ => {
                let leading_one = u128::from(exponent >= self.min_exponent()) << self.fraction_bits;
                let scale = exponent.max(self.min_exponent()) - self.fraction_bits as i32;
                Quad::from_u128(leading_one | fraction).value.scalbn(scale)
            }
        };
        if is_negative { -value } else { value }
    }

    pub(super) fn encode(self, value: Quad, round: Round) -> StatusAnd<u128> {
        let sign = if value.is_negative() { self.sign_bit() } else { 0 };
        // Infinity where there is one, or else NaN, or else the largest number.
        let beyond_largest = match self.specials {
            Specials::Ieee | Specials::NanAllOnes => sign | (self.largest_magnitude() + 1),
            Specials::NanNegativeZero => self.sign_bit(),
            Specials::None => sign | self.largest_magnitude(),
        };
        if !value.is_finite() {
            let payload = (value.to_bits() >> self.payload_shift()) & self.fraction_mask();
            let quiet = u128::from(value.is_nan()) << self.fraction_bits >> 1;
            return match self.specials {
                Specials::Ieee if value.to_bits().trailing_zeros() < self.payload_shift() => {
                    Status::INEXACT.and(beyond_largest | payload | quiet)
                }
                Specials::Ieee => Status::OK.and(beyond_largest | payload | quiet),
                Specials::None => Status::INEXACT.and(beyond_largest),
                _ if value.is_nan() => Status::OK.and(beyond_largest),
                _ => Status::INEXACT.and(beyond_largest),
            };
        }

        // Count in units of the last place. A carry out of the fraction then steps the exponent.
        let exponent = if value.is_zero() { self.min_exponent() } else { value.ilogb().max(self.min_exponent()) };
        let StatusAnd { mut status, value: units } =
            value.scalbn(self.fraction_bits as i32 - exponent).round_to_integral(round);
        let mut magnitude =
            (((exponent - self.min_exponent()) as u128) << self.fraction_bits) + units.abs().to_u128(32).value;
        if self.fraction_bits == 0 {
            magnitude = magnitude.saturating_sub(1);
            if value.is_negative() || value.is_zero() {
                status |= Status::INEXACT;
            }
        }
        if magnitude > self.largest_magnitude() {
            let rounds_away = match round {
                Round::NearestTiesToEven | Round::NearestTiesToAway => true,
                Round::TowardPositive => !value.is_negative(),
                Round::TowardNegative => value.is_negative(),
                Round::TowardZero => false,
            };
            return match rounds_away && self.specials != Specials::None {
                true => (Status::OVERFLOW | Status::INEXACT).and(beyond_largest),
                false => Status::INEXACT.and(sign | self.largest_magnitude()),
            };
        }
        if status != Status::OK && magnitude <= self.fraction_mask() {
            status |= Status::UNDERFLOW;
        }
        let is_unsigned_zero = magnitude == 0 && self.specials == Specials::NanNegativeZero;
        if is_unsigned_zero && value.is_negative() {
            status |= Status::INEXACT;
        }
        status.and(if is_unsigned_zero { 0 } else { sign | magnitude })
    }
}
