//! Simplifies branches whose outcome is known, and removes detours.

mod cond_br;
mod edge;
mod switch;

use opdef::prelude::*;

use self::edge::{Edge, Shortcuts, sole_entrance};
use crate::{AssertOp, BranchOp};

impl Canonicalize for AssertOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(erase_true_assertion);
    }
}

fn erase_true_assertion(op: AssertOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.arg(rewriter).is_constant_int(rewriter, 1).then(|| rewriter.erase(op))?
}

impl Canonicalize for BranchOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(merge_with_successor).add(skip_forwarding_block);
    }
}

const LONG_BLOCK: usize = 64;

/// A block that only this branch reaches joins the block of the branch.
fn merge_with_successor(op: BranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let block = op.block(rewriter)?;
    let dest = op.dest(rewriter);
    sole_entrance(rewriter, dest).filter(|_| dest != block)?;
    let operands = op.dest_operands(rewriter).to_vec();
    // In an unreachable cycle, a block can be given its own arguments.
    if operands.iter().any(|operand| operand.block(rewriter) == Some(dest)) {
        return None;
    }
    // Merging a chain from its end would move its ops again at every step, so a long tail waits for the start.
    let merges_too = sole_entrance(rewriter, block).is_some_and(|branch| branch.is::<BranchOp>(rewriter));
    if merges_too && dest.ops(rewriter).nth(LONG_BLOCK).is_some() {
        return None;
    }
    rewriter.erase(op)?;
    rewriter.inline_block(dest, InsertPoint::End(block), &operands)
}

fn skip_forwarding_block(op: BranchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut edge = Edge::new(op.dest(rewriter), op.dest_operands(rewriter));
    Shortcuts::default().shorten(rewriter, &mut edge).then(|| edge.take(*op, rewriter))?
}
