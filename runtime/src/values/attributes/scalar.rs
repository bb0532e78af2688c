//! The Rust numbers from which dense constants are made, and as which they are read.

use crate::Type;
use crate::num::FloatKind;

/// A Rust type for the elements of a [`DenseElementsAttr`](super::DenseElementsAttr).
///
/// | Rust type | Element type |
/// |---|---|
/// | `bool` | `i1` |
/// | `i8` to `i64`, `u8` to `u64` | An integer of that width, signless or with that sign; `index` has 64 bits |
/// | `f32`, `f64` | The same |
pub trait Scalar: sealed::Codec {}

pub(super) mod sealed {
    pub trait Codec: Copy {
        fn stands_for(element: crate::Type) -> bool;
        fn decode(bytes: &[u8]) -> Self;
        fn encode(self, bytes: &mut Vec<u8>);
    }
}

impl Scalar for bool {}

impl sealed::Codec for bool {
    fn stands_for(element: Type) -> bool {
        element.int_width() == Some(1)
    }

    fn decode(bytes: &[u8]) -> Self {
        bytes != [0]
    }

    fn encode(self, bytes: &mut Vec<u8>) {
        bytes.push(self.into());
    }
}

macro_rules! scalars {
    ($($($number:ty),* => $stands_for:expr;)*) => {$($(
        impl Scalar for $number {}

        impl sealed::Codec for $number {
            fn stands_for(element: Type) -> bool {
                element.storage_width() == Some(8 * size_of::<Self>() as u32) && $stands_for(element)
            }

            #[inline]
            fn decode(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the element type has this width"))
            }

            #[inline]
            fn encode(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*)*};
}

scalars! {
    i8, i16, i32, i64 => |ty: Type| ty.is_int_or_index() && !ty.is_unsigned_integer();
    u8, u16, u32, u64 => |ty: Type| ty.is_int_or_index() && !ty.is_signed_integer();
    f32, f64 => |ty: Type| matches!(ty.float_kind(), Some(FloatKind::F32 | FloatKind::F64));
}
