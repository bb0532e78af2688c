//! The values that the induction variables of a loop take.
//!
//! A grid runs as a nest of loops with one dimension each, so the bounds of a dimension matter only once all the
//! dimensions before it have a value.

use opdef::interfaces::{LoopBounds, Mixed};
use opdef::num::ApInt;
use opdef_interpret::{Datum, Fault, Machine, Outcome};

/// The dimensions of one run of a loop, outermost first.
pub(super) struct Grid(Vec<Dimension>);

impl Grid {
    pub(super) fn of(bounds: Option<Vec<LoopBounds>>, is_unsigned: bool, machine: &Machine<'_>) -> Outcome<Self> {
        let read = |bound| match bound {
            Mixed::Static(constant) => Ok(Datum::index(constant)),
            Mixed::Dynamic(value) => machine.get(value),
        };
        let mut dimensions = Vec::new();
        for LoopBounds { lower, upper, step } in bounds.unwrap_or_default() {
            dimensions.push(Dimension { lower: read(lower)?, upper: read(upper)?, step: read(step)?, is_unsigned });
        }
        Ok(Self(dimensions))
    }

    /// Calls `body` with each point, in lexicographic order.
    pub(super) fn visit(
        &self,
        machine: &mut Machine<'_>,
        mut body: impl FnMut(&mut Machine<'_>, Vec<Datum>) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut point: Vec<ApInt> = Vec::new();
        loop {
            let mut next = None;
            match self.0.get(point.len()) {
                Some(dimension) => {
                    machine.take_steps(1)?;
                    next = dimension.first()?;
                }
                None => body(machine, point.iter().cloned().map(Datum::from).collect())?,
            }
            while next.is_none() {
                let Some(current) = point.pop() else { return Ok(()) };
                next = self.0[point.len()].after(&current)?;
            }
            point.extend(next);
        }
    }
}

struct Dimension {
    lower: Datum,
    upper: Datum,
    step: Datum,
    is_unsigned: bool,
}

impl Dimension {
    fn is_less(&self, left: &ApInt, right: &ApInt) -> bool {
        let ordering = if self.is_unsigned { left.cmp_unsigned(right) } else { left.cmp_signed(right) };
        ordering.is_lt()
    }

    fn first(&self) -> Outcome<Option<ApInt>> {
        let lower = self.lower.as_int()?;
        if !self.is_less(lower, self.upper.as_int()?) {
            return Ok(None);
        }
        if !self.is_less(&ApInt::zero(lower.width()), self.step.as_int()?) {
            return Err(Fault::undefined(format_args!("the step {} is not positive", self.step)));
        }
        Ok(Some(lower.clone()))
    }

    fn after(&self, current: &ApInt) -> Outcome<Option<ApInt>> {
        let next = current + self.step.as_int()?;
        // The step is positive, so only a sum that wraps is smaller.
        if self.is_less(&next, current) {
            return Err(Fault::undefined("the induction variable overflows"));
        }
        Ok(self.is_less(&next, self.upper.as_int()?).then_some(next))
    }
}
