//! Constraints on the width of a type, for `OfWidths` and for derived constraints.

use super::TypeConstraintDef;
use super::wording::join;
use crate::Type;

/// Whether `ty`, as `base` sees it, has one of the `widths`.
pub fn has_width(base: &TypeConstraintDef, ty: Type, widths: impl IntoIterator<Item = usize>) -> bool {
    let own = base.look_through(ty).bit_width();
    widths.into_iter().any(|width| own.is_some_and(|own| own as usize == width))
}

/// The summary of what meets `base` and has one of the `widths`.
pub fn describe_widths(base: &TypeConstraintDef, widths: impl IntoIterator<Item = usize>) -> String {
    format!("{}-bit {}", join(widths, "/"), base.summary().replace("floating-point", "float"))
}
