//! `tensor.generate`

use opdef::{Ir, Region};
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};
use opdef_tensor::GenerateOp;

use super::numbers;

/// Runs `body` for the element at `index`.
pub(super) fn compute(machine: &mut Machine<'_>, body: Region, index: &[i64]) -> Outcome<Datum> {
    let mut yielded = machine.run_region(body, index.iter().copied().map(Datum::index).collect())?;
    yielded.pop().ok_or_else(|| Fault::unsupported("its body yields no element"))
}

pub(super) fn generate(op: GenerateOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let shape = numbers(machine, op.result_type(ir).shape(), op.dynamic_extents(ir))?;
    machine.tensor(&shape, |machine, index| compute(machine, op.body(ir), index)).map(Flow::from)
}
