//! `memref.load` and `memref.store`

use opdef::Ir;
use opdef_interpret::{Flow, Machine, Outcome};
use opdef_memref::{LoadOp, StoreOp};

pub(super) fn load(op: LoadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = machine.get(op.memref(ir))?;
    let index = machine.get_i64s(op.indices(ir))?;
    machine.load(memref.as_memref()?, &index).map(Flow::from)
}

pub(super) fn store(op: StoreOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let memref = machine.get(op.memref(ir))?;
    let index = machine.get_i64s(op.indices(ir))?;
    machine.store(memref.as_memref()?, &index, machine.get(op.value(ir))?)?;
    Ok(Flow::NEXT)
}
