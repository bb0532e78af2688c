//! Small changes that steer the code that Cranelift emits.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use cranelift_codegen::loop_analysis::LoopAnalysis;

use super::graph::{Edge, constant, opcode, terminator};
use super::lanes::{REGISTER_BYTES, is_portable};
use crate::emit::little_endian;

/// Keeps the blocks of each loop together, so that an iteration takes one jump.
///
/// Cranelift puts a branch's second successor right after it. So that must be the one that stays in the loop.
pub(super) fn fall_through_in_loops(func: &mut Function) {
    let cfg = ControlFlowGraph::with_function(func);
    let tree = DominatorTree::with_function(func, &cfg);
    let mut loops = LoopAnalysis::new();
    loops.compute(func, &cfg, &tree);
    for &block in tree.cfg_postorder() {
        let branch = terminator(func, block);
        let Some(inner) = loops.innermost_loop(block).filter(|_| opcode(func, branch) == Opcode::Brif) else {
            continue;
        };
        let [first, second] = [0, 1].map(|index| Edge { branch, index }.target(func));
        if first == loops.loop_header(inner) || !loops.is_in_loop(first, inner) || loops.is_in_loop(second, inner) {
            continue;
        }
        let condition = func.dfg.inst_args(branch)[0];
        let test = func.dfg.value_def(condition).inst().map(|inst| func.dfg.insts[inst]);
        let mut cursor = FuncCursor::new(func).at_inst(branch);
        let opposite = match test {
            Some(InstructionData::IntCompare { cond, args, .. }) => {
                cursor.ins().icmp(cond.complement(), args[0], args[1])
            }
            _ => cursor.ins().icmp_imm_u(IntCC::Equal, condition, 0),
        };
        if let InstructionData::Brif { arg, blocks, .. } = &mut func.dfg.insts[branch] {
            *arg = opposite;
            blocks.swap(0, 1);
        }
    }
}

/// Replaces instructions for which Cranelift's choice of code is slow.
pub(super) fn choose_instructions(func: &mut Function) {
    let mut cursor = FuncCursor::new(func);
    while cursor.next_block().is_some() {
        while let Some(inst) = cursor.next_inst() {
            match cursor.func.dfg.insts[inst] {
                InstructionData::Binary { opcode: Opcode::Imul, args } => {
                    reduce_multiplication(&mut cursor, inst, args)
                }
                InstructionData::Ternary { opcode: Opcode::Select, args } => select_by_mask(&mut cursor, inst, args),
                _ => {}
            }
        }
    }
}

/// A multiplication by 3, 5 or 9 is a shift and an addition, which make one instruction of lower latency.
fn reduce_multiplication(cursor: &mut FuncCursor<'_>, inst: Inst, [lhs, rhs]: [Value; 2]) {
    let (value, factor) = if constant(cursor.func, lhs).is_some() { (rhs, lhs) } else { (lhs, rhs) };
    if let Some(factor @ (3 | 5 | 9)) = constant(cursor.func, factor) {
        let shifted = cursor.ins().ishl_imm_u(value, i64::from(factor.ilog2()));
        cursor.func.replace(inst).iadd(value, shifted);
    }
}

/// On x86-64 a `select` of floats is a branch, which data may make unpredictable. That of vectors is not.
fn select_by_mask(cursor: &mut FuncCursor<'_>, inst: Inst, [condition, taken, skipped]: [Value; 3]) {
    let dfg = &cursor.func.dfg;
    let test = dfg.value_def(condition).inst().map(|test| dfg.insts[test]);
    let Some(InstructionData::FloatCompare { cond, args: [lhs, rhs], .. }) = test else { return };
    let scalar = dfg.value_type(taken);
    if !cfg!(target_arch = "x86_64") || scalar != dfg.value_type(lhs) || !is_portable(cond) {
        return;
    }
    let Some(vector) = scalar.by(REGISTER_BYTES / scalar.bytes()) else { return };
    let [lhs, rhs, taken, skipped] = [lhs, rhs, taken, skipped].map(|value| cursor.ins().splat(vector, value));
    let mask = cursor.ins().fcmp(cond, lhs, rhs);
    let mask = cursor.ins().bitcast(vector, little_endian(), mask);
    let chosen = cursor.ins().bitselect(mask, taken, skipped);
    cursor.func.replace(inst).extractlane(chosen, 0);
}
