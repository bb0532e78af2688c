//! Splitting the work of a pass at the ops that it can treat on their own, such as functions.

use crate::effects::RecursiveMemoryEffects;
use crate::traits::IsolatedFromAbove;
use crate::{Ir, Op, Result, stack};

/// Whether work inside the op is independent of work outside it: no value crosses its boundary, and its
/// unknown effects keep it from being moved, merged or erased.
pub(super) fn is_scope(ir: &Ir, op: Op) -> bool {
    op.has_trait::<IsolatedFromAbove>(ir) && !op.has_trait::<RecursiveMemoryEffects>(ir) && op.own_effects(ir).is_none()
}

/// The ops inside `root`, in pre-order, except those inside a nested [scope](is_scope).
pub(super) fn ops_in_scope(ir: &Ir, root: Op) -> impl Iterator<Item = Op> {
    let mut walk = root.walk(ir);
    walk.next();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if !op.regions(ir).is_empty() && is_scope(ir, op) {
            walk.skip_regions();
        }
        Some(op)
    })
}

/// `root` and the ops [in its scope](ops_in_scope) whose regions are in that scope too, in post-order.
pub(super) fn region_holders(ir: &Ir, root: Op, nested_scopes: &mut Vec<Op>) -> Vec<Op> {
    let mut finished = Vec::new();
    let mut open = vec![root];
    for op in ops_in_scope(ir, root).filter(|op| !op.regions(ir).is_empty()) {
        let parent = op.parent(ir);
        while let Some(holder) = open.pop_if(|holder| Some(*holder) != parent) {
            finished.push(holder);
        }
        if is_scope(ir, op) {
            nested_scopes.push(op);
        } else {
            open.push(op);
        }
    }
    finished.extend(open.into_iter().rev());
    finished
}

/// Runs `work` on `root` and then, in parallel, on each nested scope that it lists. Returns the sum of its counts.
pub(super) fn for_each_scope<F>(ir: &mut Ir, root: Op, work: &F) -> Result<usize>
where
    F: Fn(&mut Ir, Op, &mut Vec<Op>) -> Result<usize> + Sync,
{
    let mut nested = Vec::new();
    let own = work(ir, root, &mut nested)?;
    nested.retain(|op| !op.is_erased(ir));
    if nested.is_empty() {
        return Ok(own);
    }
    let counts = ir.for_each_isolated(&nested, |ir, scope| stack::grow(|| for_each_scope(ir, scope, work)));
    let mut sum = own;
    for count in counts {
        sum += count?;
    }
    Ok(sum)
}
