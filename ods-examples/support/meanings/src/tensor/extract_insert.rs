//! `tensor.extract` and `tensor.insert`

use opdef::Ir;
use opdef_interpret::{Datum, Flow, Machine, Outcome};
use opdef_tensor::{ExtractOp, InsertOp};

pub(super) fn extract(op: ExtractOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let index = machine.get_i64s(op.indices(ir))?;
    let Datum::Tensor(tensor) = machine.get(op.tensor(ir))? else { return Ok(Datum::Poison.into()) };
    Ok(tensor.get(&index)?.clone().into())
}

pub(super) fn insert(op: InsertOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let index = machine.get_i64s(op.indices(ir))?;
    let Datum::Tensor(mut tensor) = machine.get(op.dest(ir))? else { return Ok(Datum::Poison.into()) };
    // The destination keeps its value, so all of it is copied.
    machine.take_steps(tensor.elements().len() as u64)?;
    tensor.set(&index, machine.get(op.scalar(ir))?)?;
    Ok(tensor.into())
}
