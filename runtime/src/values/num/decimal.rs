//! Floats as text.

use std::fmt;

use num_bigint::BigUint;
use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, Round};

use super::{ApFloat, FloatKind, FloatStatus, Rounding};

/// No point halfway between two floats has as many significant digits, so later ones only break a tie.
const MAX_DIGITS: usize = 12_000;

/// No float's decimal exponent is as far from zero.
const MAX_EXPONENT: i64 = 5_000;

/// A number that is not negative, held exactly.
struct Fraction {
    numerator: BigUint,
    denominator: BigUint,
}

impl Fraction {
    /// A fraction of bounded size that rounds as the unsigned decimal `text` does.
    fn of_decimal(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent = exponent.parse().unwrap_or(if exponent.starts_with('-') { i64::MIN } else { i64::MAX });
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        let digits = digits.trim_start_matches('0');
        let point = exponent.saturating_add(digits.len() as i64 - fraction.len() as i64);

        let digits = digits.trim_end_matches('0');
        let (kept, dropped) = digits.split_at_checked(digits.len().min(MAX_DIGITS))?;
        let digits = format!("{kept}{}", u8::from(!dropped.is_empty()));
        let scale = point.clamp(-MAX_EXPONENT, MAX_EXPONENT) - digits.len() as i64;
        let power_of_ten = |exponent: i64| BigUint::from(10u8).pow(exponent.max(0) as u32);
        Some(Self {
            numerator: digits.parse::<BigUint>().ok()? * power_of_ten(scale),
            denominator: power_of_ten(-scale),
        })
    }

    /// The fraction divided by two to the power `exponent`.
    fn scaled_down(&self, exponent: i32) -> Self {
        Self { numerator: &self.numerator << (-exponent).max(0), denominator: &self.denominator << exponent.max(0) }
    }

    /// The nearest integer; from halfway, the even one.
    fn rounded(&self) -> BigUint {
        let floor = &self.numerator / &self.denominator;
        let twice_the_rest = (&self.numerator % &self.denominator) << 1u8;
        let rounds_up = twice_the_rest > self.denominator || (twice_the_rest == self.denominator && floor.bit(0));
        floor + u8::from(rounds_up)
    }

    fn nearest_float(&self, kind: FloatKind) -> Option<ApFloat> {
        let estimate = self.numerator.bits() as i32 - self.denominator.bits() as i32;
        let leading = self.scaled_down(estimate);
        let exponent = estimate - i32::from(leading.numerator < leading.denominator);
        let last_place = exponent.max(kind.layout().min_exponent()) - kind.layout().fraction_bits as i32;
        let units = self.scaled_down(last_place).rounded().try_into().ok()?;
        // From here on nothing is rounded, but the value may overflow.
        Some(ApFloat::narrow(kind, Quad::from_u128(units).value.scalbn(last_place), Round::NearestTiesToEven).value)
    }
}

impl ApFloat {
    /// The float nearest to a decimal without a sign.
    pub(crate) fn from_decimal(kind: FloatKind, text: &str) -> Option<Self> {
        match kind {
            FloatKind::F32 => Some(Self::from_bits(kind, text.parse::<f32>().ok()?.to_bits().into())),
            FloatKind::F64 => Some(Self::from_bits(kind, text.parse::<f64>().ok()?.to_bits().into())),
            FloatKind::F80 | FloatKind::F128 => Fraction::of_decimal(text)?.nearest_float(kind),
            _ => {
                // The host's `f64` is much faster. Rounding twice goes wrong only if the first step lands on a tie.
                let double = Self::from_decimal(FloatKind::F64, text)?;
                let (rounded, status) = double.convert(kind, Rounding::NearestEven);
                let has_few_bits = double.to_bits().trailing_zeros() + kind.precision() + 1 >= f64::MANTISSA_DIGITS;
                let may_be_tie = has_few_bits && status != FloatStatus::Exact;
                if may_be_tie { Fraction::of_decimal(text)?.nearest_float(kind) } else { Some(rounded) }
            }
        }
    }

    /// Whether this is the encoding that its value is given. An `f80` may have a second one.
    fn is_canonical(self) -> bool {
        Self::narrow(self.kind(), self.widen().value, Round::NearestTiesToEven).value == self
    }

    /// `value` is this float in a format that holds it exactly.
    fn to_decimal(self, value: impl Float) -> Option<String> {
        if !value.is_finite() {
            return None;
        }
        // To `rustc_apfloat` the width is the most zeros to pad with, and `#` keeps trailing ones.
        let short = format!("{value:#0$.6}", 0);
        let magnitude = if value.is_negative() { -self } else { self };
        if Self::from_decimal(self.kind(), short.trim_start_matches('-')) == Some(magnitude) {
            return Some(short);
        }
        let enough_digits = 2 + self.kind().precision() as usize * 59 / 196;
        Some(format!("{value:.enough_digits$}")).filter(|long| long.contains('.'))
    }
}

/// Writes MLIR's form, which reads back to the same bits: six digits if they are enough, or else
/// as many as the format can need, or else the bits in hexadecimal.
impl fmt::Display for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = match self.kind() {
            FloatKind::F80 if !self.is_canonical() => None,
            FloatKind::F80 | FloatKind::F128 => self.to_decimal(self.widen().value),
            _ => self.to_decimal(Double::from_bits(self.to_f64().to_bits().into())),
        };
        match decimal {
            Some(text) => f.write_str(&text),
            None => write!(f, "{:#X}", self.to_bits()),
        }
    }
}

impl fmt::Debug for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.kind().name())
    }
}
