//! One way out of a block.

use std::iter::successors;

use opdef::ir::Definition;
use opdef::prelude::*;

use crate::BranchOp;

/// A successor, with the values that it receives.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) dest: Block,
    pub(super) operands: Vec<Value>,
}

impl Edge {
    pub(super) fn new(dest: Block, operands: &[Value]) -> Self {
        Self { dest, operands: operands.to_vec() }
    }

    /// Replaces the terminator `op` with a branch along this edge.
    pub(super) fn take(self, op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
        rewriter.replace(op, BranchOp::build(self.dest, self.operands))
    }

    /// Makes the edge skip its block, if all that the block does is branch on. Tells whether it did.
    pub(super) fn shorten(&mut self, ir: &Ir) -> bool {
        let Some(branch) = forwarding_branch(ir, self.dest) else { return false };
        let forward = |&value: &Value| match value.definition(ir) {
            Definition::Argument(block, index) if block == self.dest => self.operands.get(index).copied(),
            _ => Some(value),
        };
        let Some(operands) = branch.dest_operands(ir).iter().map(forward).collect() else { return false };
        *self = Self { dest: branch.dest(ir), operands };
        true
    }
}

/// The branch of a block that can be skipped.
pub(super) fn forwarding_branch(ir: &Ir, block: Block) -> Option<BranchOp> {
    let branch = block.first_op(ir)?.cast::<BranchOp>(ir)?;
    let stays_inside = |argument: &Value| argument.users(ir).all(|user| user == *branch);
    (block.arguments(ir).iter().all(stays_inside) && !leads_into_cycle(ir, block)).then_some(branch)
}

/// Whether unconditional branches from `block` go on for ever. Skipping blocks there would never end either.
fn leads_into_cycle(ir: &Ir, block: Block) -> bool {
    let path = successors(Some(block), |block| Some(block.last_op(ir)?.cast::<BranchOp>(ir)?.dest(ir)));
    // In a cycle, and only there, a walker at twice the pace catches up with another.
    path.clone().zip(path.step_by(2)).skip(1).any(|(slow, fast)| slow == fast)
}

/// The terminator that holds the one edge to `block`, if there is exactly one edge.
pub(super) fn sole_entrance(ir: &Ir, block: Block) -> Option<Op> {
    let mut entrances = block.uses(ir);
    entrances.next().filter(|_| entrances.next().is_none()).map(|entrance| entrance.op)
}
