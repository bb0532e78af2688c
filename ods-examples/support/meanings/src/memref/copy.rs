//! `memref.copy`

use opdef::Ir;
use opdef_interpret::{Fault, Flow, Machine, Outcome, indices};
use opdef_memref::CopyOp;

/// Reads all elements before it writes any, so the two views may overlap.
pub(super) fn copy(op: CopyOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    let source = source.as_memref()?;
    let target = machine.get(op.target(ir))?;
    let target = target.as_memref()?;
    let shape = &source.layout.sizes;
    if *shape != target.layout.sizes {
        return Err(Fault::undefined(format_args!("the shapes {shape:?} and {:?} differ", target.layout.sizes)));
    }
    let contents = machine.tensor(shape, |machine, index| machine.load(source, index))?;
    for (index, element) in indices(shape).zip(contents.elements()) {
        machine.store(target, &index, element.clone())?;
    }
    Ok(Flow::NEXT)
}
