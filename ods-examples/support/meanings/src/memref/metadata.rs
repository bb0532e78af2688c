//! The ops that ask a view for its rank, sizes, layout and address. None of them needs the buffer to be alive.

use opdef::Ir;
use opdef::types::DYNAMIC;
use opdef_interpret::{Datum, Fault, Flow, Layout, Machine, Meanings, MemRef, Outcome};
use opdef_memref::{DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, RankOp};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(rank).add(dim).add(aligned_pointer).add(strided_metadata);
}

fn rank(op: RankOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    match machine.get(op.memref(ir))? {
        Datum::Poison => Ok(Datum::Poison.into()),
        source => Ok(Datum::index(source.as_memref()?.layout.sizes.len() as i64).into()),
    }
}

fn dim(op: DimOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    let index = machine.get(op.index(ir))?.as_i64()?;
    let position = usize::try_from(index).unwrap_or(usize::MAX);
    if source.is_poison() && op.source_type(ir).shaped().rank().is_some_and(|rank| position < rank) {
        return Ok(source.into());
    }
    match source.as_memref()?.layout.sizes.get(position) {
        Some(&size) => Ok(Datum::index(size).into()),
        None => Err(Fault::undefined(format_args!("there is no dimension {index}"))),
    }
}

fn aligned_pointer(op: ExtractAlignedPointerAsIndexOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    if source.is_poison() {
        return Ok(source.into());
    }
    // Buffers may lie anywhere.
    let displacement = i64::from(machine.deviates()) << 31;
    Ok(Datum::index(source.as_memref()?.base_address().wrapping_add(displacement)).into())
}

fn strided_metadata(op: ExtractStridedMetadataOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    if source.is_poison() {
        return Ok(Flow::Results(vec![Datum::Poison; op.results(ir).len()]));
    }
    let source = source.as_memref()?;
    let layout = &source.layout;
    let (typed_strides, typed_offset) = op.source_type(ir).strides_and_offset().unwrap_or_default();
    // A stride or offset that places no element is unspecified, unless the type gives it.
    let mut report = |result: opdef::Value, actual: i64, typed: i64, places_elements: bool| {
        let is_open = typed == DYNAMIC && !places_elements && !result.is_unused(ir);
        Datum::index(actual.wrapping_add((is_open && machine.deviates()).into()))
    };

    let base = MemRef { layout: Layout::contiguous(&[]), ..*source };
    let mut results = vec![base.into(), report(op.offset(ir), layout.offset, typed_offset, !layout.is_empty())];
    results.extend(layout.sizes.iter().copied().map(Datum::index));
    for (dim, (&result, typed)) in op.strides(ir).iter().zip(typed_strides).enumerate() {
        results.push(report(result, layout.strides[dim], typed, layout.sizes[dim] > 1 && !layout.is_empty()));
    }
    Ok(Flow::Results(results))
}
