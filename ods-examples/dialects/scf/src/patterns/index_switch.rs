//! Patterns for `scf.index_switch`.

use opdef::prelude::*;

use crate::IndexSwitchOp;

impl Canonicalize for IndexSwitchOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(inline_known_case).add_region_branch::<Self>();
    }
}

fn inline_known_case(op: IndexSwitchOp, rewriter: &mut Rewriter) -> Option<()> {
    let block = op.region_for(rewriter, op.arg(rewriter).constant_i64(rewriter)?).entry(rewriter)?;
    rewriter.replace_with_block(op, block, &[])
}
