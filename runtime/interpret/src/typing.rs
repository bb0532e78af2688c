//! How data relate to types: whether one fits, and how much room it takes.

use opdef::Type;
use opdef::types::{BaseMemRefType, DYNAMIC, MemRefType, ShapedType, VectorType};

use crate::{Datum, Fault, Layout, MemRef, Outcome};

/// So many bits of an integer take about the room of one datum.
const BITS_PER_DATUM: u32 = 256;

/// What `datum` counts against the limit on memory.
pub(crate) fn weight(datum: &Datum) -> u64 {
    match datum {
        Datum::Int(bits) => 1 + u64::from(bits.width() / BITS_PER_DATUM),
        // The elements have one type, so the first speaks for all and this takes constant time.
        Datum::Tensor(tensor) => 1 + tensor.elements().first().map_or(0, weight) * tensor.elements().len() as u64,
        Datum::Tuple(parts) => 1 + parts.iter().map(weight).sum::<u64>(),
        _ => 1,
    }
}

/// The [`weight`] of an element of a buffer.
pub(crate) fn weight_of_type(ty: Type) -> u64 {
    match ty.cast::<VectorType>() {
        Some(vector) => vector.shaped().num_elements().unwrap_or(1).saturating_mul(weight_of_type(vector.element())),
        None => 1 + u64::from(ty.int_width().unwrap_or(0) / BITS_PER_DATUM),
    }
}

/// Checks that a value of type `ty` may hold `datum`.
///
/// A static size, stride or offset is a promise, so breaking it is undefined behaviour. Any other misfit is a mistake
/// in the op's meaning.
pub(crate) fn fit(datum: Datum, ty: Type) -> Outcome<Datum> {
    if !is_of_kind(&datum, ty) {
        return Err(Fault::unsupported(format_args!("its meaning gives {datum:?} for a value of type '{ty}'")));
    }
    let fitted = match (&datum, ty.cast::<MemRefType>()) {
        (Datum::Tensor(tensor), _) if !has_shape(tensor.shape(), ty) => None,
        (Datum::MemRef(memref), Some(ty)) => {
            fit_layout(&memref.layout, ty).map(|layout| MemRef { layout, ..**memref }.into())
        }
        _ => return Ok(datum),
    };
    fitted.ok_or_else(|| Fault::undefined(format_args!("{datum} does not have the type '{ty}'")))
}

fn is_of_kind(datum: &Datum, ty: Type) -> bool {
    let element = ty.cast::<ShapedType>().map(ShapedType::element);
    match datum {
        Datum::Poison => true,
        Datum::Int(bits) if ty.is_int_or_index() => ty.storage_width() == Some(bits.width()),
        Datum::Float(float) if ty.is_float() => ty.float_kind() == Some(float.kind()),
        Datum::MemRef(memref) if ty.is::<BaseMemRefType>() => element == Some(memref.element),
        Datum::Tensor(tensor) if let Some(element) = element => {
            !ty.is::<BaseMemRefType>() && tensor.elements().first().is_none_or(|first| is_of_kind(first, element))
        }
        // A dialect chooses what stands for the values of its own types.
        _ => !ty.is_int_or_index_or_float() && element.is_none(),
    }
}

fn has_shape(sizes: &[i64], ty: Type) -> bool {
    let Some(shape) = ty.cast().and_then(ShapedType::ranked_shape) else { return true };
    sizes.len() == shape.len() && sizes.iter().zip(shape).all(|(&size, &wanted)| wanted == DYNAMIC || size == wanted)
}

/// `layout`, if it has the type `ty`. A stride or offset that places no element is replaced by that of the type.
pub(crate) fn fit_layout(layout: &Layout, ty: MemRefType) -> Option<Layout> {
    if !has_shape(&layout.sizes, *ty) {
        return None;
    }
    let Some((strides, offset)) = promised_strides(ty, &layout.sizes) else { return Some(layout.clone()) };
    let settle = |actual: i64, promised: i64, matters: bool| match promised {
        DYNAMIC => Some(actual),
        _ if matters && actual != promised => None,
        _ => Some(promised),
    };
    let mut fitted = layout.clone();
    fitted.offset = settle(layout.offset, offset, !layout.is_empty())?;
    for ((stride, promised), &size) in fitted.strides.iter_mut().zip(strides).zip(&layout.sizes) {
        *stride = settle(*stride, promised, size > 1 && !layout.is_empty())?;
    }
    Some(fitted)
}

/// The strides and the offset that `ty` promises for a memref of `sizes`, if its layout is strided.
pub(crate) fn promised_strides(ty: MemRefType, sizes: &[i64]) -> Option<(Vec<i64>, i64)> {
    match ty.layout() {
        None => Some((Layout::contiguous(sizes).strides, 0)),
        Some(_) => ty.strides_and_offset(),
    }
}
