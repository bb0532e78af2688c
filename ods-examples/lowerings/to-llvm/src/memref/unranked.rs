//! The struct that stands for an unranked memref: its rank, and the address of a ranked descriptor.
//!
//! Every field of that descriptor is a word of 64 bits, so it can be read without knowing its type.

use opdef::prelude::*;
use opdef::types::MemRefType;

use super::Base;
use super::descriptor::SIZES;
use crate::build::{advance, aggregate, alloca, copy_bytes, load, member, product, spill, sum, word};
use crate::symbols::{call_function, call_procedure};
use crate::types::{pointer, unranked_descriptor};

const WORD_BYTES: i64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Unranked {
    pub(super) rank: Mixed,
    descriptor: Value,
}

impl Unranked {
    /// That of `memref`. If it is ranked, its descriptor is put on the stack.
    pub(super) fn of(rw: &mut Rewriter<'_>, memref: Value) -> Self {
        let packed = rw.converted(memref);
        match memref.ty(rw).cast::<MemRefType>() {
            Some(ty) => Self { rank: (ty.rank() as i64).into(), descriptor: spill(rw, packed) },
            None => Self::unpack(rw, packed),
        }
    }

    /// One whose descriptor is on the stack, and has yet to be filled.
    pub(super) fn allocate(b: &mut Builder<'_>, rank: Mixed) -> Self {
        let words = word_count(b, rank);
        Self { rank, descriptor: alloca(b, Type::I64, words) }
    }

    pub(crate) fn unpack(b: &mut Builder<'_>, packed: Value) -> Self {
        Self { rank: member(b, packed, &[0], Type::I64).into(), descriptor: member(b, packed, &[1], pointer(0)) }
    }

    pub(crate) fn pack(self, b: &mut Builder<'_>) -> Value {
        let rank = word(b, self.rank);
        aggregate(b, unranked_descriptor(), &[rank, self.descriptor])
    }

    /// The address of the word at `position` in the descriptor.
    pub(super) fn field(self, b: &mut Builder<'_>, position: impl Into<Mixed>) -> Value {
        advance(b, self.descriptor, Type::I64, position)
    }

    pub(super) fn base(self, b: &mut Builder<'_>, which: Base, address_space: u32) -> Value {
        let field = self.field(b, which as i64);
        load(b, field, pointer(address_space))
    }

    /// The same memref, with a descriptor that outlives the function.
    pub(crate) fn copy_to_heap(self, b: &mut Builder<'_>) -> Self {
        let bytes = self.bytes(b);
        let size = word(b, bytes);
        let descriptor = call_function(b, "malloc", &[size], pointer(0));
        copy_bytes(b, descriptor, self.descriptor, bytes);
        Self { descriptor, ..self }
    }

    /// The same memref, with a new descriptor on the stack.
    pub(super) fn copy_to_stack(self, b: &mut Builder<'_>) -> Self {
        let copy = Self::allocate(b, self.rank);
        let bytes = self.bytes(b);
        copy_bytes(b, copy.descriptor, self.descriptor, bytes);
        copy
    }

    /// Undoes [`Unranked::copy_to_heap`].
    pub(crate) fn move_to_stack(self, b: &mut Builder<'_>) -> Self {
        let copy = self.copy_to_stack(b);
        call_procedure(b, "free", &[self.descriptor]);
        copy
    }

    fn bytes(self, b: &mut Builder<'_>) -> Mixed {
        let words = word_count(b, self.rank);
        product(b, words, WORD_BYTES)
    }
}

fn word_count(b: &mut Builder<'_>, rank: Mixed) -> Mixed {
    let sizes_and_strides = product(b, rank, 2);
    sum(b, sizes_and_strides, SIZES)
}
