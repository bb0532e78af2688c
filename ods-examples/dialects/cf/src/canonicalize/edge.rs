//! The ways from one block to another.

use std::collections::HashMap;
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
}

/// Skips blocks that do nothing but branch on. For each such block it keeps the edge that ends the detour, so that
/// many edges into one long detour cost no more than one.
#[derive(Default)]
pub(super) struct Shortcuts(HashMap<Block, Edge>);

impl Shortcuts {
    /// Makes `edge` go straight to the end of its detour, and tells whether it had one.
    pub(super) fn shorten(&mut self, ir: &Ir, edge: &mut Edge) -> bool {
        if forwarding_branch(ir, edge.dest).is_none() || self.leads_into_cycle(ir, edge.dest) {
            return false;
        }
        let unknown = self.path(ir, edge.dest).map_while(|block| Some((block, forwarding_branch(ir, block)?)));
        for (block, branch) in unknown.collect::<Vec<_>>().into_iter().rev() {
            let mut onward = Edge::new(branch.dest(ir), branch.dest_operands(ir));
            self.follow(ir, &mut onward);
            self.0.insert(block, onward);
        }
        self.follow(ir, edge);
        true
    }

    fn follow(&self, ir: &Ir, edge: &mut Edge) {
        let Some(onward) = self.0.get(&edge.dest) else { return };
        let forward = |&value: &Value| match value.definition(ir) {
            Definition::Argument(block, index) if block == edge.dest => *edge.operands.get(index).unwrap_or(&value),
            _ => value,
        };
        *edge = Edge { dest: onward.dest, operands: onward.operands.iter().map(forward).collect() };
    }

    /// The blocks that unconditional branches lead through, from `start` up to one whose shortcut is known.
    fn path(&self, ir: &Ir, start: Block) -> impl Iterator<Item = Block> + Clone {
        successors(Some(start), |block| Some(block.last_op(ir)?.cast::<BranchOp>(ir)?.dest(ir)))
            .take_while(|block| !self.0.contains_key(block))
    }

    /// In a cycle, and only there, a walker at twice the pace catches up with another.
    fn leads_into_cycle(&self, ir: &Ir, start: Block) -> bool {
        let path = self.path(ir, start);
        path.clone().zip(path.step_by(2)).skip(1).any(|(slow, fast)| slow == fast)
    }
}

/// The branch of a block that holds nothing else, and whose arguments nothing else uses.
fn forwarding_branch(ir: &Ir, block: Block) -> Option<BranchOp> {
    let branch = block.first_op(ir)?.cast::<BranchOp>(ir)?;
    block.arguments(ir).iter().all(|argument| argument.users(ir).all(|user| user == *branch)).then_some(branch)
}

/// The terminator that holds the one edge to `block`, if there is exactly one edge.
pub(super) fn sole_entrance(ir: &Ir, block: Block) -> Option<Op> {
    let mut entrances = block.uses(ir);
    entrances.next().filter(|_| entrances.next().is_none()).map(|entrance| entrance.op)
}
