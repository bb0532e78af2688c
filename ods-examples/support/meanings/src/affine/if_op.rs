//! `affine.if`

use opdef::Ir;
use opdef_affine::{IfOp, ValueMap};
use opdef_interpret::{Flow, Machine, Outcome};

use super::maps::defined_results;

pub(super) fn conditional(op: IfOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let set = op.condition(ir);
    let values = defined_results(&ValueMap { map: set.to_map(), operands: op.inputs(ir).to_vec() }, machine)?;
    let mut constraints = set.constraints().iter().zip(values);
    let holds = constraints.all(|(constraint, value)| if constraint.is_equality { value == 0 } else { value >= 0 });
    let region = if holds { op.then_region(ir) } else { op.else_region(ir) };
    machine.run_region(region, Vec::new()).map(Flow::Results)
}
