//! The iteration space of one dimension of a loop.

use opdef_interpret::{Datum, Fault, Outcome};

/// The values of one induction variable.
pub(super) struct Axis {
    start: i64,
    step: i64,
    /// Saturates, at far more than any run can take.
    pub(super) trips: i64,
}

impl Axis {
    /// From the greatest of `starts` to the least of `ends`.
    pub(super) fn new(starts: &[i64], ends: &[i64], step: i64) -> Outcome<Self> {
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

    pub(super) fn index(&self, trip: i64) -> Datum {
        // The sum fits, even where the product does not.
        Datum::index(self.start.wrapping_add(trip.wrapping_mul(self.step)))
    }
}
