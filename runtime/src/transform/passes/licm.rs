//! Loop-invariant code motion.
//!
//! Loops are visited in post-order, so an op that is hoisted out of an inner loop can then leave the outer loop too.

use super::scope::{for_each_scope, region_holders};
use crate::effects::hoist_invariants;
use crate::interfaces::LoopLike;
use crate::pass::{Pass, Run, Statistic};
use crate::{Ir, Op, Result};

/// Moves pure ops that are the same in every iteration in front of their loop.
#[derive(Debug, Pass)]
#[pass(name = "loop-invariant-code-motion")]
pub struct LoopInvariantCodeMotion {
    /// Moves of an op out of one loop.
    hoisted: Statistic,
}

impl Run for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = licm(ir, root)?;
        self.hoisted.add(count);
        Ok(())
    }
}

/// Does the work of [`LoopInvariantCodeMotion`] on `root` and each [`LoopLike`] op in it, inner loops first, and
/// returns how many moves it made. [`hoist_invariants`] does the same for one region.
///
/// # Errors
///
/// Only if the IR is invalid.
pub fn licm(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    for_each_scope(ir, root, &|ir, scope, nested_scopes| {
        let mut moves = 0;
        for holder in region_holders(ir, scope, nested_scopes) {
            let Some(loop_op) = holder.cast::<dyn LoopLike>(ir) else { continue };
            for body in loop_op.bodies(ir).to_vec() {
                moves += hoist_invariants(ir, body, |ir, op| op.is_pure(ir))?;
            }
        }
        Ok(moves)
    })
}
