//! Copies and transfers. The two ends may overlap, so what is not contiguous goes through a buffer on the heap.

use std::cmp::Ordering;

use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_llvm as llvm;
use opdef_memref::{CopyOp, DmaStartOp, DmaWaitOp, Subscripted};

use super::descriptor::{OFFSET, SIZES, element_count};
use super::{Base, Descriptor, Unranked, element_type};
use crate::build::{advance, in_space, integer, load, product, size_of, sum, word};
use crate::symbols::{Helper, call_function, call_procedure};
use crate::types::{add_typed, address_space, pointer};

const COUNT: Helper = Helper { name: "opdef.count", source: include_str!("../helpers/count.mlir"), width: 64 };
const MOVE: Helper = Helper { name: "opdef.move", source: include_str!("../helpers/move.mlir"), width: 64 };

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_copy);
    add_typed(patterns, lower_dma_start);
    // A transfer is done as soon as it starts.
    add_typed(patterns, |op: DmaWaitOp, rw| rw.erase(op));
}

/// One end of a transfer: chunks of elements that follow each other in row-major order.
struct End {
    /// The address of the element whose indices are all zero.
    origin: Value,
    rank: Value,
    /// The address of the sizes, which the strides follow.
    shape: Value,
    /// The row-major position of the first element.
    first: Mixed,
    /// The distance from the start of one chunk to that of the next, and the length of a chunk.
    chunks: [Mixed; 2],
}

impl End {
    /// All of `memref`, in one chunk.
    fn whole(rw: &mut Rewriter<'_>, memref: Value) -> Option<Self> {
        let space = address_space(memref.ty(rw))?;
        let element = element_type(rw, memref);
        let unranked = Unranked::of(rw, memref);
        let base = unranked.base(rw, Base::Aligned, space);
        let offset = unranked.field(rw, OFFSET);
        let offset = load(rw, offset, Type::I64);
        let origin = advance(rw, base, element, offset);
        let origin = in_space(rw, origin, 0);
        let shape = unranked.field(rw, SIZES);
        Some(Self { origin, rank: word(rw, unranked.rank), shape, first: 0.into(), chunks: [i64::MAX.into(); 2] })
    }

    /// All of a memref from one element on.
    fn starting_at(rw: &mut Rewriter<'_>, memref: Value, indices: &[Value]) -> Option<Self> {
        let descriptor = Descriptor::of(rw, memref)?;
        let mut first = Mixed::Static(0);
        for (dim, &index) in indices.iter().enumerate() {
            let size = descriptor.size(rw, dim);
            let index = rw.converted(index);
            first = product(rw, first, size);
            first = sum(rw, first, index);
        }
        Some(Self { first, ..Self::whole(rw, memref)? })
    }
}

/// Whether the type says that the elements follow each other in row-major order.
fn is_contiguous(ty: MemRefType) -> bool {
    let Some((strides, _)) = ty.strides_and_offset() else { return false };
    let mut expected = Some(1_i64);
    for (&size, stride) in ty.shape().iter().zip(strides).rev() {
        if size != 1 && expected != Some(stride) {
            return ty.layout().is_none();
        }
        expected = expected.filter(|_| size != DYNAMIC).and_then(|expected| expected.checked_mul(size));
    }
    true
}

fn lower_copy(op: CopyOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let [source, target] = [op.source(rw), op.target(rw)];
    let element = element_type(rw, source);
    if op.operand_types(rw).all(|ty| ty.cast().is_some_and(is_contiguous)) {
        let [source, target] = [Descriptor::of(rw, source)?, Descriptor::of(rw, target)?];
        let sizes = source.sizes(rw);
        let count = element_count(rw, &sizes);
        let element_size = size_of(rw, element);
        let bytes = product(rw, count, element_size);
        let copy = llvm::MemmoveOp::build(target.start(rw), source.start(rw), word(rw, bytes), false);
        return rw.replace(op, copy);
    }

    let mark = rw.create_value(llvm::StackSaveOp::build().returning(pointer(0)));
    let ends = [End::whole(rw, source)?, End::whole(rw, target)?];
    let count = COUNT.call(rw, &[ends[0].shape, ends[0].rank], Some(Type::I64)).results(rw)[0];
    transfer(rw, ends, count, element);
    rw.replace(op, llvm::StackRestoreOp::build(mark))
}

fn lower_dma_start(op: DmaStartOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let parts = op.transfer(rw).ok()?;
    let owned = |element: Subscripted<'_>| (element.memref, element.indices.to_vec());
    let [(source, from), (target, to)] = [parts.source, parts.destination].map(owned);
    let count = parts.count;
    let element = element_type(rw, source);
    if element != element_type(rw, target) {
        return None;
    }
    // The stride is for the slower memory, which has the lower number.
    let chunked = match (parts.stride, address_space(source.ty(rw)).cmp(&address_space(target.ty(rw)))) {
        (None, _) => None,
        (Some(_), Ordering::Equal) => return None,
        (Some(chunks), order) => Some((usize::from(order.is_gt()), chunks)),
    };

    let mark = rw.create_value(llvm::StackSaveOp::build().returning(pointer(0)));
    let mut ends = [End::starting_at(rw, source, &from)?, End::starting_at(rw, target, &to)?];
    if let Some((slower, chunks)) = chunked {
        ends[slower].chunks = chunks.map(|number| rw.converted(number).into());
    }
    let count = rw.converted(count);
    transfer(rw, ends, count, element);
    rw.replace(op, llvm::StackRestoreOp::build(mark))
}

/// Reads `count` elements from the first of `ends`, and then writes them to the second.
fn transfer(b: &mut Builder<'_>, ends: [End; 2], count: Value, element: Type) {
    let element_size = size_of(b, element);
    let bytes = product(b, count, element_size);
    let [element_size, bytes] = [element_size, bytes].map(|number| word(b, number));
    let buffer = call_function(b, "malloc", &[bytes], pointer(0));
    for (end, is_source) in ends.into_iter().zip([true, false]) {
        let [first, pitch, chunk] = [end.first, end.chunks[0], end.chunks[1]].map(|number| word(b, number));
        let is_source = integer(b, Type::I1, is_source.into());
        let arguments = [end.origin, end.shape, end.rank, first, pitch, chunk, count, element_size, buffer, is_source];
        MOVE.call(b, &arguments, None);
    }
    call_procedure(b, "free", &[buffer]);
}
