//! `tensor.rank` and `tensor.dim`

use opdef::Ir;
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};
use opdef_tensor::{DimOp, RankOp};

pub(super) fn rank(op: RankOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(tensor) = machine.get(op.tensor(ir))? else { return Ok(Datum::Poison.into()) };
    Ok(Datum::index(tensor.shape().len() as i64).into())
}

pub(super) fn dim(op: DimOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let dim = machine.get(op.index(ir))?.as_i64()?;
    let Datum::Tensor(tensor) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    match usize::try_from(dim).ok().and_then(|dim| tensor.shape().get(dim)) {
        Some(&size) => Ok(Datum::index(size).into()),
        None => Err(Fault::undefined(format_args!("the shape {:?} has no dimension {dim}", tensor.shape()))),
    }
}
