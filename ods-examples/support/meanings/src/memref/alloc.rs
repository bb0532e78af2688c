//! The ops that begin and end the life of a buffer.

use opdef::affine::{AffineExpr, AffineMap};
use opdef::attributes::{FlatSymbolRefAttr, StridedLayoutAttr};
use opdef::interfaces::Mixed;
use opdef::types::{DYNAMIC, MemRefType};
use opdef::{Attribute, Ir, Value};
use opdef_interpret::{Datum, Fault, Flow, Layout, Machine, Meanings, MemRef, Outcome, Storage, Tensor};
use opdef_memref::{
    AllocOp, AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, DeallocOp, GetGlobalOp, GlobalOp, ReallocOp,
};

use super::numbers;

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(alloc).add(alloca).add(realloc).add(dealloc).add(get_global);
    meanings.add(alloca_scope).add(crate::exit::<AllocaScopeReturnOp>);
}

fn alloc(op: AllocOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    allocate(machine, Storage::Heap, op.memref_type(ir), op.dynamic_sizes(ir), op.symbol_operands(ir)).map(Flow::from)
}

fn alloca(op: AllocaOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    allocate(machine, Storage::Stack, op.memref_type(ir), op.dynamic_sizes(ir), op.symbol_operands(ir)).map(Flow::from)
}

fn allocate(
    machine: &mut Machine<'_>,
    storage: Storage,
    ty: MemRefType,
    dynamic_sizes: &[Value],
    symbols: &[Value],
) -> Outcome<MemRef> {
    let sizes = numbers(machine, Mixed::join(ty.shape(), dynamic_sizes))?;
    let sizes = sizes.ok_or_else(|| Fault::undefined("a size is poison"))?;
    let layout = layout_of(ty, sizes, &machine.get_i64s(symbols)?);
    let layout = layout.ok_or_else(|| Fault::unsupported("its layout is not strided"))?;
    machine.allocate(storage, ty.element(), layout)
}

fn layout_of(ty: MemRefType, sizes: Vec<i64>, symbols: &[i64]) -> Option<Layout> {
    let Some(layout) = ty.layout() else { return Some(Layout::contiguous(&sizes)) };
    if let Some(strided) = layout.cast::<StridedLayoutAttr>() {
        // The symbols stand for the dynamic entries, of which the offset comes first.
        let mut symbols = symbols.iter().copied();
        let mut resolve = |entry| if entry == DYNAMIC { symbols.next() } else { Some(entry) };
        let offset = resolve(strided.offset())?;
        let strides = strided.strides().iter().copied().map(resolve).collect::<Option<_>>()?;
        return Some(Layout { offset, sizes, strides });
    }

    // A strided map is linear, so one step along a dimension gives its stride.
    ty.strides_and_offset()?;
    let address = *layout.cast::<AffineMap>()?.results().first()?;
    let after_step = |step: Option<u32>| {
        address.evaluate(&|input: AffineExpr| match input.as_symbol() {
            Some(symbol) => symbols.get(symbol as usize).copied(),
            None => Some((input.as_dim() == step).into()),
        })
    };
    let offset = after_step(None)?;
    let stride_of = |dim| Some(after_step(Some(dim))?.wrapping_sub(offset));
    let strides = (0..sizes.len() as u32).map(stride_of).collect::<Option<_>>()?;
    Some(Layout { offset, sizes, strides })
}

fn realloc(op: ReallocOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let old = machine.get(op.source(ir))?;
    let old = old.as_memref()?;
    let new = allocate(machine, Storage::Heap, op.result_type(ir), op.dynamic_result_size(ir).as_slice(), &[])?;
    for index in 0..old.layout.sizes[0].min(new.layout.sizes[0]) {
        machine.store(&new, &[index], machine.load(old, &[index])?)?;
    }
    machine.free(old)?;
    Ok(new.into())
}

fn dealloc(op: DeallocOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.free(machine.get(op.memref(ir))?.as_memref()?)?;
    Ok(Flow::NEXT)
}

fn alloca_scope(op: AllocaScopeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.allocation_scope(|machine| machine.run_region(op.body(ir), Vec::new())).map(Flow::Results)
}

fn get_global(op: GetGlobalOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let ty = op.result_type(ir);
    let symbol = machine.resolve(*op, FlatSymbolRefAttr::new(op.global(ir)))?;
    let global = symbol.cast::<GlobalOp>(ir).ok_or_else(|| Fault::unsupported("its symbol is not a global"))?;
    let memref = machine.global(symbol, ty.element(), |machine| {
        let storage = if global.constant(ir) { Storage::Constant } else { Storage::Static };
        Ok((storage, initial_contents(global, ty, ir, machine)?))
    })?;
    if !memref.has_type(ty.into()) {
        return Err(Fault::unsupported("the layout of its global is not contiguous"));
    }
    Ok(memref.into())
}

fn initial_contents(global: GlobalOp, ty: MemRefType, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Tensor> {
    match global.initial_value(ir) {
        None => Err(Fault::unsupported("its global is defined elsewhere")),
        Some(value) if value == Attribute::unit() => machine.tensor(ty.shape(), |_, _| Ok(Datum::Poison)),
        Some(value) => machine.constant(value)?.as_tensor().cloned(),
    }
}
