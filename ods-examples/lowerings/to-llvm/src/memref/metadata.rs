//! The ops that ask about a memref, and do not touch its elements.

use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_llvm::{self as llvm, ICmpPredicate};
use opdef_memref::{DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, RankOp};

use super::descriptor::{Fields, Layout, SIZES};
use super::{Base, Descriptor, Unranked, base};
use crate::build::{load, poison, sum, word};
use crate::types::add_typed;

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_rank);
    add_typed(patterns, lower_dim);
    add_typed(patterns, lower_aligned_pointer);
    add_typed(patterns, lower_strided_metadata);
}

fn rank(rw: &mut Rewriter<'_>, memref: Value) -> Value {
    let rank = match memref.ty(rw).cast::<MemRefType>() {
        Some(ty) => Mixed::Static(ty.rank() as i64),
        None => Unranked::of(rw, memref).rank,
    };
    word(rw, rank)
}

fn lower_rank(op: RankOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let rank = rank(rw, op.memref(rw));
    rw.replace(op, rank)
}

fn lower_dim(op: DimOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rw);
    let index = rw.converted(op.index(rw));
    let size = match Descriptor::of(rw, source) {
        Some(descriptor) => {
            let known = op.index(rw).constant_i64(rw).or(index.constant_i64(rw));
            let rank = source.ty(rw).cast::<MemRefType>()?.rank();
            ranked_size(rw, &descriptor, rank, index, known)
        }
        None => {
            let position = sum(rw, index, SIZES);
            let field = Unranked::of(rw, source).field(rw, position);
            load(rw, field, Type::I64)
        }
    };
    rw.replace(op, size)
}

/// The size of the dimension `index`, which may be `known`.
fn ranked_size(b: &mut Builder<'_>, descriptor: &Descriptor, rank: usize, index: Value, known: Option<i64>) -> Value {
    if let Some(dim) = known.and_then(|dim| usize::try_from(dim).ok()).filter(|&dim| dim < rank) {
        let size = descriptor.size(b, dim);
        return word(b, size);
    }
    let mut chosen = poison(b, Type::I64);
    for (size, dim) in descriptor.sizes(b).into_iter().zip(0..) {
        let is_wanted = llvm::ICmpOp::build(ICmpPredicate::Eq, index, word(b, dim));
        let choice = llvm::SelectOp::build(is_wanted, word(b, size), chosen);
        chosen = b.create_value(choice);
    }
    chosen
}

fn lower_aligned_pointer(op: ExtractAlignedPointerAsIndexOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let aligned = base(rw, op.source(rw), Base::Aligned)?;
    rw.replace(op, llvm::PtrToIntOp::build(aligned))
}

fn lower_strided_metadata(op: ExtractStridedMetadataOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let Fields { allocated, aligned, layout } = Descriptor::of(rw, op.source(rw))?.unpack(rw);
    let buffer = Fields { allocated, aligned, layout: Layout::contiguous(rw, Vec::new()) };
    let mut results = vec![buffer.pack(rw)];
    for number in [layout.offset].into_iter().chain(layout.sizes).chain(layout.strides) {
        results.push(word(rw, number));
    }
    rw.replace(op, results)
}
