//! The ops that make one descriptor of another.

use opdef::prelude::*;
use opdef::types::{MemRefType, UnrankedMemRefType};
use opdef_llvm as llvm;
use opdef_memref::{
    AssumeAlignmentOp, CastOp, DistinctObjectsOp, MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp, TransposeOp, ViewOp,
};

use super::descriptor::{Fields, Layout, OFFSET, SIZES};
use super::{Base, Descriptor, Unranked, base, converted};
use crate::build::{Sign, advance, in_space, load, resize, word};
use crate::symbols::Helper;
use crate::types::{add_typed, address_space};

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_cast);
    add_typed(patterns, lower_memory_space_cast);
    add_typed(patterns, lower_reinterpret_cast);
    add_typed(patterns, lower_reshape);
    add_typed(patterns, lower_transpose);
    add_typed(patterns, lower_view);
    add_typed(patterns, lower_assume_alignment);
    add_typed(patterns, |op: DistinctObjectsOp, rw| {
        let buffers = rw.converted_operands(op);
        rw.replace(op, buffers)
    });
}

fn lower_cast(op: CastOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rw);
    let ty = op.dest(rw).ty(rw);
    let result = match [source.ty(rw), ty].map(Type::is::<UnrankedMemRefType>) {
        [false, true] => Unranked::of(rw, source).pack(rw),
        [true, false] => {
            let descriptor = Unranked::of(rw, source).field(rw, 0);
            let ty = rw.convert_type(ty);
            load(rw, descriptor, ty)
        }
        _ => rw.converted(source),
    };
    rw.replace(op, result)
}

fn lower_memory_space_cast(op: MemorySpaceCastOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rw);
    let from = address_space(source.ty(rw))?;
    let to = address_space(op.dest(rw).ty(rw))?;
    if let Some(descriptor) = Descriptor::of(rw, source) {
        let Fields { allocated, aligned, layout } = descriptor.unpack(rw);
        let [allocated, aligned] = [allocated, aligned].map(|pointer| in_space(rw, pointer, to));
        return Fields { allocated, aligned, layout }.replace(rw, *op);
    }
    let copy = Unranked::of(rw, source).copy_to_stack(rw);
    for which in [Base::Allocated, Base::Aligned] {
        let pointer = copy.base(rw, which, from);
        let store = llvm::StoreOp::build(in_space(rw, pointer, to), copy.field(rw, which as i64));
        rw.create(store);
    }
    let packed = copy.pack(rw);
    rw.replace(op, packed)
}

/// Replaces `op` with a view of the allocation of `source`.
fn replace_with_view(rw: &mut Rewriter<'_>, op: Op, source: Value, layout: Layout) -> Option<()> {
    let allocated = base(rw, source, Base::Allocated)?;
    let aligned = base(rw, source, Base::Aligned)?;
    Fields { allocated, aligned, layout }.replace(rw, op)
}

fn lower_reinterpret_cast(op: ReinterpretCastOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let [offsets, sizes, strides] = [op.mixed_offsets(rw), op.mixed_sizes(rw), op.mixed_strides(rw)].map(|mut list| {
        for entry in &mut list {
            if let Mixed::Dynamic(value) = entry {
                *value = rw.converted(*value);
            }
        }
        list
    });
    replace_with_view(rw, *op, op.source(rw), Layout { offset: offsets[0], sizes, strides })
}

fn lower_reshape(op: ReshapeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let shape = Descriptor::of(rw, op.shape(rw))?;
    let Some(ty) = op.result(rw).ty(rw).cast::<MemRefType>() else { return reshape_to_any_rank(op, &shape, rw) };
    let mut sizes = Vec::new();
    for dim in 0..ty.rank() as i64 {
        let dim = word(rw, dim);
        let address = shape.address(rw, &[dim]);
        let size = load(rw, address, shape.element());
        sizes.push(resize(rw, size, Type::I64, Sign::Unsigned).into());
    }
    let layout = Layout::contiguous(rw, sizes);
    replace_with_view(rw, *op, op.source(rw), layout)
}

fn reshape_to_any_rank(op: ReshapeOp, shape: &Descriptor, rw: &mut Rewriter<'_>) -> Option<()> {
    let rank = shape.size(rw, 0);
    let result = Unranked::allocate(rw, rank);
    let source = op.source(rw);
    for which in [Base::Allocated, Base::Aligned] {
        let store = llvm::StoreOp::build(base(rw, source, which)?, result.field(rw, which as i64));
        rw.create(store);
    }
    let store = llvm::StoreOp::build(word(rw, 0), result.field(rw, OFFSET));
    rw.create(store);

    let width = shape.element().int_width()?;
    let helper = Helper { name: "opdef.reshape.iWIDTH", source: include_str!("../helpers/reshape.mlir"), width };
    let arguments = [shape.start(rw), word(rw, rank), result.field(rw, SIZES)];
    helper.call(rw, &arguments, None);
    let packed = result.pack(rw);
    rw.replace(op, packed)
}

fn lower_transpose(op: TransposeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let order: Vec<u32> = op.permutation(rw).results().iter().map(|result| result.as_dim()).collect::<Option<_>>()?;
    let mut fields = Descriptor::of(rw, op.source(rw))?.unpack(rw);
    for list in [&mut fields.layout.sizes, &mut fields.layout.strides] {
        *list = order.iter().map(|&dim| list[dim as usize]).collect();
    }
    fields.replace(rw, *op)
}

fn lower_view(op: ViewOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let bytes = Descriptor::of(rw, op.source(rw))?;
    let allocated = bytes.base(rw, Base::Allocated);
    let start = bytes.start(rw);
    let shift = rw.converted(op.byte_shift(rw));
    let aligned = advance(rw, start, Type::I8, shift);
    let sizes = converted(rw, op, ViewOp::sizes);
    let sizes = Mixed::join(op.result_type(rw).shape(), &sizes).collect();
    Fields { allocated, aligned, layout: Layout::contiguous(rw, sizes) }.replace(rw, *op)
}

/// A false assumption only makes the result poison, so LLVM, for which it is undefined behaviour, is not told.
fn lower_assume_alignment(op: AssumeAlignmentOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let memref = rw.converted(op.memref(rw));
    rw.replace(op, memref)
}
