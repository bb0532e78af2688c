//! Patterns for `scf.execute_region`.

use opdef::prelude::*;

use crate::lower::lower_execute_region;
use crate::{ExecuteRegionOp, YieldOp};

impl Canonicalize for ExecuteRegionOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(inline_single_block).add(inline_blocks).add_region_branch::<Self>();
    }
}

fn inline_single_block(op: ExecuteRegionOp, rewriter: &mut Rewriter) -> Option<()> {
    let block = op.region(rewriter).single_block(rewriter).filter(|_| !op.no_inline(rewriter))?;
    block.last_op(rewriter)?.cast::<YieldOp>(rewriter)?;
    rewriter.replace_with_block(op, block, &[])
}

/// Inlines a region of several blocks into an op that is known to take several.
fn inline_blocks(op: ExecuteRegionOp, rewriter: &mut Rewriter) -> Option<()> {
    let parent = op.parent(rewriter).filter(|_| !op.no_inline(rewriter))?;
    if !parent.is::<dyn FunctionLike>(rewriter) && !parent.is::<ExecuteRegionOp>(rewriter) {
        return None;
    }
    lower_execute_region(op, rewriter)
}
