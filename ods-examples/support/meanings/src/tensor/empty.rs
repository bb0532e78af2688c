//! `tensor.empty`

use opdef::Ir;
use opdef_interpret::{Datum, Flow, Machine, Outcome};
use opdef_tensor::EmptyOp;

use super::{has_poison, numbers};

pub(super) fn empty(op: EmptyOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.dynamic_sizes(ir))? {
        return Ok(Datum::Poison.into());
    }
    let shape = numbers(machine, op.result_type(ir).shape(), op.dynamic_sizes(ir))?;
    machine.tensor(&shape, |_, _| Ok(Datum::Poison)).map(Flow::from)
}
