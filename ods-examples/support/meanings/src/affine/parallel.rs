//! `affine.parallel`

use opdef::Ir;
use opdef_affine::ParallelOp;
use opdef_interpret::{Flow, Machine, Outcome, indices};

use super::axis::Axis;
use super::maps::defined_results;
use super::reduction::Reduction;

/// The points run in row-major order, which is one of those allowed.
pub(super) fn parallel(op: ParallelOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let axes = axes(op, ir, machine)?;
    let kinds = op.reductions(ir).iter().zip(op.result_types(ir));
    let mut reductions = kinds.map(|(kind, ty)| Reduction::new(kind, ty, machine)).collect::<Outcome<Vec<_>>>()?;
    let shape: Vec<i64> = axes.iter().map(|axis| axis.trips).collect();
    for point in indices(&shape) {
        let arguments = axes.iter().zip(point).map(|(axis, trip)| axis.index(trip)).collect();
        for (reduction, value) in reductions.iter_mut().zip(machine.run_region(op.region(ir), arguments)?) {
            reduction.include(&value, machine)?;
        }
    }
    reductions.into_iter().map(|reduction| reduction.finish(machine)).collect::<Outcome<_>>().map(Flow::Results)
}

fn axes(op: ParallelOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Vec<Axis>> {
    let [lower, upper] = op.bound_maps(ir);
    let [lower_groups, upper_groups] = op.bound_groups(ir);
    let mut lower = defined_results(&lower, machine)?.into_iter();
    let mut upper = defined_results(&upper, machine)?.into_iter();
    let mut axes = Vec::new();
    for ((starts, ends), step) in lower_groups.iter().zip(upper_groups).zip(op.steps(ir).iter()) {
        let starts: Vec<i64> = lower.by_ref().take(starts.len()).collect();
        let ends: Vec<i64> = upper.by_ref().take(ends.len()).collect();
        axes.push(Axis::new(&starts, &ends, step)?);
    }
    Ok(axes)
}
