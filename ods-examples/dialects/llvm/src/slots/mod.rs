//! `llvm.alloca` as a memory slot.
//!
//! Only one in an entry block is a slot. Whatever depends on sizes or on the order of bytes is done only under a data
//! layout that agrees with [`layout`](crate::layout).

mod bits;
mod bulk;
mod promote;
mod split;

use opdef::prelude::*;
use opdef_slots::Slot;

use crate::AllocaOp;

fn slot_of(ir: &Ir, op: AllocaOp) -> Option<Slot> {
    op.block(ir)?.is_entry(ir).then(|| Slot { pointer: op.res(ir), ty: op.elem_type(ir) })
}

/// Whether no module around `op` states that the target is big-endian, or has pointers of 16 or 32 bits.
fn has_usual_layout(ir: &Ir, op: Op) -> bool {
    let is_unusual_string =
        |layout: Str| layout.split('-').any(|part| part == "E" || part.starts_with("p:32") || part.starts_with("p:16"));
    // The dialect `dlti` is not registered, so its attributes are text.
    let is_unusual_spec = |spec: Attribute| {
        let text = spec.to_string();
        ["\"big\"", "!llvm.ptr = dense<32", "!llvm.ptr = dense<[32", "!llvm.ptr, dense<32"]
            .iter()
            .any(|it| text.contains(it))
    };
    !op.ancestors(ir).any(|outer| {
        outer.attr(ir, "llvm.data_layout").and_then(Attribute::as_str).is_some_and(is_unusual_string)
            || outer.attr(ir, "dlti.dl_spec").is_some_and(is_unusual_spec)
    })
}
