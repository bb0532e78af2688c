//! Working on one function at a time. No pointer to a slot crosses an op that is isolated from above.

use opdef::definition::Cast;
use opdef::prelude::*;
use opdef::stack;

/// Gives `work` each isolated op in `root`, and `root` itself, with the ops of the interface `I` that belong to it.
pub(crate) fn for_each_scope<I: Cast + ?Sized>(
    ir: &mut Ir,
    root: Op,
    work: &(impl Fn(&mut Ir, Op, Vec<I::Output>) -> Result<()> + Sync),
) -> Result<()> {
    let mut allocations = Vec::new();
    let mut nested = Vec::new();
    let mut walk = root.walk(ir);
    walk.next();
    while let Some(op) = walk.next() {
        if op.has_trait::<IsolatedFromAbove>(ir) {
            nested.push(op);
            walk.skip_regions();
        } else if !op.results(ir).is_empty() {
            allocations.extend(op.cast::<I>(ir));
        }
    }
    if !nested.is_empty() {
        let outcomes = ir.for_each_isolated(&nested, |ir, op| stack::grow(|| for_each_scope::<I>(ir, op, work)));
        outcomes.into_iter().collect::<Result<()>>()?;
    }
    work(ir, root, allocations)
}
