//! Lowering to the branches of the `cf` dialect.

mod branches;
mod nests;

use opdef::convert::{Conversion, Target};
use opdef::prelude::*;

pub(crate) use self::branches::lower_execute_region;
use self::branches::{lower_for, lower_if, lower_index_switch, lower_while};
pub(crate) use self::nests::inline_reductions;
use self::nests::{lower_forall, lower_parallel};
use crate::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp};

/// Replaces structured control flow with blocks and branches.
#[derive(Debug, Pass)]
#[pass(name = "convert-scf-to-cf")]
#[non_exhaustive]
pub struct ConvertScfToCf;

impl Run for ConvertScfToCf {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        let target = Target::new().illegal::<ExecuteRegionOp>().illegal::<IfOp>().illegal::<IndexSwitchOp>();
        let target = target.illegal::<ForOp>().illegal::<ForallOp>().illegal::<ParallelOp>().illegal::<WhileOp>();
        Conversion::new(&target.others_legal_if(|_, _| true), &lowering_patterns()).partial(ir, op)
    }
}

/// The patterns of [`ConvertScfToCf`]. Parallel loops become sequential ones, and one with shared tensors stays.
pub fn lowering_patterns() -> Patterns {
    let mut patterns = Patterns::new();
    patterns.add(lower_execute_region).add(lower_if).add(lower_index_switch);
    patterns.add(lower_for).add(lower_forall).add(lower_parallel).add(lower_while);
    patterns
}
