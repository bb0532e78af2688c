//! `cf`. A branch converts the arguments of the blocks that it goes to.

use opdef::prelude::*;
use opdef_cf::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use opdef_llvm as llvm;

use crate::blocks::{can_branch, convert_arguments, split_before};
use crate::build::retyped;
use crate::symbols::{c_string, call_function, call_procedure};
use crate::types::{add_typed, pointer};

pub(crate) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_branch);
    add_typed(patterns, lower_conditional);
    add_typed(patterns, lower_switch);
    add_typed(patterns, lower_assert);
}

fn converted(rw: &mut Rewriter<'_>, mut values: Vec<Value>) -> Vec<Value> {
    for value in &mut values {
        *value = rw.converted(*value);
    }
    values
}

/// Converts the arguments of the successors of `branch`, unless an op that stays passes values to one of them.
fn convert_successors(rw: &mut Rewriter<'_>, branch: Op) -> Option<()> {
    let types = rw.type_converter()?;
    let is_pending = |block: &Block| !block.argument_types(rw).all(|ty| types.is_legal(ty));
    let pending: Vec<Block> = branch.successors(rw).iter().copied().filter(is_pending).collect();
    if pending.iter().flat_map(|block| block.uses(rw)).any(|edge| edge.op.name(rw).dialect() != "cf") {
        return None;
    }
    for block in pending {
        convert_arguments(rw, block, types);
    }
    Some(())
}

/// What `scf` has passed on from a loop to its branch back.
fn loop_annotation(ir: &Ir, branch: Op) -> Option<Attribute> {
    branch.discardable_attrs(ir).iter().map(|(_, value)| value).find(|value| value.is::<llvm::LoopAnnotationAttr>())
}

fn lower_branch(op: BranchOp, rw: &mut Rewriter<'_>) -> Option<()> {
    convert_successors(rw, *op)?;
    let operands = rw.converted_operands(op);
    rw.replace(op, llvm::BrOp::build(op.dest(rw), operands).loop_annotation_attr(loop_annotation(rw, *op)))
}

fn lower_conditional(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Option<()> {
    convert_successors(rw, *op)?;
    let if_true = converted(rw, op.true_operands(rw).to_vec());
    let if_false = converted(rw, op.false_operands(rw).to_vec());
    let branch = llvm::CondBrOp::build(op.condition(rw), op.true_dest(rw), if_true, op.false_dest(rw), if_false)
        .branch_weights_attr(op.branch_weights_attr(rw))
        .loop_annotation_attr(loop_annotation(rw, *op));
    rw.replace(op, branch)
}

fn lower_switch(op: SwitchOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let values = match op.case_values_attr(rw) {
        Some(values) => Some(retyped(values, rw.convert_type(op.flag(rw).ty(rw)))?),
        None => None,
    };
    convert_successors(rw, *op)?;
    let flag = rw.converted(op.flag(rw));
    let by_default = converted(rw, op.default_operands(rw).to_vec());
    let by_case: Vec<Vec<Value>> = op.case_operands(rw).into_iter().map(<[Value]>::to_vec).collect();
    let by_case: Vec<Vec<Value>> = by_case.into_iter().map(|operands| converted(rw, operands)).collect();
    let switch = llvm::SwitchOp::build(flag, op.default_dest(rw), by_default, op.case_dests(rw), &by_case);
    rw.replace(op, switch.case_values_attr(values))
}

fn lower_assert(op: AssertOp, rw: &mut Rewriter<'_>) -> Option<()> {
    if !can_branch(rw, *op) {
        return None;
    }
    let rest = split_before(rw, *op)?;
    let region = rest.region(rw)?;
    let failure = rw.append_block(region, []);
    rw.create(llvm::CondBrOp::build(op.arg(rw), rest, [], failure, []));

    let b = &mut rw.at(InsertPoint::End(failure));
    let message = c_string(b, op.msg(b).bytes());
    call_function(b, "puts", &[message], Type::I32);
    // `abort` would drop what is still buffered.
    let all_streams = b.create_value(llvm::ZeroOp::build().returning(pointer(0)));
    call_function(b, "fflush", &[all_streams], Type::I32);
    call_procedure(b, "abort", &[]);
    b.create(llvm::UnreachableOp::build());
    rw.erase(op)
}
