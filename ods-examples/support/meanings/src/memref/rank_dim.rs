//! `memref.rank` and `memref.dim`. Neither needs the buffer to be alive.

use opdef::Ir;
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};
use opdef_memref::{DimOp, RankOp};

pub(super) fn rank(op: RankOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    match machine.get(op.memref(ir))? {
        Datum::Poison => Ok(Datum::Poison.into()),
        source => Ok(Datum::index(source.as_memref()?.layout.sizes.len() as i64).into()),
    }
}

pub(super) fn dim(op: DimOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let source = machine.get(op.source(ir))?;
    let index = machine.get(op.index(ir))?.as_i64()?;
    let position = usize::try_from(index).unwrap_or(usize::MAX);
    if source.is_poison() && op.source_type(ir).shaped().rank().is_some_and(|rank| position < rank) {
        return Ok(source.into());
    }
    match source.as_memref()?.layout.sizes.get(position) {
        Some(&size) => Ok(Datum::index(size).into()),
        None => Err(Fault::undefined(format_args!("there is no dimension {index}"))),
    }
}
