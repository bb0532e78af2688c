//! The pass `reconcile-unrealized-casts`.

use crate::builtin::UnrealizedConversionCastOp;
use crate::convert::reconcile_casts;
use crate::pass::{Pass, Run};
use crate::{Ir, Op, Result};

/// Removes the casts of partial conversions that cancel out or are unused.
///
/// A chain of `builtin.unrealized_conversion_cast` that ends in the types it began with is replaced by its input.
#[derive(Debug, Pass)]
#[pass(name = "reconcile-unrealized-casts")]
pub struct ReconcileCasts;

impl Run for ReconcileCasts {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let casts: Vec<Op> = root.walk(ir).filter(|op| op.is::<UnrealizedConversionCastOp>(ir)).collect();
        reconcile_casts(ir, &casts).map(drop)
    }
}
