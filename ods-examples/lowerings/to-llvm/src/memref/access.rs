//! Reading and writing one element.

use opdef::prelude::*;
use opdef_llvm as llvm;
use opdef_memref::{LoadOp, PrefetchOp, StoreOp};

use super::{Base, Descriptor, converted};
use crate::build::advance;
use crate::types::add_typed;

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_load);
    add_typed(patterns, lower_store);
    add_typed(patterns, lower_prefetch);
}

/// The address of the element of `memref` that a field of `op` subscripts.
pub(super) fn address<O: TypedOp>(
    rw: &mut Rewriter<'_>,
    op: O,
    memref: Value,
    indices: fn(O, &Ir) -> &[Value],
) -> Option<Value> {
    let descriptor = Descriptor::of(rw, memref)?;
    let indices = converted(rw, op, indices);
    Some(descriptor.address(rw, &indices))
}

fn lower_load(op: LoadOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let address = address(rw, op, op.memref(rw), LoadOp::indices)?;
    let load = llvm::LoadOp::build(address).alignment_attr(op.alignment_attr(rw)).nontemporal(op.nontemporal(rw));
    rw.replace(op, load)
}

fn lower_store(op: StoreOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let address = address(rw, op, op.memref(rw), StoreOp::indices)?;
    let value = rw.converted(op.value(rw));
    let store = llvm::StoreOp::build(value, address).alignment_attr(op.alignment_attr(rw));
    rw.replace(op, store.nontemporal(op.nontemporal(rw)))
}

fn lower_prefetch(op: PrefetchOp, rw: &mut Rewriter<'_>) -> Option<()> {
    // A hint may name a place outside the buffer.
    let descriptor = Descriptor::of(rw, op.memref(rw))?;
    let indices = converted(rw, op, PrefetchOp::indices);
    let base = descriptor.base(rw, Base::Aligned);
    let distance = descriptor.distance(rw, &indices);
    let address = advance(rw, base, descriptor.element(), distance);
    let is_write = i32::from(op.is_write(rw));
    rw.replace(op, llvm::PrefetchOp::build(address, is_write, op.locality_hint(rw), i32::from(op.is_data_cache(rw))))
}
