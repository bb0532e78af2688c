//! What the folders and patterns ask about element types.

use opdef::num::FloatKind;
use opdef::prelude::*;

/// The width of an element of `value`. That of an `index` is 64.
pub(crate) fn width(ir: &Ir, value: Value) -> u32 {
    value.ty(ir).element_type_or_self().storage_width().unwrap_or(0)
}

/// The format of an element of `value`.
pub(crate) fn format(ir: &Ir, value: Value) -> Option<FloatKind> {
    value.ty(ir).element_type_or_self().float_kind()
}

/// Whether every integer whose magnitude is at most two to the power `bits` is within the range of `format`.
pub(crate) fn spans_integers(format: FloatKind, bits: i64) -> bool {
    format.has_zero() && bits <= format.max_exponent().into()
}
