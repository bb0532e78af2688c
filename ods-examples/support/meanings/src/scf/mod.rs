//! The meanings of the `scf` dialect.

mod grid;
mod parallel;

use opdef::Ir;
use opdef::interfaces::LoopLike;
use opdef_interpret::{Flow, Machine, Meanings, Outcome};
use opdef_scf::{ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};

use self::grid::Grid;
use crate::exit;

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(execute_region).add(conditional).add(index_switch).add(for_loop).add(while_loop);
    meanings.add(exit::<YieldOp>).add(exit::<ConditionOp>);
    parallel::add(meanings);
}

fn execute_region(op: ExecuteRegionOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.run_region(op.region(ir), Vec::new()).map(Flow::Results)
}

fn conditional(op: IfOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let holds = machine.get(op.condition(ir))?.as_bool()?;
    let region = if holds { op.then_region(ir) } else { op.else_region(ir) };
    machine.run_region(region, Vec::new()).map(Flow::Results)
}

fn index_switch(op: IndexSwitchOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let index = machine.get(op.arg(ir))?.as_i64()?;
    let region = match op.cases(ir).iter().position(|&case| case == index) {
        Some(position) => op.case_regions(ir)[position],
        None => op.default_region(ir),
    };
    machine.run_region(region, Vec::new()).map(Flow::Results)
}

fn for_loop(op: ForOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let mut carried = machine.get_all(op.init_args(ir))?;
    Grid::of(op.bounds(ir), op.unsigned_cmp(ir), machine)?.visit(machine, |machine, mut arguments| {
        arguments.append(&mut carried);
        carried = machine.run_region(op.region(ir), arguments)?;
        Ok(())
    })?;
    Ok(Flow::Results(carried))
}

fn while_loop(op: WhileOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let mut carried = machine.get_all(op.inits(ir))?;
    loop {
        let mut passed = machine.run_region(op.before(ir), carried)?;
        let condition = passed.remove(0);
        if !condition.as_bool()? {
            return Ok(Flow::Results(passed));
        }
        carried = machine.run_region(op.after(ir), passed)?;
    }
}
