//! The ops that begin and end the life of a buffer.

use opdef::affine::{AffineExpr, AffineExprKind, AffineMap, AffineOp};
use opdef::prelude::*;
use opdef::stack;
use opdef::types::{DYNAMIC, MemRefType, UnrankedMemRefType};
use opdef_llvm as llvm;
use opdef_memref::{AllocOp, AllocaOp, AllocaScopeOp, DeallocOp, ReallocOp};

use super::descriptor::{Fields, Layout, element_count};
use super::{Base, Descriptor, base, converted, element_type};
use crate::build::{advance, copy_bytes, in_space, product, size_of, sum, word};
use crate::symbols::{call_function, call_procedure};
use crate::types::{add_typed, address_space, pointer};

/// What every address that `malloc` returns is a multiple of, unless the block is smaller.
const MALLOC_ALIGNMENT: i64 = 16;

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_alloc);
    add_typed(patterns, lower_alloca);
    add_typed(patterns, lower_realloc);
    add_typed(patterns, lower_dealloc);
    patterns.add(lower_alloca_scope);
}

fn lower_alloc(op: AllocOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let sizes = converted(rw, op, AllocOp::dynamic_sizes);
    let symbols = converted(rw, op, AllocOp::symbol_operands);
    allocate_on_heap(rw, op.memref(rw), &sizes, &symbols, op.alignment(rw))?.replace(rw, *op)
}

fn lower_alloca(op: AllocaOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.memref_type(rw);
    let space = address_space(ty.into())?;
    let sizes = converted(rw, op, AllocaOp::dynamic_sizes);
    let symbols = converted(rw, op, AllocaOp::symbol_operands);
    let (layout, count) = lay_out(rw, ty, &sizes, &symbols)?;
    let element = element_type(rw, op.memref(rw));
    // Accesses count on the alignment of the type, even if the op asks for less.
    let alignment = op.alignment(rw).map(|asked| asked.max(natural_alignment(element)));
    let alloca = llvm::AllocaOp::build(word(rw, count), element);
    let alloca = alloca.alignment_attr(alignment.map(|bytes| Attribute::integer(Type::I64, bytes)));
    let buffer = rw.create_value(alloca.returning(pointer(space)));
    Fields { allocated: buffer, aligned: buffer, layout }.replace(rw, *op)
}

fn lower_realloc(op: ReallocOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let old = Descriptor::of(rw, op.source(rw))?;
    let size = op.dynamic_result_size(rw).map(|size| rw.converted(size));
    let new = allocate_on_heap(rw, op.result(rw), size.as_slice(), &[], op.alignment(rw))?;

    let [old_size, new_size] = [old.size(rw, 0), new.layout.sizes[0]].map(|size| word(rw, size));
    let kept = rw.create_value(llvm::UMinOp::build(old_size, new_size));
    let element_size = size_of(rw, old.element());
    let bytes = product(rw, kept, element_size);
    let source = old.start(rw);
    copy_bytes(rw, new.aligned, source, bytes);
    let allocated = old.base(rw, Base::Allocated);
    free(rw, allocated);
    new.replace(rw, *op)
}

fn lower_dealloc(op: DeallocOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let allocated = base(rw, op.memref(rw), Base::Allocated)?;
    free(rw, allocated);
    rw.erase(op)
}

fn lower_alloca_scope(op: AllocaScopeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let body = op.body(rw).single_block(rw)?;
    // The descriptor of an unranked result may be on the stack, and has to outlive the scope.
    if !op.result_types(rw).any(Type::is::<UnrankedMemRefType>) {
        let last = body.last_op(rw)?;
        let mark = rw.create_value(llvm::StackSaveOp::build().returning(pointer(0)));
        rw.at(InsertPoint::Before(last)).create(llvm::StackRestoreOp::build(mark));
    }
    rw.replace_with_block(op, body, &[])
}

fn free(b: &mut Builder<'_>, allocated: Value) {
    let address = in_space(b, allocated, 0);
    call_procedure(b, "free", &[address]);
}

fn natural_alignment(element: Type) -> i64 {
    // A scalable vector has no layout, and is aligned like the least vector register.
    llvm::layout::Layout::of(element).map_or(MALLOC_ALIGNMENT, |layout| layout.align.cast_signed())
}

/// Allocates the buffer for `memref`, given the values that its type leaves open.
fn allocate_on_heap(
    rw: &mut Rewriter<'_>,
    memref: Value,
    sizes: &[Value],
    symbols: &[Value],
    alignment: Option<i64>,
) -> Option<Fields> {
    let ty = memref.ty(rw).cast::<MemRefType>()?;
    let space = address_space(ty.into())?;
    let element = element_type(rw, memref);
    let (layout, count) = lay_out(rw, ty, sizes, symbols)?;
    let element_size = size_of(rw, element);
    let bytes = product(rw, count, element_size);

    let natural = natural_alignment(element);
    let alignment = alignment.unwrap_or(1).max(natural);
    let slack = if alignment == natural && natural <= MALLOC_ALIGNMENT { 0 } else { alignment - 1 };
    let size = sum(rw, bytes, slack);
    let size = word(rw, size);
    let block = call_function(rw, "malloc", &[size], pointer(0));
    let allocated = in_space(rw, block, space);
    if slack == 0 {
        return Some(Fields { allocated, aligned: allocated, layout });
    }
    let address = llvm::PtrToIntOp::build(allocated).returning(Type::I64);
    let padding = llvm::AndOp::build(llvm::SubOp::build(word(rw, 0), address), word(rw, slack));
    let padding = rw.create_value(padding);
    Some(Fields { allocated, aligned: advance(rw, allocated, Type::I8, padding), layout })
}

/// The layout of a new buffer of type `ty`, and how many elements it spans.
fn lay_out(b: &mut Builder<'_>, ty: MemRefType, sizes: &[Value], symbols: &[Value]) -> Option<(Layout, Mixed)> {
    let sizes: Vec<Mixed> = Mixed::join(ty.shape(), sizes).collect();
    let Some(spelled) = ty.layout() else {
        let count = element_count(b, &sizes);
        return Some((Layout::contiguous(b, sizes), count));
    };

    let layout = if let Some(strided) = spelled.cast::<StridedLayoutAttr>() {
        // The symbols stand for the dynamic entries, of which the offset comes first.
        let entries = [&[strided.offset()], strided.strides()].concat();
        let mut entries = Mixed::join(&entries, symbols);
        Layout { offset: entries.next()?, sizes, strides: entries.collect() }
    } else {
        // A strided map is linear, so one step along a dimension gives its stride.
        let address = spelled.cast::<AffineMap>()?.results().first()?.simplified();
        let offset = evaluate(b, address, None, symbols)?;
        let origin = product(b, offset, -1);
        let mut strides = Vec::new();
        for (typed, dim) in ty.strides_and_offset()?.0.into_iter().zip(0..) {
            let neighbour = if typed == DYNAMIC { Some(evaluate(b, address, Some(dim), symbols)?) } else { None };
            strides.push(neighbour.map_or(typed.into(), |neighbour| sum(b, neighbour, origin)));
        }
        Layout { offset, sizes, strides }
    };

    let mut span = sum(b, layout.offset, 1);
    for (&size, &stride) in layout.sizes.iter().zip(&layout.strides) {
        let last = sum(b, size, -1);
        let reach = product(b, last, stride);
        let reach = at_least_zero(b, reach);
        span = sum(b, span, reach);
    }
    Some((layout, at_least_zero(b, span)))
}

fn at_least_zero(b: &mut Builder<'_>, number: Mixed) -> Mixed {
    match number {
        Mixed::Static(constant) => constant.max(0).into(),
        Mixed::Dynamic(value) => {
            let zero = word(b, 0);
            b.create_value(llvm::SMaxOp::build(value, zero)).into()
        }
    }
}

/// The value of a sum of products if the dimension `step` is 1 and the others are 0.
fn evaluate(b: &mut Builder<'_>, expr: AffineExpr, step: Option<u32>, symbols: &[Value]) -> Option<Mixed> {
    match expr.kind() {
        AffineExprKind::Constant(constant) => Some(constant.into()),
        AffineExprKind::Dim(dim) => Some(i64::from(step == Some(dim)).into()),
        AffineExprKind::Symbol(symbol) => symbols.get(symbol as usize).copied().map(Mixed::from),
        AffineExprKind::Binary(op, lhs, rhs) => {
            let lhs = stack::grow(|| evaluate(b, lhs, step, symbols))?;
            let rhs = stack::grow(|| evaluate(b, rhs, step, symbols))?;
            match op {
                AffineOp::Add => Some(sum(b, lhs, rhs)),
                AffineOp::Mul => Some(product(b, lhs, rhs)),
                _ => None,
            }
        }
    }
}
