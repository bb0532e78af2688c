//! The ops that show the same elements in another shape.

use opdef::Ir;
use opdef::interfaces::Mixed;
use opdef_interpret::{Datum, Fault, Flow, Layout, Machine, Meanings, MemRef, Outcome};
use opdef_memref::{CollapseShapeOp, ExpandShapeOp, ReshapeOp};

use super::{derive_layout, element_count, numbers};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(expand_shape).add(collapse_shape).add(reshape);
}

fn expand_shape(op: ExpandShapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let sizes = numbers(machine, Mixed::join(op.static_output_shape(ir), op.output_shape(ir)))?;
    derive_layout(ir, machine, op.src(ir), op.result(ir), |source| {
        let sizes = sizes?;
        let mut strides = Vec::new();
        for (dim, group) in op.reassociation(ir).into_iter().enumerate() {
            let parts = &sizes[strides.len()..][..group.len()];
            if element_count(parts)? != source.sizes[dim] {
                return None;
            }
            let steps = Layout::contiguous(parts).strides;
            strides.extend(steps.into_iter().map(|step| step.wrapping_mul(source.strides[dim])));
        }
        // A source of rank 0 has no groups.
        strides.resize(sizes.len(), 1);
        Some(Layout { offset: source.offset, sizes, strides })
    })
}

fn collapse_shape(op: CollapseShapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    derive_layout(ir, machine, op.src(ir), op.result(ir), |source| {
        let mut merged = Layout { offset: source.offset, sizes: Vec::new(), strides: Vec::new() };
        let mut dims = 0..0;
        for group in op.reassociation(ir) {
            dims = dims.end..dims.end + group.len();
            let sizes = &source.sizes[dims.clone()];
            let strides = &source.strides[dims.clone()];
            let stride = strides[sizes.iter().rposition(|&size| size != 1).unwrap_or(0)];
            if !source.is_empty() && !is_evenly_spaced(sizes, strides, stride) {
                return None;
            }
            merged.sizes.push(element_count(sizes)?);
            merged.strides.push(stride);
        }
        Some(merged)
    })
}

/// Whether each element, in row-major order, lies `distance` after the one before it.
fn is_evenly_spaced(sizes: &[i64], strides: &[i64], distance: i64) -> bool {
    let steps = Layout::contiguous(sizes).strides;
    (0..sizes.len()).all(|dim| sizes[dim] == 1 || strides[dim] == steps[dim].wrapping_mul(distance))
}

fn reshape(op: ReshapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let shape = machine.get(op.shape(ir))?;
    let shape = shape.as_memref()?;
    let sizes = machine.tensor(&shape.layout.sizes, |machine, index| machine.load(shape, index))?;
    let sizes: Vec<i64> = sizes.elements().iter().map(Datum::as_i64).collect::<Outcome<_>>()?;

    let source = machine.get(op.source(ir))?;
    let source = source.as_memref()?;
    let old = &source.layout;
    if !old.is_empty() && (old.offset != 0 || !is_evenly_spaced(&old.sizes, &old.strides, 1)) {
        return Err(Fault::undefined("its source does not have the identity layout"));
    }
    if element_count(&sizes).is_none_or(|count| Some(count) != element_count(&old.sizes)) {
        return Err(Fault::undefined(format_args!("the shape {:?} cannot become {sizes:?}", old.sizes)));
    }
    Ok(MemRef { layout: Layout::contiguous(&sizes), ..*source }.into())
}
