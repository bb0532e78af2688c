//! Making an `array<...>` from bytes.

use smallvec::SmallVec;

use super::{Attribute, DenseArray};
use crate::Type;

impl Attribute {
    /// `array<element: ...>`, whose elements are the little-endian numbers in `data`. An `i1` takes a byte.
    ///
    /// Returns `None` unless `element` is `i1` or a number of whole bytes, and `data` holds whole elements.
    pub fn dense_array_from_bytes(element: Type, data: &[u8]) -> Option<Self> {
        let size = match element.bit_width()? {
            1 if data.iter().all(|&byte| byte <= 1) => 1,
            width @ 8.. if width.is_multiple_of(8) => width as usize / 8,
            _ => return None,
        };
        data.len().is_multiple_of(size).then(|| dense_array_of(element, data))
    }
}

/// The array whose elements are the little-endian numbers in `data`.
pub(crate) fn dense_array_of(element: Type, data: &[u8]) -> Attribute {
    fn decode<T, const N: usize>(data: &[u8], from_bytes: fn([u8; N]) -> T) -> SmallVec<[T; 8]> {
        data.as_chunks().0.iter().copied().map(from_bytes).collect()
    }
    match element.int_width().filter(|_| element.is_signless_integer()) {
        Some(1) => Attribute::dense_bool_array(&decode(data, |[byte]| byte != 0)),
        Some(32) => Attribute::dense_i32_array(&decode(data, i32::from_le_bytes)),
        Some(64) => Attribute::dense_i64_array(&decode(data, i64::from_le_bytes)),
        _ => {
            let size = element.bit_width().unwrap_or(0).div_ceil(8).max(1) as usize;
            Attribute::dense_array(DenseArray::Other { element, len: data.len() / size, data })
        }
    }
}
