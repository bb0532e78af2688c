//! The scalar types, and how each is held in a register.
//!
//! - An integer is held in the smallest machine integer that fits it, its container, and the bits above it are zero.
//! - A pointer is an integer of 64 bits.
//! - A float of 16 bits is held as its bits, in an `i16`.

use cranelift_codegen::ir::{self as clif, types};
use opdef::Type;
use opdef::num::FloatKind;

/// The machine type of an address.
pub(crate) const ADDRESS: clif::Type = types::I64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    /// An integer of this width.
    Int(u32),
    Float(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    F16,
    BF16,
    F32,
    F64,
}

impl Scalar {
    pub(crate) const POINTER: Self = Self::Int(64);

    /// `None` if `ty` is no scalar, or one that is not supported.
    pub(crate) fn of(ty: Type) -> Option<Self> {
        if let Some(width) = ty.int_width() {
            return (1..=128).contains(&width).then_some(Self::Int(width));
        }
        if crate::layout::is_pointer(ty) {
            return Some(Self::POINTER);
        }
        match ty.float_kind()? {
            FloatKind::F16 => Some(Self::Float(Format::F16)),
            FloatKind::BF16 => Some(Self::Float(Format::BF16)),
            FloatKind::F32 => Some(Self::Float(Format::F32)),
            FloatKind::F64 => Some(Self::Float(Format::F64)),
            _ => None,
        }
    }

    pub(crate) fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(format) => format.width(),
        }
    }

    /// The type of the register that holds it.
    pub(crate) fn register(self) -> clif::Type {
        match self {
            Self::Float(Format::F32) => types::F32,
            Self::Float(Format::F64) => types::F64,
            _ => container(self.width()),
        }
    }

    /// Whether the machine computes with it directly.
    pub(crate) fn is_native(self) -> bool {
        match self {
            Self::Int(width) => matches!(width, 8 | 16 | 32 | 64),
            Self::Float(format) => format.width() > 16,
        }
    }
}

impl Format {
    pub(crate) fn width(self) -> u32 {
        match self {
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The number of bits below the exponent.
    pub(crate) fn fraction_width(self) -> u32 {
        match self {
            Self::F16 => 10,
            Self::BF16 => 7,
            Self::F32 => 23,
            Self::F64 => 52,
        }
    }
}

/// The smallest machine integer of at least `width` bits.
pub(crate) fn container(width: u32) -> clif::Type {
    match width {
        ..=8 => types::I8,
        9..=16 => types::I16,
        17..=32 => types::I32,
        33..=64 => types::I64,
        _ => types::I128,
    }
}

/// The largest unsigned integer of `width` bits.
pub(crate) fn all_ones(width: u32) -> u128 {
    u128::MAX >> (128 - width)
}

/// The signed number that the low `width` of `bits` stand for.
pub(crate) fn sign_extend(width: u32, bits: u128) -> i128 {
    (bits << (128 - width)).cast_signed() >> (128 - width)
}
