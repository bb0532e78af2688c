//! `memref.atomic_rmw` and `memref.generic_atomic_rmw`

use opdef::{Ir, Value};
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};
use opdef_memref::{AtomicRmwOp, GenericAtomicRmwOp};

use crate::combine::combine;

pub(super) fn atomic_rmw(op: AtomicRmwOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let value = machine.get(op.value(ir))?;
    update(machine, op.memref(ir), op.indices(ir), |machine, old| combine(op.kind(ir), old, &value, machine))
}

pub(super) fn generic_atomic_rmw(op: GenericAtomicRmwOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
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
