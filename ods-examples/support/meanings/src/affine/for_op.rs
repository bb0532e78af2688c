//! `affine.for`

use opdef::Ir;
use opdef_affine::ForOp;
use opdef_interpret::{Flow, Machine, Outcome};

use super::axis::Axis;
use super::maps::defined_results;

pub(super) fn for_loop(op: ForOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let [lower, upper] = op.bound_maps(ir);
    let axis = Axis::new(&defined_results(&lower, machine)?, &defined_results(&upper, machine)?, op.step(ir))?;
    let mut carried = machine.get_all(op.inits(ir))?;
    for trip in 0..axis.trips {
        carried.insert(0, axis.index(trip));
        carried = machine.run_region(op.region(ir), carried)?;
    }
    Ok(Flow::Results(carried))
}
