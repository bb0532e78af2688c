//! Removing `builtin.unrealized_conversion_cast`s that cancel out.
//!
//! First, each cast is bypassed if its use-def chain leads through other casts to values of its own result types. Then
//! a mark and sweep erases the dead casts: a cast is live if an op outside the set uses it, or a live cast does. So a
//! cycle of dead casts is erased too.

use rustc_hash::FxHashSet;

use crate::builtin::UnrealizedConversionCastOp;
use crate::rewrite::{Fold, Folded};
use crate::{Ir, Op, Result, Value};

/// How far back a chain of casts is followed. In a graph region the chain may be a cycle.
const MAX_CHAIN: usize = 1024;

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let values = source(ir, *self, 2)?;
        if values.is_empty() {
            return None;
        }
        Some(Folded::each(values.iter().copied()))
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

/// Bypasses each of `casts` whose chain of casts returns to the types that it started from, and erases the casts
/// that are then dead. Returns the casts that remain.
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

    let mut unmarked: FxHashSet<Op> = casts.iter().copied().collect();
    let is_used = |cast: &Op| cast.users(ir).any(|user| !unmarked.contains(&user));
    let mut worklist: Vec<Op> = casts.iter().copied().filter(is_used).collect();
    while let Some(op) = worklist.pop() {
        if unmarked.remove(&op) {
            worklist.extend(op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)));
        }
    }
    let (dead, live): (Vec<Op>, Vec<Op>) = casts.into_iter().partition(|cast| unmarked.contains(cast));
    ir.erase_ops(&dead)?;
    Ok(live)
}
