//! The ops on one size or one element.

use opdef::Ir;
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};
use opdef_tensor::{DimOp, ExtractOp, InsertOp, RankOp};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(rank).add(dim).add(extract).add(insert);
}

fn rank(op: RankOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(tensor) = machine.get(op.tensor(ir))? else { return Ok(Datum::Poison.into()) };
    Ok(Datum::index(tensor.shape().len() as i64).into())
}

fn dim(op: DimOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let dim = machine.get(op.index(ir))?.as_i64()?;
    let Datum::Tensor(tensor) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    match usize::try_from(dim).ok().and_then(|dim| tensor.shape().get(dim)) {
        Some(&size) => Ok(Datum::index(size).into()),
        None => Err(Fault::undefined(format_args!("the shape {:?} has no dimension {dim}", tensor.shape()))),
    }
}

fn extract(op: ExtractOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let index = machine.get_i64s(op.indices(ir))?;
    let Datum::Tensor(tensor) = machine.get(op.tensor(ir))? else { return Ok(Datum::Poison.into()) };
    Ok(tensor.get(&index)?.clone().into())
}

fn insert(op: InsertOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let index = machine.get_i64s(op.indices(ir))?;
    let Datum::Tensor(mut tensor) = machine.get(op.dest(ir))? else { return Ok(Datum::Poison.into()) };
    // The destination keeps its value, so all of it is copied.
    machine.take_steps(tensor.elements().len() as u64)?;
    tensor.set(&index, machine.get(op.scalar(ir))?)?;
    Ok(tensor.into())
}
