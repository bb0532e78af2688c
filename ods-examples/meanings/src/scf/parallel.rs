//! The loops whose iterations may run in any order.
//!
//! They run in lexicographic order, which is one of the orders allowed. Data races are not detected.

use opdef::Ir;
use opdef::interfaces::LoopLike;
use opdef_interpret::{Fault, Flow, Machine, Meanings, Outcome};
use opdef_scf::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};

use super::grid::Grid;
use crate::exit;

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(parallel).add(exit::<ReduceOp>).add(exit::<ReduceReturnOp>);
    meanings.add(forall).add(in_parallel);
}

fn parallel(op: ParallelOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let body = op.region(ir);
    let reduce = body.entry(ir).and_then(|block| block.last_op(ir));
    let reductions = reduce.map_or(&[][..], |reduce| reduce.regions(ir));
    let mut totals = machine.get_all(op.init_values(ir))?;
    Grid::of(op.bounds(ir), false, machine)?.visit(machine, |machine, point| {
        let parts = machine.run_region(body, point)?;
        for ((total, part), &reduction) in totals.iter_mut().zip(parts).zip(reductions) {
            let combined = machine.run_region(reduction, vec![total.clone(), part])?.pop();
            *total = combined.ok_or_else(|| Fault::unsupported("a reduction gives no value"))?;
        }
        Ok(())
    })?;
    Ok(Flow::Results(totals))
}

fn forall(op: ForallOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let shared = machine.get_all(op.outputs(ir))?;
    Grid::of(op.bounds(ir), false, machine)?.visit(machine, |machine, mut arguments| {
        arguments.extend_from_slice(&shared);
        machine.run_region(op.region(ir), arguments).map(drop)
    })?;
    Ok(Flow::Results(shared))
}

fn in_parallel(op: InParallelOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.run_region(op.region(ir), Vec::new()).map(Flow::Exit)
}
