//! Hoisting invariant ops out of a region.
//!
//! An op is invariant if every value that it uses is defined outside the region or by an invariant op. In a single
//! block with SSA dominance, one scan finds all such ops. Elsewhere, a rejected op returns to a worklist when one of
//! its operands becomes invariant. Ops are hoisted in the order found, so definitions still dominate their uses.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::ir::InsertPoint;
use crate::traits::{IsolatedFromAbove, Terminator};
use crate::{Ir, Op, Region, Result, Value};

/// Moves the ops of `region` that do not depend on it in front of the region's op, and returns how many moved.
///
/// An op moves if `may_move` accepts it, it is no terminator, and neither it nor an op inside it uses a value that
/// stays in the region. With [`Op::is_pure`] as the test, that is safe however often the region runs. Nothing
/// leaves an op that is isolated from above.
///
/// # Errors
///
/// If the region was erased.
pub fn hoist_invariants(ir: &mut Ir, region: Region, may_move: impl FnMut(&Ir, Op) -> bool) -> Result<usize> {
    let Some(holder) = region.parent(ir) else { return Ok(0) };
    let ops = invariant_ops(ir, region, may_move);
    for &op in &ops {
        ir.move_op(op, InsertPoint::Before(holder))?;
    }
    Ok(ops.len())
}

/// The ops that [`hoist_invariants`] would move, each after those that it uses.
pub(crate) fn invariant_ops(ir: &Ir, region: Region, mut may_move: impl FnMut(&Ir, Op) -> bool) -> Vec<Op> {
    if region.parent(ir).is_none_or(|op| op.block(ir).is_none() || op.has_trait::<IsolatedFromAbove>(ir)) {
        return Vec::new();
    }
    let mut order = Vec::new();
    let mut invariant = FxHashSet::default();
    // Only in a graph, or across blocks, can a user come before its definition and need a second look.
    let needs_worklist = region.single_block(ir).is_none() || !region.has_ssa_dominance(ir);
    let mut refused = FxHashSet::default();
    let mut worklist = VecDeque::new();
    let mut first_round = region.ops(ir);
    while let Some(op) = first_round.next().or_else(|| worklist.pop_front()) {
        if op.has_trait::<Terminator>(ir) || varying_input(ir, op, &invariant).is_some() {
            if needs_worklist {
                refused.insert(op);
            }
        } else if may_move(ir, op) {
            order.push(op);
            invariant.insert(op);
            if needs_worklist {
                for user in op.users(ir) {
                    if refused.remove(&user) {
                        worklist.push_back(user);
                    }
                }
            }
        }
    }
    order
}

/// A value that `op` or an op inside it uses, and that stays in the region of `op` after hoisting `invariant`.
pub(crate) fn varying_input(ir: &Ir, op: Op, invariant: &FxHashSet<Op>) -> Option<Value> {
    let region = op.parent_region(ir);
    op.walk(ir).flat_map(|user| user.operands(ir)).copied().find(|value| {
        value.region(ir) == region && value.defining_op(ir).is_none_or(|definition| !invariant.contains(&definition))
    })
}
