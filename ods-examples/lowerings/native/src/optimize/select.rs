//! If-conversion: a branch around a little arithmetic becomes a `select`, which cannot be mispredicted.
//!
//! A block is visited after its successors, so an inner conditional is flat by the time the outer one is looked at.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{Block, Function, InstBuilder, Opcode};

use super::graph::{self, Edge, Edges, Values, block_arguments, contents, is_speculatable, opcode, terminator};
use super::simplify::absorb_successors;

/// The most that the two arms and the selects may cost together, in simple instructions.
const MAX_COST: usize = 10;

/// One way from a branch to the block where both ways meet.
struct Arm {
    /// The block on the way, if there is one.
    block: Option<Block>,
    /// The edge into the meeting point.
    exit: Edge,
}

pub(super) fn convert_branches(func: &mut Function) {
    let mut edges = Edges::new(func);
    for block in graph::reverse_post_order(func).into_iter().rev() {
        if func.layout.is_block_inserted(block) {
            convert(func, &mut edges, block);
        }
    }
}

fn convert(func: &mut Function, edges: &mut Edges, block: Block) {
    let branch = terminator(func, block);
    if opcode(func, branch) != Opcode::Brif {
        return;
    }
    let arms = [0, 1].map(|index| arm(func, edges, Edge { branch, index }));
    let join = arms[0].exit.target(func);
    if join != arms[1].exit.target(func) || join == block {
        return;
    }
    let [taken, skipped] = [0, 1].map(|index| arms[index].exit.arguments(func));
    let selects = taken.iter().zip(&skipped).filter(|(taken, skipped)| taken != skipped).count();
    let blocks = || arms.iter().filter_map(|arm| arm.block);
    if selects + blocks().map(|arm| cost(func, arm)).sum::<usize>() > MAX_COST {
        return;
    }

    for arm in blocks() {
        for inst in contents(func, arm).collect::<Vec<_>>() {
            func.layout.remove_inst(inst);
            func.layout.insert_inst(inst, branch);
        }
        func.layout.remove_block_and_insts(arm);
    }
    let condition = func.dfg.inst_args(branch)[0];
    let mut cursor = FuncCursor::new(func).at_inst(branch);
    let mut merged = Values::new();
    for (taken, skipped) in taken.into_iter().zip(skipped) {
        merged.push(if taken == skipped { taken } else { cursor.ins().select(condition, taken, skipped) });
    }
    func.replace(branch).jump(join, &block_arguments(&merged));
    let entering = edges.of_mut(join);
    entering.retain(|edge| arms.iter().all(|arm| arm.exit != *edge));
    entering.push(Edge { branch, index: 0 });
    absorb_successors(func, edges, block);
}

fn arm(func: &Function, edges: &Edges, edge: Edge) -> Arm {
    let block = edge.target(func);
    let exit = Edge { branch: terminator(func, block), index: 0 };
    let is_simple = edges.entering(block).len() == 1
        && func.dfg.num_block_params(block) == 0
        && opcode(func, exit.branch) == Opcode::Jump
        && contents(func, block).all(|inst| is_speculatable(func, inst));
    if is_simple { Arm { block: Some(block), exit } } else { Arm { block: None, exit: edge } }
}

fn cost(func: &Function, block: Block) -> usize {
    let cost_of = |inst| match opcode(func, inst) {
        Opcode::Iconst | Opcode::F32const | Opcode::F64const | Opcode::Ireduce => 0,
        Opcode::Fdiv | Opcode::Sqrt => MAX_COST,
        opcode if graph::is_division(opcode) => 4,
        _ => 1,
    };
    contents(func, block).map(cost_of).sum()
}
