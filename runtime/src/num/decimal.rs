//! Floats as text.

use std::fmt;

use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, Round};

use super::float::with_native;
use super::{ApFloat, FloatKind};

impl ApFloat {
    /// Reads a decimal, rounding once.
    fn from_decimal(kind: FloatKind, text: &str) -> Option<Self> {
        Some(match kind {
            FloatKind::F32 => Self::from_bits(kind, text.parse::<f32>().ok()?.to_bits().into()),
            FloatKind::F64 => Self::from_bits(kind, text.parse::<f64>().ok()?.to_bits().into()),
            _ => with_native!(kind,
                F => Self::from_bits(kind, text.parse::<F>().ok()?.to_bits()),
                _ => Self::narrow(kind, text.parse::<Quad>().ok()?, Round::NearestTiesToEven).value),
        })
    }

    /// `value` is this float in a format that holds it exactly.
    fn to_decimal(self, value: impl Float) -> Option<String> {
        if !value.is_finite() {
            return None;
        }
        // To `rustc_apfloat` the width is the most zeros to pad with, and `#` keeps trailing ones.
        let short = format!("{value:#0$.6}", 0);
        if Self::from_decimal(self.kind(), &short) == Some(self) {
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
