//! The ops that read and write elements.

use opdef::{Ir, Value};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome, indices};
use opdef_memref::{AtomicRmwOp, AtomicYieldOp, CopyOp, GenericAtomicRmwOp, LoadOp, PrefetchOp, StoreOp};

use crate::combine::combine;

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(load).add(store).add(copy).add(|_: PrefetchOp, _, _| Ok(Flow::NEXT));
    meanings.add(atomic_rmw).add(generic_atomic_rmw).add(crate::exit::<AtomicYieldOp>);
}

fn load(op: LoadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = machine.get(op.memref(ir))?;
    let index = machine.get_i64s(op.indices(ir))?;
    machine.load(memref.as_memref()?, &index).map(Flow::from)
}

fn store(op: StoreOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = machine.get(op.memref(ir))?;
    let index = machine.get_i64s(op.indices(ir))?;
    machine.store(memref.as_memref()?, &index, machine.get(op.value(ir))?)?;
    Ok(Flow::NEXT)
}

/// Reads all elements before it writes any, so the two views may overlap.
fn copy(op: CopyOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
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

fn atomic_rmw(op: AtomicRmwOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let value = machine.get(op.value(ir))?;
    update(machine, op.memref(ir), op.indices(ir), |machine, old| combine(op.kind(ir), old, &value, machine))
}

fn generic_atomic_rmw(op: GenericAtomicRmwOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    update(machine, op.memref(ir), op.indices(ir), |machine, old| {
        let mut yielded = machine.run_region(op.atomic_body(ir), vec![old.clone()])?;
        yielded.pop().ok_or_else(|| Fault::unsupported("its body yields nothing"))
    })
}

/// Replaces an element with what `compute` makes of it, and gives the old one.
fn update(
    machine: &mut Machine<'_>,
    memref: Value,
    indices: &[Value],
    compute: impl FnOnce(&mut Machine<'_>, &Datum) -> Outcome<Datum>,
) -> Outcome<Flow> {
    let memref = machine.get(memref)?;
    let memref = memref.as_memref()?;
    let index = machine.get_i64s(indices)?;
    let old = machine.load(memref, &index)?;
    let new = compute(machine, &old)?;
    machine.store(memref, &index, new)?;
    Ok(old.into())
}
