//! The numbers that C has arrays of.

use std::ffi::c_int;

use opdef::Type;

/// A C type, as the elements of a constant are stored.
pub(super) trait Number: Copy {
    const SIZE: usize;
    const IS_FLOAT: bool;

    fn encode(self) -> impl IntoIterator<Item = u8>;

    fn decode(bytes: &[u8]) -> Self;

    /// Whether elements of type `element` are stored as this. An integer's sign is the reader's choice.
    fn stores(element: Type) -> bool {
        element.storage_width() == Some(8 * Self::SIZE as u32) && element.is_float() == Self::IS_FLOAT
    }

    fn expect_stores(element: Type) {
        require!(Self::stores(element), "the elements are of another type, '{element}'");
    }

    /// The number at a position that C gave.
    fn at(bytes: &[u8], position: isize) -> Self {
        let index = crate::handle::index(position, bytes.len() / Self::SIZE);
        Self::decode(&bytes[index * Self::SIZE..][..Self::SIZE])
    }
}

macro_rules! numbers {
    ($is_float:literal: $($number:ty),*) => {$(
        impl Number for $number {
            const SIZE: usize = size_of::<Self>();
            const IS_FLOAT: bool = $is_float;

            fn encode(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }

            fn decode(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the caller cuts the bytes to size"))
            }
        }
    )*};
}

numbers!(false: i8, u8, i16, u16, i32, u32, i64, u64);
numbers!(true: f32, f64);

impl Number for bool {
    const SIZE: usize = 1;
    const IS_FLOAT: bool = false;

    fn encode(self) -> impl IntoIterator<Item = u8> {
        [self.into()]
    }

    fn decode(bytes: &[u8]) -> Self {
        bytes != [0]
    }

    fn stores(element: Type) -> bool {
        element.int_width() == Some(1)
    }
}

pub(super) fn to_bytes<T: Number>(values: &[T]) -> Vec<u8> {
    values.iter().flat_map(|value| value.encode()).collect()
}

/// The API passes arrays of truth values as `int`.
pub(super) fn to_bools(values: &[c_int]) -> Vec<bool> {
    values.iter().map(|&value| value != 0).collect()
}
