//! `memref`

mod access;
mod alloc;
mod atomic;
mod copy;
mod descriptor;
mod global;
mod metadata;
mod unranked;
mod views;

use opdef::prelude::*;

pub use self::descriptor::Descriptor;
pub(crate) use self::descriptor::static_descriptor;
pub(crate) use self::unranked::Unranked;
use crate::types::address_space;

pub(crate) fn add(patterns: &mut Patterns) {
    access::add(patterns);
    alloc::add(patterns);
    atomic::add(patterns);
    copy::add(patterns);
    global::add(patterns);
    metadata::add(patterns);
    views::add(patterns);
}

/// Which of a memref's two pointers is meant. The number is its position in a descriptor.
#[derive(Clone, Copy)]
enum Base {
    /// What the allocator returned.
    Allocated = 0,
    /// Where the offset counts from.
    Aligned = 1,
}

/// A pointer of a memref, ranked or not.
fn base(rw: &mut Rewriter<'_>, memref: Value, which: Base) -> Option<Value> {
    if let Some(descriptor) = Descriptor::of(rw, memref) {
        return Some(descriptor.base(rw, which));
    }
    let space = address_space(memref.ty(rw))?;
    Some(Unranked::of(rw, memref).base(rw, which, space))
}

/// The LLVM type of the elements of a memref.
fn element_type(rw: &Rewriter<'_>, memref: Value) -> Type {
    rw.convert_type(memref.ty(rw).element_type_or_self())
}

/// Some of the operands of `op`, in their LLVM types.
fn converted<O: TypedOp>(rw: &mut Rewriter<'_>, op: O, field: fn(O, &Ir) -> &[Value]) -> Vec<Value> {
    let mut values = field(op, rw).to_vec();
    for value in &mut values {
        *value = rw.converted(*value);
    }
    values
}
