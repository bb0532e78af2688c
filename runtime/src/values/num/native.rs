//! The host's floats, where they are certain to give the bits that the software ones would.
//!
//! That is so for normal numbers, rounded to the nearest. An `f64` holds every `f32`, `f16` and `bf16` exactly, and has
//! more than twice their precision, so a sum, product or quotient that is rounded through it is rounded correctly.

use super::{ApFloat, FloatKind};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i32 = f64::MAX_EXP - 1;

impl ApFloat {
    /// The value, if it is zero or a normal number, of a format that the host can compute for.
    #[inline(always)]
    pub(super) fn to_native(self) -> Option<f64> {
        let bits = self.to_bits() as u64;
        match self.kind() {
            FloatKind::F64 => widen(FloatKind::F64, bits),
            FloatKind::F32 => widen(FloatKind::F32, bits),
            FloatKind::F16 => widen(FloatKind::F16, bits),
            FloatKind::BF16 => widen(FloatKind::BF16, bits),
            _ => None,
        }
    }

    /// The float nearest to `value`, if that is zero or normal in a format that the host can compute for.
    #[inline(always)]
    pub(super) fn from_native(kind: FloatKind, value: f64) -> Option<Self> {
        let bits = match kind {
            FloatKind::F64 => narrow(FloatKind::F64, value),
            FloatKind::F32 => narrow(FloatKind::F32, value),
            FloatKind::F16 => narrow(FloatKind::F16, value),
            FloatKind::BF16 => narrow(FloatKind::BF16, value),
            _ => None,
        };
        Some(Self::from_bits(kind, bits?.into()))
    }
}

/// Always inlined, so that the layout is a constant.
#[inline(always)]
fn widen(kind: FloatKind, bits: u64) -> Option<f64> {
    let layout = kind.layout();
    let sign = bits >> (layout.width - 1) << 63;
    let magnitude = bits & !(1 << (layout.width - 1));
    if magnitude == 0 {
        return Some(f64::from_bits(sign));
    }
    let is_normal = (1..=2 * layout.bias as u64).contains(&(magnitude >> layout.fraction_bits));
    let rebiased =
        (magnitude << (FRACTION_BITS - layout.fraction_bits)) + (((BIAS - layout.bias) as u64) << FRACTION_BITS);
    is_normal.then_some(f64::from_bits(sign | rebiased))
}

#[inline(always)]
fn narrow(kind: FloatKind, value: f64) -> Option<u64> {
    let layout = kind.layout();
    let sign = value.to_bits() >> 63 << (layout.width - 1);
    let magnitude = value.abs().to_bits();
    if magnitude == 0 {
        return Some(sign);
    }
    let rebiased = magnitude.checked_sub(((BIAS - layout.bias) as u64) << FRACTION_BITS)?;
    let dropped = FRACTION_BITS - layout.fraction_bits;
    // Just under half a unit, and one more if the last bit that stays is odd, rounds a tie to the even side.
    let increment = if dropped == 0 { 0 } else { (1 << (dropped - 1)) - 1 + (rebiased >> dropped & 1) };
    let rounded = (rebiased + increment) >> dropped;
    let is_normal = rebiased >> FRACTION_BITS > 0 && rounded >> layout.fraction_bits <= 2 * layout.bias as u64;
    is_normal.then_some(sign | rounded)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::num::Rounding;

    fn kinds() -> impl Strategy<Value = FloatKind> {
        prop::sample::select(&[FloatKind::F64, FloatKind::F32, FloatKind::F16, FloatKind::BF16][..])
    }

    /// Many have few significant bits, so that results are often exact or tied.
    fn float(kind: FloatKind, bits: u64, zeros: u32) -> ApFloat {
        ApFloat::from_bits(kind, (bits >> (zeros % kind.precision()) << (zeros % kind.precision())).into())
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn arithmetic_gives_the_bits_of_software(kind in kinds(), bits: [u64; 2], zeros: [u32; 2], is_near: bool) {
            let a = float(kind, bits[0], zeros[0]);
            let near = bits[0] ^ bits[1] >> (62 - kind.precision());
            let b = float(kind, if is_near { near } else { bits[1] }, zeros[1]);
            prop_assert_eq!(a + b, a.soft_add(b));
            prop_assert_eq!(a - b, a.soft_sub(b));
            prop_assert_eq!(a * b, a.soft_mul(b));
            prop_assert_eq!(a / b, a.soft_div(b));
        }

        #[test]
        fn conversion_gives_the_bits_of_software(from in kinds(), to in kinds(), bits: u64, zeros: u32) {
            let value = float(from, bits, zeros);
            if from != to {
                prop_assert_eq!(value.convert(to, Rounding::NearestEven), value.soft_convert(to, Rounding::NearestEven));
            }
        }
    }
}
