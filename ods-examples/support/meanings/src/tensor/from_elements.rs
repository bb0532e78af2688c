//! `tensor.from_elements`

use opdef::Ir;
use opdef_interpret::{Fault, Flow, Machine, Outcome};
use opdef_tensor::FromElementsOp;

pub(super) fn from_elements(op: FromElementsOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let mut elements = machine.get_all(op.elements(ir))?.into_iter();
    let next =
        |_: &mut Machine<'_>, _: &[i64]| elements.next().ok_or_else(|| Fault::unsupported("it lacks an element"));
    machine.tensor(op.result_type(ir).shape(), next).map(Flow::from)
}
