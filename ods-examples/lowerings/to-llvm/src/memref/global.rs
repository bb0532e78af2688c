//! Named buffers.

use opdef::prelude::*;
use opdef::symbols::Visibility;
use opdef::types::MemRefType;
use opdef_llvm::{self as llvm, Linkage};
use opdef_memref::{GetGlobalOp, GlobalOp};

use super::descriptor::{Fields, Layout};
use crate::build::retyped;
use crate::types::{add_typed, address_space, lowered, nested_array, pointer};

pub(super) fn add(patterns: &mut Patterns) {
    patterns.add(lower_global);
    add_typed(patterns, lower_get_global);
}

/// Whether the elements lie as those of a nested array do.
fn is_array(ty: MemRefType) -> bool {
    ty.strides_and_offset() == MemRefType::new(ty.shape(), ty.element()).strides_and_offset()
}

fn lower_global(op: GlobalOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.ty(rw).cast::<MemRefType>().filter(|&ty| is_array(ty))?;
    let space = address_space(ty.into())?;
    let element = lowered(ty.element(), rw.type_converter()?)?;
    let array = nested_array(ty.shape(), element);
    let initial = op.initial_value(rw);
    let is_uninitialized = initial == Some(Attribute::unit());
    let value = match initial.filter(|_| !is_uninitialized) {
        Some(value) if ty.rank() == 0 => Some(retyped(value.cast::<ElementsAttr>()?.to_dense()?.get(0)?, element)?),
        Some(value) => Some(retyped(value, element)?),
        None => None,
    };

    let is_local = initial.is_some() && op.visibility(rw) != Visibility::Public;
    let linkage = if is_local { Linkage::Private } else { Linkage::External };
    // Accesses count on the alignment of the type, even if the op asks for less.
    let natural = llvm::layout::Layout::of(element).map_or(1, |layout| layout.align.cast_signed());
    let alignment = op.alignment(rw).map(|asked| Attribute::integer(Type::I64, asked.max(natural)));
    let global = llvm::GlobalOp::build(array, op.sym_name(rw), linkage)
        .is_constant(op.constant(rw))
        .value_attr(value)
        .alignment_attr(alignment)
        .addr_space(space.cast_signed());
    let global = rw.create(global);
    if is_uninitialized {
        let initializer = global.initializer(rw);
        let (_, mut b) = rw.fill(initializer, []);
        let contents = b.create_value(llvm::UndefOp::build().returning(array));
        b.create(llvm::ReturnOp::build().arg(contents));
    }
    rw.erase(op)
}

fn lower_get_global(op: GetGlobalOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let ty = Some(op.result_type(rw)).filter(|&ty| is_array(ty))?;
    let space = address_space(ty.into())?;
    let buffer = rw.create_value(llvm::AddressOfOp::build(op.global(rw)).returning(pointer(space)));
    let layout = Layout::contiguous(rw, ty.shape().iter().copied().map(Mixed::Static).collect());
    Fields { allocated: buffer, aligned: buffer, layout }.replace(rw, *op)
}
