//! The ops that give a buffer another type, or show part of it.

use opdef::Ir;
use opdef::interfaces::{Mixed, OffsetSizeAndStride};
use opdef_interpret::{Flow, Layout, Machine, Meanings, MemRef, Outcome};
use opdef_memref::{
    AssumeAlignmentOp, CastOp, DistinctObjectsOp, MemorySpaceCastOp, ReinterpretCastOp, SubViewOp, TransposeOp, ViewOp,
};

use super::{derive_layout, derive_view, numbers};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(cast).add(memory_space_cast).add(assume_alignment).add(distinct_objects);
    meanings.add(reinterpret_cast).add(subview).add(transpose).add(view);
}

fn cast(op: CastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    derive_view(ir, machine, op.source(ir), op.dest(ir), |source| Some(source.clone()))
}

fn memory_space_cast(op: MemorySpaceCastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.get(op.source(ir)).map(Flow::from)
}

fn assume_alignment(op: AssumeAlignmentOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    derive_view(ir, machine, op.memref(ir), op.result(ir), |source| {
        (source.base_address() % i64::from(op.alignment(ir)) == 0).then(|| source.clone())
    })
}

fn distinct_objects(op: DistinctObjectsOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.get_all(op.buffers(ir)).map(Flow::Results)
}

fn reinterpret_cast(op: ReinterpretCastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let offsets = numbers(machine, op.mixed_offsets(ir))?;
    let sizes = numbers(machine, op.mixed_sizes(ir))?;
    let strides = numbers(machine, op.mixed_strides(ir))?;
    derive_layout(ir, machine, op.source(ir), op.result(ir), |_| {
        Some(Layout { offset: *offsets?.first()?, sizes: sizes?, strides: strides? })
    })
}

fn subview(op: SubViewOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let starts = numbers(machine, op.mixed_offsets(ir))?;
    let sizes = numbers(machine, op.mixed_sizes(ir))?;
    let steps = numbers(machine, op.mixed_strides(ir))?;
    derive_layout(ir, machine, op.source(ir), op.result(ir), |whole| {
        let full = slice(whole, &starts?, &sizes?, &steps?)?;
        Some(drop_unit_dims(&full, op.static_sizes(ir), op.result_type(ir).shape()))
    })
}

/// The part of `whole` that has `sizes` indices from `starts` on, `steps` apart, if each of them is within bounds.
fn slice(whole: &Layout, starts: &[i64], sizes: &[i64], steps: &[i64]) -> Option<Layout> {
    let mut part = Layout { sizes: sizes.to_vec(), ..whole.clone() };
    for (dim, stride) in part.strides.iter_mut().enumerate() {
        let bounds = 0..i128::from(whole.sizes[dim]);
        let first = i128::from(starts[dim]);
        let last = first + (i128::from(sizes[dim]) - 1) * i128::from(steps[dim]);
        if sizes[dim] != 0 && !(bounds.contains(&first) && bounds.contains(&last)) {
            return None;
        }
        part.offset = part.offset.wrapping_add(starts[dim].wrapping_mul(*stride));
        *stride = stride.wrapping_mul(steps[dim]);
    }
    Some(part)
}

/// `full`, whose static shape is `shape`, without the dimensions that `reduced` lacks.
///
/// Which of several dimensions of size 1 stays makes no difference to where the elements lie.
fn drop_unit_dims(full: &Layout, shape: &[i64], reduced: &[i64]) -> Layout {
    let mut wanted = reduced.iter().peekable();
    let kept = (0..shape.len()).filter(|&dim| wanted.next_if_eq(&&shape[dim]).is_some());
    select_dims(full, kept)
}

fn select_dims(layout: &Layout, dims: impl Iterator<Item = usize>) -> Layout {
    let (sizes, strides) = dims.map(|dim| (layout.sizes[dim], layout.strides[dim])).unzip();
    Layout { offset: layout.offset, sizes, strides }
}

fn transpose(op: TransposeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let order = op.permutation(ir).results().iter().filter_map(|result| Some(result.as_dim()? as usize));
    derive_layout(ir, machine, op.source(ir), op.result(ir), |source| Some(select_dims(source, order)))
}

fn view(op: ViewOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let ty = op.result_type(ir);
    let shift = numbers(machine, [op.byte_shift(ir).into()])?;
    let sizes = numbers(machine, Mixed::join(ty.shape(), op.sizes(ir)))?;
    derive_view(ir, machine, op.source(ir), op.result(ir), |bytes| {
        let byte_shift = bytes.byte_shift.checked_add(shift?[0])?;
        Some(MemRef { buffer: bytes.buffer, element: ty.element(), byte_shift, layout: Layout::contiguous(&sizes?) })
    })
}
