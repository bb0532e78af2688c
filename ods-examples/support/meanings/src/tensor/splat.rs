//! `tensor.splat`

use opdef::Ir;
use opdef_interpret::{Datum, Flow, Machine, Outcome};
use opdef_tensor::SplatOp;

use super::{has_poison, numbers};

pub(super) fn splat(op: SplatOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.dynamic_sizes(ir))? {
        return Ok(Datum::Poison.into());
    }
    let shape = numbers(machine, op.aggregate_type(ir).shape(), op.dynamic_sizes(ir))?;
    machine.tensor(&shape, |machine, _| machine.get(op.input(ir))).map(Flow::from)
}
