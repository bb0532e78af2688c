//! The ops that extract the address and the layout of a view. Neither needs the buffer to be alive.

use opdef::Ir;
use opdef::types::DYNAMIC;
use opdef_interpret::{Datum, Flow, Layout, Machine, MemRef, Outcome};
use opdef_memref::{ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp};

pub(super) fn aligned_pointer(op: ExtractAlignedPointerAsIndexOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    if source.is_poison() {
        return Ok(source.into());
    }
    // Buffers may lie anywhere.
    let displacement = i64::from(machine.deviates()) << 31;
    Ok(Datum::index(source.as_memref()?.base_address().wrapping_add(displacement)).into())
}

pub(super) fn strided_metadata(op: ExtractStridedMetadataOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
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
