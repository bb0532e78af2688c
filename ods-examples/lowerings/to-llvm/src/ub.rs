//! `ub`

use opdef::prelude::*;
use opdef_llvm as llvm;
use opdef_ub::{PoisonAttr, PoisonOp, UnreachableOp};

use crate::types::add_typed;

pub(crate) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_poison);
    add_typed(patterns, |op: UnreachableOp, rw| rw.replace(op, llvm::UnreachableOp::build()));
}

fn lower_poison(op: PoisonOp, rw: &mut Rewriter<'_>) -> Option<()> {
    // Another attribute may say that only a part is poison.
    if !op.value(rw).is::<PoisonAttr>() {
        return None;
    }
    rw.replace(op, llvm::PoisonOp::build())
}
