//! The patterns of `cf.cond_br`.

use opdef::prelude::*;
use opdef_arith::{ConstantOp, SelectOp};
use opdef_ub::UnreachableOp;

use super::edge::{Edge, Shortcuts, sole_entrance};
use crate::CondBranchOp;

impl Canonicalize for CondBranchOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns
            .add(follow_constant_condition)
            .add(skip_forwarding_blocks)
            .add(join_equal_successors)
            .add(follow_earlier_test)
            .add(propagate_condition)
            .add(avoid_unreachable);
    }
}

impl CondBranchOp {
    fn dest(self, ir: &Ir, holds: bool) -> Block {
        if holds { self.true_dest(ir) } else { self.false_dest(ir) }
    }

    fn edge(self, ir: &Ir, holds: bool) -> Edge {
        Edge::new(self.dest(ir, holds), if holds { self.true_operands(ir) } else { self.false_operands(ir) })
    }
}

fn follow_constant_condition(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let holds = op.condition(rewriter).constant_as(rewriter)?;
    op.edge(rewriter, holds).take(*op, rewriter)
}

fn skip_forwarding_blocks(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let [mut then, mut otherwise] = [true, false].map(|holds| op.edge(rewriter, holds));
    let mut shortcuts = Shortcuts::default();
    if [&mut then, &mut otherwise].map(|edge| shortcuts.shorten(rewriter, edge)) == [false; 2] {
        return None;
    }
    let shorter =
        CondBranchOp::build(op.condition(rewriter), then.dest, then.operands, otherwise.dest, otherwise.operands);
    rewriter.replace(op, shorter.branch_weights_attr(op.branch_weights_attr(rewriter)))
}

/// Two edges to one block become one, which selects between the values that differ.
fn join_equal_successors(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    if op.true_dest(rewriter) != op.false_dest(rewriter) {
        return None;
    }
    let [mut edge, other] = [true, false].map(|holds| op.edge(rewriter, holds));
    // Selections pay only if the two blocks can then merge.
    if edge != other && edge.dest.uses(rewriter).any(|entrance| entrance.op != *op) {
        return None;
    }
    for (operand, other) in edge.operands.iter_mut().zip(other.operands).filter(|(own, other)| **own != *other) {
        *operand = rewriter.create_value(SelectOp::build(op.condition(rewriter), *operand, other));
    }
    edge.take(*op, rewriter)
}

/// The one edge that leads here has tested the same condition.
fn follow_earlier_test(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let block = op.block(rewriter)?;
    let earlier = sole_entrance(rewriter, block)?.cast::<CondBranchOp>(rewriter)?;
    if earlier.condition(rewriter) != op.condition(rewriter) {
        return None;
    }
    op.edge(rewriter, earlier.true_dest(rewriter) == block).take(*op, rewriter)
}

/// In a block that only one side reaches, the condition is a constant.
fn propagate_condition(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition(rewriter);
    let mut changed = false;
    for holds in [true, false] {
        let dest = op.dest(rewriter, holds);
        if sole_entrance(rewriter, dest).is_none() {
            continue;
        }
        let users = users_in(rewriter, condition, dest);
        if users.is_empty() {
            continue;
        }
        let constant = rewriter.create_value(ConstantOp::build(Attribute::bool(holds)));
        for user in users {
            let operands = user.operands(rewriter).iter().map(|&it| if it == condition { constant } else { it });
            let operands: Vec<_> = operands.collect();
            rewriter.set_operands(user, operands);
        }
        changed = true;
    }
    changed.then_some(())
}

/// Searches the block, not the uses: one condition may decide any number of branches.
fn users_in(ir: &Ir, value: Value, block: Block) -> Vec<Op> {
    block.ops(ir).filter(|op| op.operands(ir).contains(&value)).collect()
}

/// A side that is never reached cannot be the one taken.
fn avoid_unreachable(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let is_unreachable =
        |&holds: &bool| op.dest(rewriter, holds).first_op(rewriter).is_some_and(|op| op.is::<UnreachableOp>(rewriter));
    let avoided = [true, false].into_iter().find(is_unreachable)?;
    op.edge(rewriter, !avoided).take(*op, rewriter)
}
