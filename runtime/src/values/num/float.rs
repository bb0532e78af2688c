//! Floats of every format: storage and conversions.

use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::{ApInt, FloatKind};

/// A float in any of MLIR's formats, which gives the same bits on every host.
///
/// `==` compares formats and bits: a NaN equals itself, and the two zeros differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ApFloat {
    kind: FloatKind,
    /// Low half first. A `u128` would raise the alignment of every attribute.
    bits: [u64; 2],
}

/// Where a result that is not representable goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// To the nearest; from halfway, to the even neighbour.
    #[default]
    NearestEven,
    /// To the nearest; from halfway, away from zero.
    NearestAway,
    /// Up.
    TowardPositive,
    /// Down.
    TowardNegative,
    /// Toward zero.
    TowardZero,
}

impl Rounding {
    pub(super) fn mode(self) -> Round {
        match self {
            Self::NearestEven => Round::NearestTiesToEven,
            Self::NearestAway => Round::NearestTiesToAway,
            Self::TowardPositive => Round::TowardPositive,
            Self::TowardNegative => Round::TowardNegative,
            Self::TowardZero => Round::TowardZero,
        }
    }
}

/// How faithful a conversion was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatStatus {
    /// Nothing was lost.
    Exact,
    /// The value was rounded, overflowed, or lost part of a NaN's payload.
    Inexact,
    /// The value was a signalling NaN, or is out of an integer's range.
    Invalid,
}

impl FloatStatus {
    pub(super) fn of(status: Status) -> Self {
        if status.contains(Status::INVALID_OP) {
            Self::Invalid
        } else if status == Status::OK {
            Self::Exact
        } else {
            Self::Inexact
        }
    }
}

/// Evaluates `$apfloat` with `$F` naming the `rustc_apfloat` type for `$kind`, or else `$other`.
macro_rules! with_apfloat {
    ($kind:expr, $F:ident => $apfloat:expr, _ => $other:expr) => {
        with_apfloat!(@arms $kind, $F, $apfloat, $other,
            F16 Half, BF16 BFloat, F32 Single, F64 Double, F80 X87DoubleExtended, F128 Quad)
    };
    (@arms $kind:expr, $F:ident, $apfloat:expr, $other:expr, $($variant:ident $float:ident),*) => {
        match $kind {
            $(FloatKind::$variant => {
                type $F = rustc_apfloat::ieee::$float;
                $apfloat
            })*
            _ => $other,
        }
    };
}
pub(super) use with_apfloat;

impl ApFloat {
    /// The float whose encoding is the low bits of `bits`.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - kind.width()));
        Self { kind, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float whose encoding is `bits`: a bitcast.
    #[inline]
    pub fn from_int_bits(kind: FloatKind, bits: &ApInt) -> Self {
        let wide = || bits.zext(128).to_big_unsigned().try_into().unwrap_or_default();
        Self::from_bits(kind, bits.to_u64().map_or_else(wide, u128::from))
    }

    /// The float nearest to `value`.
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        match kind {
            FloatKind::F32 if !value.is_nan() => Self::from_bits(kind, (value as f32).to_bits().into()),
            _ => Self::from_bits(FloatKind::F64, value.to_bits().into()).convert(kind, Rounding::NearestEven).0,
        }
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The encoding as an integer of the same width: a bitcast.
    #[inline]
    pub fn to_int_bits(self) -> ApInt {
        ApInt::from_i128(self.kind.width(), self.to_bits().cast_signed())
    }

    /// The nearest `f64`, which is exact unless the format is wider.
    pub fn to_f64(self) -> f64 {
        match self.kind {
            FloatKind::F64 => f64::from_bits(self.bits[0]),
            FloatKind::F32 => f32::from_bits(self.bits[0] as u32).into(),
            _ => {
                let double: Double = self.widen().value.convert(&mut false).value;
                f64::from_bits(double.to_bits() as u64)
            }
        }
    }

    /// This value in another format.
    #[inline]
    pub fn convert(self, kind: FloatKind, rounding: Rounding) -> (Self, FloatStatus) {
        if kind == self.kind {
            return (self, FloatStatus::Exact);
        }
        if rounding == Rounding::NearestEven
            && let Some(value) = self.to_native()
            && let Some(rounded) = Self::from_native(kind, value)
        {
            return (
                rounded,
                if rounded.to_native() == Some(value) { FloatStatus::Exact } else { FloatStatus::Inexact },
            );
        }
        self.soft_convert(kind, rounding)
    }

    pub(super) fn soft_convert(self, kind: FloatKind, rounding: Rounding) -> (Self, FloatStatus) {
        let wide = self.widen();
        let narrow = Self::narrow(kind, wide.value, rounding.mode());
        // A format without infinities has no room for a NaN's payload either.
        let drops_payload = wide.value.is_nan() && self.kind.has_infinity() && !kind.has_infinity();
        let loss = if drops_payload { Status::INEXACT } else { Status::OK };
        (narrow.value, FloatStatus::of(wide.status | narrow.status | loss))
    }

    /// Whether `kind` has a value that can stand for this one. If not, [`convert`](Self::convert) makes one up.
    ///
    /// A NaN stands for an infinity where there is none.
    pub fn can_round_to(self, kind: FloatKind) -> bool {
        if self.is_nan() || self.is_infinite() {
            return kind.has_nan();
        }
        kind.has_zero() || !(self.is_zero() || self.is_negative())
    }

    /// The same value in the widest format, which holds all the others.
    pub(super) fn widen(self) -> StatusAnd<Quad> {
        with_apfloat!(self.kind,
            F => F::from_bits(self.to_bits()).convert(&mut false),
            _ => Status::OK.and(self.kind.layout().decode(self.to_bits())))
    }

    pub(super) fn narrow(kind: FloatKind, value: Quad, round: Round) -> StatusAnd<Self> {
        let mut loses_info = false;
        let mut bits = with_apfloat!(kind,
            F => value.convert_r(round, &mut loses_info).map(F::to_bits),
            _ => kind.layout().encode(value, round));
        if loses_info {
            bits.status |= Status::INEXACT;
        }
        bits.map(|bits| Self::from_bits(kind, bits))
    }
}
