//! Folders for a dialect's `rank` and `dim`.

use opdef::prelude::*;
use opdef::types::{DYNAMIC, ShapedType};

use crate::sizes::selected_dim;

/// Folds to the rank of `ty`, if it is ranked.
pub fn fold_rank(ty: ShapedType) -> Option<Folded> {
    Some(Attribute::index(ty.rank()? as i64).into())
}

/// Folds to the size of the dimension of `source` that `index` selects, if `index` is a constant within the rank.
///
/// A static size becomes a constant. A dynamic size is looked up in `dynamic_sizes`, which returns the operands that
/// gave a value its dynamic sizes, if they are known. Failing that, the result is that of `fold_cast`.
pub fn fold_dim(
    ir: &Ir,
    source: Value,
    index: Value,
    dynamic_sizes: fn(&Ir, Value) -> Option<&[Value]>,
    fold_cast: impl FnOnce() -> Option<Folded>,
) -> Option<Folded> {
    let dim = selected_dim(ir, source, index)?;
    let shape = source.ty(ir).cast::<ShapedType>()?.shape();
    if shape[dim] != DYNAMIC {
        return Some(Attribute::index(shape[dim]).into());
    }
    match dynamic_sizes(ir, source).and_then(|sizes| Mixed::join(shape, sizes).nth(dim)) {
        Some(Mixed::Dynamic(size)) => Some(size.into()),
        _ => fold_cast(),
    }
}
