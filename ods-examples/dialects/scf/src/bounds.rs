//! What the bounds of a loop tell.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_arith::{AddIOp, Overflow};

/// How a loop compares its induction variable with the upper bound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    fn read(self, bits: &ApInt) -> Option<i128> {
        match self {
            Self::Signed => bits.to_i64().map(i128::from),
            Self::Unsigned => bits.to_u64().map(i128::from),
        }
    }

    /// The number, if it is constant.
    pub(crate) fn constant(self, ir: &Ir, number: Mixed) -> Option<i128> {
        match number {
            Mixed::Static(constant) => Some(constant.into()),
            Mixed::Dynamic(value) => self.read(value.constant_int(ir)?),
        }
    }

    /// `upper - lower`, where both are constant, or `upper` is `lower` plus a constant and cannot wrap.
    fn distance(self, ir: &Ir, lower: Mixed, upper: Mixed) -> Option<i128> {
        if lower == upper {
            return Some(0);
        }
        if let Some(lower) = self.constant(ir, lower) {
            return Some(self.constant(ir, upper)? - lower);
        }
        let Mixed::Dynamic(upper) = upper else { return None };
        let sum = upper.defined_by::<AddIOp>(ir).filter(|sum| lower == sum.lhs(ir).into())?;
        let promise = if self == Self::Signed { Overflow::Nsw } else { Overflow::Nuw };
        sum.overflow(ir).contains(promise).then(|| self.constant(ir, sum.rhs(ir).into()))?
    }

    /// The number of iterations, if it is constant. A step that is not positive is undefined, and counts as none.
    pub(crate) fn trip_count(self, ir: &Ir, LoopBounds { lower, upper, step }: LoopBounds) -> Option<u64> {
        match (self.distance(ir, lower, upper), self.constant(ir, step)) {
            (Some(..=0), _) | (_, Some(..=0)) => Some(0),
            (distance, step) => distance?.unsigned_abs().div_ceil(step?.unsigned_abs()).try_into().ok(),
        }
    }
}

/// The bounds of each dimension, from a list of each kind.
pub(crate) fn zip(lists: [impl Iterator<Item = Mixed>; 3]) -> Vec<LoopBounds> {
    let [lower, upper, step] = lists;
    lower.zip(upper).zip(step).map(|((lower, upper), step)| LoopBounds { lower, upper, step }).collect()
}

/// The lower bounds, the upper bounds and the steps.
pub(crate) fn unzip(bounds: &[LoopBounds]) -> [impl Iterator<Item = Mixed>; 3] {
    [0, 1, 2].map(|kind| bounds.iter().map(move |bounds| [bounds.lower, bounds.upper, bounds.step][kind]))
}
