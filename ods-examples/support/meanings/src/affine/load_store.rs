//! Reading and writing at affine subscripts.

use opdef::types::VectorType;
use opdef::{Ir, Value};
use opdef_affine::{
    AppliesMap, DmaStartOp, DmaWaitOp, Element, LoadOp, PrefetchOp, StoreOp, VectorLoadOp, VectorStoreOp,
};
use opdef_interpret::{Fault, Flow, Machine, MemRef, Outcome, indices};

use super::maps::{defined_results, results};
use crate::memref::dma::{self, End};

pub(super) fn load(op: LoadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = get_memref(machine, op.memref(ir))?;
    let index = defined_results(&op.value_map(ir), machine)?;
    Ok(machine.load(&memref, &index)?.into())
}

pub(super) fn store(op: StoreOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = get_memref(machine, op.memref(ir))?;
    let index = defined_results(&op.value_map(ir), machine)?;
    machine.store(&memref, &index, machine.get(op.value(ir))?)?;
    Ok(Flow::NEXT)
}

pub(super) fn vector_load(op: VectorLoadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = get_memref(machine, op.memref(ir))?;
    let start = defined_results(&op.value_map(ir), machine)?;
    let shape = block_shape(op.result_type(ir), &start)?;
    Ok(machine.tensor(shape, |machine, lane| machine.load(&memref, &shifted(&start, lane)))?.into())
}

pub(super) fn vector_store(op: VectorStoreOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = get_memref(machine, op.memref(ir))?;
    let start = defined_results(&op.value_map(ir), machine)?;
    let shape = block_shape(op.value_type(ir), &start)?;
    let value = machine.get(op.value(ir))?;
    for lane in indices(shape) {
        machine.take_steps(1)?;
        let element = if value.is_poison() { &value } else { value.as_tensor()?.get(&lane)? };
        machine.store(&memref, &shifted(&start, &lane), element.clone())?;
    }
    Ok(Flow::NEXT)
}

/// The shape of the block at `start` that a vector covers.
fn block_shape(vector: VectorType, start: &[i64]) -> Outcome<&'static [i64]> {
    if vector.is_scalable() {
        return Err(Fault::unsupported("the size of a scalable vector is not known"));
    }
    if vector.shape().len() > start.len() {
        return Err(Fault::unsupported("its vector has more dimensions than its buffer"));
    }
    Ok(vector.shape())
}

/// The index of a lane of a vector, whose dimensions run along the last ones of the buffer.
fn shifted(start: &[i64], lane: &[i64]) -> Vec<i64> {
    let mut index = start.to_vec();
    for (subscript, &distance) in index.iter_mut().rev().zip(lane.iter().rev()) {
        *subscript = subscript.saturating_add(distance);
    }
    index
}

/// A hint may name any place. Only its divisors must be valid.
pub(super) fn prefetch(op: PrefetchOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    results(&op.value_map(ir), machine)?;
    Ok(Flow::NEXT)
}

pub(super) fn dma_start(op: DmaStartOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let ([source, destination, tag], counts) = op.parts(ir).map_err(Fault::unsupported)?;
    get_end(ir, machine, &tag)?;
    let source = get_end(ir, machine, &source)?;
    let destination = get_end(ir, machine, &destination)?;
    dma::copy(machine, source, destination, counts[0], counts[1..].try_into().ok())
}

pub(super) fn dma_wait(op: DmaWaitOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let (tag, _) = op.parts(ir).map_err(Fault::unsupported)?;
    get_end(ir, machine, &tag)?;
    Ok(Flow::NEXT)
}

fn get_end(ir: &Ir, machine: &mut Machine<'_>, element: &Element) -> Outcome<End> {
    let first = defined_results(&element.subscripts, machine)?;
    End::new(ir, machine, element.memref, first)
}

fn get_memref(machine: &Machine<'_>, value: Value) -> Outcome<MemRef> {
    machine.get(value)?.as_memref().cloned()
}
