//! Removing `builtin.unrealized_conversion_cast`s that cancel out.

use rustc_hash::FxHashSet;

use crate::builtin::UnrealizedConversionCastOp;
use crate::rewrite::{Fold, Folded};
use crate::{Ir, Op, Result, Value};

/// How far back a chain of casts is followed. In a graph region it may have no end.
const MAX_CHAIN: usize = 1024;

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source(ir, *self, 2).filter(|values| !values.is_empty()).map(|values| Folded::each(values.iter().copied()))
    }
}

/// The nearest values in the chain of casts before `cast` that have the types of its results.
fn source(ir: &Ir, cast: Op, max_chain: usize) -> Option<&[Value]> {
    let earlier = |later: &Op| {
        let earlier = later.operands(ir).first()?.defined_by::<UnrealizedConversionCastOp>(ir)?;
        (earlier.results(ir) == later.operands(ir)).then_some(*earlier)
    };
    let mut chain = std::iter::successors(Some(cast), earlier).take(max_chain);
    let values = chain.find(|link| link.operand_types(ir).eq(cast.result_types(ir)))?.operands(ir);
    values.iter().all(|value| value.defining_op(ir) != Some(cast)).then_some(values)
}

/// Bypasses each of `casts` that leads back to the types which a chain of casts started from, and erases those that
/// only other such casts use. Returns the ones that stay.
///
/// # Errors
///
/// Only on invalid IR.
pub fn reconcile_casts(ir: &mut Ir, casts: &[Op]) -> Result<Vec<Op>> {
    let casts: Vec<Op> = casts.iter().copied().filter(|cast| !cast.is_erased(ir)).collect();
    for &cast in casts.iter().rev() {
        let values = source(ir, cast, MAX_CHAIN).unwrap_or_default().to_vec();
        for (index, value) in values.into_iter().enumerate() {
            ir.replace_all_uses(cast.results(ir)[index], value);
        }
    }

    let mut unneeded: FxHashSet<Op> = casts.iter().copied().collect();
    let is_used = |cast: &Op| cast.users(ir).any(|user| !unneeded.contains(&user));
    let mut needed: Vec<Op> = casts.iter().copied().filter(is_used).collect();
    while let Some(op) = needed.pop() {
        if unneeded.remove(&op) {
            needed.extend(op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)));
        }
    }
    let (dead, live): (Vec<Op>, Vec<Op>) = casts.into_iter().partition(|cast| unneeded.contains(cast));
    ir.erase_ops(&dead)?;
    Ok(live)
}
