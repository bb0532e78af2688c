//! Sizes, strides and offsets that may be [`DYNAMIC`].

use opdef::prelude::*;
use opdef::types::{DYNAMIC, ShapedType};
pub use opdef_arith::index_value;

/// The sum, which is dynamic if either term is. It wraps, as indices do.
pub fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.wrapping_add(b) }
}

/// The product, which is dynamic if a factor is and the other is not 0. It wraps, as indices do.
///
/// ```
/// use opdef::types::DYNAMIC;
/// use opdef_shaped::sizes::mul;
///
/// assert_eq!([mul(2, 3), mul(2, DYNAMIC), mul(0, DYNAMIC)], [6, DYNAMIC, 0]);
/// ```
pub fn mul(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.wrapping_mul(b),
    }
}

/// The size of one dimension that stands for all of `sizes`: dynamic if any is, and otherwise their product.
pub fn merged(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().fold(1, |product, &size| product.wrapping_mul(size)) }
}

/// Whether the two can be equal when the program runs.
pub fn are_compatible(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// The size that both can be, which is static if either is.
pub fn common_size(a: i64, b: i64) -> Option<i64> {
    are_compatible(a, b).then_some(if a == DYNAMIC { b } else { a })
}

/// The shape that both can be, which is static wherever either is.
pub fn common_shape(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    (a.len() == b.len()).then(|| a.iter().zip(b).map(|(&a, &b)| common_size(a, b)).collect())?
}

/// Whether `source` is static wherever `target` is, so that a cast from it only forgets.
pub fn is_at_least_as_static(source: &[i64], target: &[i64]) -> bool {
    source.len() == target.len() && source.iter().zip(target).all(|(&from, &to)| from != DYNAMIC || to == DYNAMIC)
}

/// The constant of each entry, or [`DYNAMIC`] for an operand.
pub fn statics(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|&entry| if let Mixed::Static(constant) = entry { constant } else { DYNAMIC }).collect()
}

/// The number that `entry` is known to be, as a constant of its op or as the result of a constant op.
pub fn known(ir: &Ir, entry: Mixed) -> Option<i64> {
    match entry {
        Mixed::Static(constant) => Some(constant),
        Mixed::Dynamic(value) => value.constant(ir)?.as_i64().filter(|&constant| constant != DYNAMIC),
    }
}

/// Makes static each operand in `list` that is a constant which `is_allowed`. Says whether there was one.
pub fn fold_constants(ir: &Ir, list: &mut [Mixed], is_allowed: impl Fn(i64) -> bool) -> bool {
    let mut changed = false;
    for entry in list.iter_mut().filter(|entry| matches!(entry, Mixed::Dynamic(_))) {
        if let Some(constant) = known(ir, *entry).filter(|&constant| is_allowed(constant)) {
            (*entry, changed) = (Mixed::Static(constant), true);
        }
    }
    changed
}

/// The shape and the operands that remain once the valid constants among the `dynamic` sizes of `shape` are made
/// static, if there are any.
pub fn refine_shape(ir: &Ir, shape: &[i64], dynamic: &[Value]) -> Option<(Vec<i64>, Vec<Value>)> {
    let mut sizes: Vec<Mixed> = Mixed::join(shape, dynamic).collect();
    fold_constants(ir, &mut sizes, |size| size >= 0).then(|| Mixed::split(sizes))
}

/// The dimension of `source` that `index` selects, if that is known and there is such a dimension.
///
/// A `dim` op is speculatable just when this has an answer.
pub fn selected_dim(ir: &Ir, source: Value, index: Value) -> Option<usize> {
    let rank = source.ty(ir).cast::<ShapedType>()?.rank()?;
    usize::try_from(known(ir, index.into())?).ok().filter(|&dim| dim < rank)
}

/// Checks that `op` has one of `sizes` for each dynamic dimension of `ty`.
///
/// # Errors
///
/// If it has more or fewer.
pub fn verify_dynamic_sizes(ir: &Ir, op: Op, ty: ShapedType, sizes: &[Value]) -> Result<()> {
    match (sizes.len(), ty.num_dynamic_dims()) {
        (found, needed) if found == needed => Ok(()),
        (found, needed) => {
            Err(op.error(ir, format_args!("incorrect number of dynamic sizes, has {found}, expected {needed}")))
        }
    }
}
