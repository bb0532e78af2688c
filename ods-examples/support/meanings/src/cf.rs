//! The meanings of the `cf` dialect.

use opdef::{Block, Ir, Value};
use opdef_cf::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use opdef_interpret::{Fault, Flow, Machine, Meanings, Outcome};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(assert).add(branch).add(conditional_branch).add(switch);
}

fn assert(op: AssertOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if machine.get(op.arg(ir))?.as_bool()? { Ok(Flow::NEXT) } else { Err(Fault::aborted(op.msg(ir))) }
}

fn branch(op: BranchOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    jump(machine, op.dest(ir), op.dest_operands(ir))
}

fn conditional_branch(op: CondBranchOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if machine.get(op.condition(ir))?.as_bool()? {
        jump(machine, op.true_dest(ir), op.true_operands(ir))
    } else {
        jump(machine, op.false_dest(ir), op.false_operands(ir))
    }
}

fn switch(op: SwitchOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let flag = machine.get(op.flag(ir))?;
    flag.as_int()?;
    for ((value, dest), operands) in op.cases(ir).zip(op.case_operands(ir)) {
        if machine.constant(value)? == flag {
            return jump(machine, dest, operands);
        }
    }
    jump(machine, op.default_dest(ir), op.default_operands(ir))
}

fn jump(machine: &Machine<'_>, dest: Block, operands: &[Value]) -> Outcome<Flow> {
    Ok(Flow::Jump(dest, machine.get_all(operands)?))
}
