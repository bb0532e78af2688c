//! The size and alignment of types, as LLVM lays them out for x86-64 and AArch64.
//!
//! ```
//! use opdef::Type;
//! use opdef_llvm::StructType;
//! use opdef_llvm::layout::{Layout, field_offsets};
//!
//! let record = StructType::literal(&[Type::I8, Type::F64, Type::I16]);
//! assert_eq!(field_offsets(&record), Some(vec![0, 8, 16]));
//! assert_eq!(Layout::of(record.into()), Some(Layout { size: 24, align: 8 }));
//! ```

use opdef::Type;
use opdef::types::VectorType;

use crate::types::{is, is_float, is_vector};
use crate::{ArrayType, PointerType, PpcFp128Type, StructKind, StructType};

/// The room that a value takes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The distance in bytes between two elements of an array. It is a multiple of the alignment.
    pub size: u64,
    /// What its address must be a multiple of.
    pub align: u64,
}

impl Layout {
    /// The layout of `ty`, unless it has no constant size or is larger than memory.
    pub fn of(ty: Type) -> Option<Self> {
        if let Some(array) = ty.cast::<ArrayType>() {
            let element = opdef::stack::grow(|| Self::of(array.element))?;
            return Some(Self { size: element.size.checked_mul(array.len)?, ..element });
        }
        if let Some(record) = ty.cast::<StructType>() {
            return Some(lay_out(&record)?.0);
        }
        let bytes = bit_size(ty)?.div_ceil(8);
        let natural = bytes.checked_next_power_of_two()?;
        let align = if ty.is::<VectorType>() { natural } else { natural.min(16) };
        Some(Self { size: bytes.checked_next_multiple_of(align)?, align })
    }
}

/// The number of bits in an integer, a float, a pointer, or a vector of a fixed number of those.
pub fn bit_size(ty: Type) -> Option<u64> {
    match ty.cast::<VectorType>() {
        Some(vector) if !is_vector(ty) || vector.is_scalable() => None,
        Some(vector) => bit_size(vector.element())?.checked_mul(vector.shaped().num_elements()?),
        None if is::<PointerType>(ty) => Some(64),
        None if is::<PpcFp128Type>(ty) => Some(128),
        None if ty.is_signless_integer() || is_float(ty) => ty.bit_width().map(u64::from),
        None => None,
    }
}

/// The distance in bytes of each field from the start of the struct, if it has a [`Layout`].
pub fn field_offsets(record: &StructType) -> Option<Vec<u64>> {
    Some(lay_out(record)?.1)
}

fn lay_out(record: &StructType) -> Option<(Layout, Vec<u64>)> {
    if !record.has_body() {
        return None;
    }
    let mut offsets = Vec::with_capacity(record.fields.len());
    let mut end = 0_u64;
    let mut align = 1;
    for &field in &record.fields {
        let field = opdef::stack::grow(|| Layout::of(field))?;
        let field_align = if record.kind == StructKind::Packed { 1 } else { field.align };
        let offset = end.checked_next_multiple_of(field_align)?;
        offsets.push(offset);
        end = offset.checked_add(field.size)?;
        align = align.max(field_align);
    }
    Some((Layout { size: end.checked_next_multiple_of(align)?, align }, offsets))
}
