//! Loops and conditions.

use opdef::Ir;
use opdef_affine::{ForOp, IfOp, ParallelOp, ValueMap};
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome, indices};

use super::maps::defined_results;
use super::reduction::Reduction;

pub(super) fn conditional(op: IfOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let set = op.condition(ir);
    let values = defined_results(&ValueMap { map: set.to_map(), operands: op.inputs(ir).to_vec() }, machine)?;
    let mut constraints = set.constraints().iter().zip(values);
    let holds = constraints.all(|(constraint, value)| if constraint.is_equality { value == 0 } else { value >= 0 });
    let region = if holds { op.then_region(ir) } else { op.else_region(ir) };
    machine.run_region(region, Vec::new()).map(Flow::Results)
}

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

/// The values of one induction variable.
struct Axis {
    start: i64,
    step: i64,
    /// Saturates, at far more than any run can take.
    trips: i64,
}

impl Axis {
    /// From the greatest of `starts` to the least of `ends`.
    fn new(starts: &[i64], ends: &[i64], step: i64) -> Outcome<Self> {
        let start = starts.iter().copied().fold(i64::MIN, i64::max);
        let end = ends.iter().copied().fold(i64::MAX, i64::min);
        if start >= end {
            return Ok(Self { start, step, trips: 0 });
        }
        if step <= 0 {
            return Err(Fault::undefined(format_args!("the step {step} is not positive")));
        }
        let trips = end.abs_diff(start).div_ceil(step.unsigned_abs());
        if i128::from(start) + i128::from(trips) * i128::from(step) > i128::from(i64::MAX) {
            return Err(Fault::undefined("the last step overflows"));
        }
        Ok(Self { start, step, trips: trips.try_into().unwrap_or(i64::MAX) })
    }

    fn index(&self, trip: i64) -> Datum {
        // The sum fits, even where the product does not.
        Datum::index(self.start.wrapping_add(trip.wrapping_mul(self.step)))
    }
}
