//! The loops whose iterations may run in any order.
//!
//! They run in lexicographic order, which is one of the orders allowed. Data races are not detected.

use opdef::Ir;
use opdef::interfaces::LoopLike;
use opdef_interpret::{Fault, Flow, Machine, Meanings, Outcome};
use opdef_scf::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};
use opdef_tensor::ParallelInsertSliceOp;

use super::grid::Grid;
use crate::exit;
use crate::tensor::slice::Slice;

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(parallel).add(exit::<ReduceOp>).add(exit::<ReduceReturnOp>);
    meanings.add(forall).add(in_parallel);
    // The op only describes a write, which the loop around it makes.
    meanings.add(|_: ParallelInsertSliceOp, _, _| Ok(Flow::NEXT));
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

/// Each thread reads the shared tensors as they were before the loop. Of two writes to one element, the later wins.
fn forall(op: ForallOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let initial = machine.get_all(op.outputs(ir))?;
    let mut results = initial.clone();
    Grid::of(op.bounds(ir), false, machine)?.visit(machine, |machine, mut arguments| {
        arguments.extend_from_slice(&initial);
        machine.run_region(op.region(ir), arguments)?;
        for write in op.in_parallel(ir).into_iter().flat_map(|last| last.region(ir).ops(ir)) {
            let Some(write) = write.cast::<ParallelInsertSliceOp>(ir) else {
                return Err(Fault::unsupported(format_args!("what '{}' writes is not known", write.name(ir))));
            };
            let mut targets = op.carried_values(ir).iter().zip(&mut results);
            if let Some((_, result)) = targets.find(|&(&shared, _)| shared == write.dest(ir)) {
                let slice = Slice::of(write, write.source_type(ir), ir, machine)?;
                *result = slice.insert(&machine.get(write.source(ir))?, result, machine)?;
            }
        }
        Ok(())
    })?;
    Ok(Flow::Results(results))
}

fn in_parallel(op: InParallelOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.run_region(op.region(ir), Vec::new()).map(Flow::Exit)
}
