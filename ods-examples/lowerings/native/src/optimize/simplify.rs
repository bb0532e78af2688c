//! Tidies the control-flow graph.
//!
//! Afterwards every block is reachable, no block is the only successor of its only predecessor, every instruction and
//! block parameter is needed, and no value is an alias.

use cranelift_codegen::entity::{EntitySet, SecondaryMap};
use cranelift_codegen::ir::{Block, Function, Opcode, Value, ValueDef};

use super::graph::{Edge, Edges, Values, has_effect, opcode, reverse_post_order, terminator};

/// Each round finds the redundant parameters of one more level of nested loops.
const MAX_ROUNDS: usize = 8;

pub(super) fn simplify(func: &mut Function) {
    let order = reverse_post_order(func);
    remove_unreachable_blocks(func, &order);
    let edges = Edges::new(func);
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = false;
        for &block in &order[1..] {
            has_changed |= remove_redundant_parameters(func, block, edges.entering(block));
        }
        if !has_changed {
            break;
        }
    }
    func.dfg.resolve_all_aliases();
    remove_dead_code(func, &order, &edges);
    for &block in &order {
        if func.layout.is_block_inserted(block) {
            absorb_successors(func, &edges, block);
        }
    }
    func.dfg.resolve_all_aliases();
}

fn remove_unreachable_blocks(func: &mut Function, reachable: &[Block]) {
    let mut is_reachable = EntitySet::new();
    is_reachable.extend(reachable.iter().copied());
    let unreachable: Vec<Block> = func.layout.blocks().filter(|&block| !is_reachable.contains(block)).collect();
    for block in unreachable {
        func.layout.remove_block_and_insts(block);
    }
}

/// Replaces each parameter that only ever gets one value by that value.
fn remove_redundant_parameters(func: &mut Function, block: Block, edges: &[Edge]) -> bool {
    let parameters = Values::from_slice(func.dfg.block_params(block));
    if parameters.is_empty() {
        return false;
    }
    let arguments: Vec<Values> = edges.iter().map(|edge| edge.arguments(func)).collect();
    let mut replacements = Vec::new();
    for (index, &parameter) in parameters.iter().enumerate() {
        let mut sources = arguments.iter().map(|values| values[index]).filter(|&value| value != parameter);
        let first = sources.next();
        replacements.push(first.filter(|&first| sources.all(|other| other == first)));
    }
    if replacements.iter().all(Option::is_none) {
        return false;
    }
    retain_parameters(func, block, edges, |index| replacements[index].is_none());
    for (parameter, replacement) in parameters.into_iter().zip(replacements) {
        if let Some(replacement) = replacement {
            func.dfg.change_to_alias(parameter, replacement);
        }
    }
    true
}

fn retain_parameters(func: &mut Function, block: Block, edges: &[Edge], keeps: impl Fn(usize) -> bool) {
    let kept = |values: &[Value]| -> Values { (0..values.len()).filter(|&i| keeps(i)).map(|i| values[i]).collect() };
    for edge in edges {
        edge.redirect(func, block, &kept(&edge.arguments(func)));
    }
    let parameters = kept(func.dfg.block_params(block));
    func.dfg.detach_block_params(block);
    for parameter in parameters {
        func.dfg.attach_block_param(block, parameter);
    }
}

fn remove_dead_code(func: &mut Function, blocks: &[Block], edges: &Edges) {
    let mut worklist = Vec::new();
    let mut arguments = SecondaryMap::<Block, Vec<Values>>::new();
    for &block in blocks {
        for inst in func.layout.block_insts(block).filter(|&inst| has_effect(func, inst)) {
            worklist.extend(func.dfg.inst_args(inst));
        }
        if func.dfg.num_block_params(block) > 0 {
            arguments[block] = edges.entering(block).iter().map(|edge| edge.arguments(func)).collect();
        }
    }
    let mut live = EntitySet::new();
    while let Some(value) = worklist.pop() {
        if !live.insert(value) {
            continue;
        }
        match func.dfg.value_def(value) {
            ValueDef::Result(inst, _) => worklist.extend(func.dfg.inst_args(inst)),
            ValueDef::Param(block, index) => worklist.extend(arguments[block].iter().map(|values| values[index])),
            ValueDef::Union(..) => unreachable!("unions exist only inside the e-graph pass"),
        }
    }

    for &block in blocks {
        let mut next = func.layout.first_inst(block);
        while let Some(inst) = next {
            next = func.layout.next_inst(inst);
            if !has_effect(func, inst) && !func.dfg.inst_results(inst).iter().any(|&result| live.contains(result)) {
                func.layout.remove_inst(inst);
            }
        }
    }
    for &block in &blocks[1..] {
        let parameters = Values::from_slice(func.dfg.block_params(block));
        if parameters.iter().any(|&parameter| !live.contains(parameter)) {
            retain_parameters(func, block, edges.entering(block), |index| live.contains(parameters[index]));
        }
    }
}

/// While `block` jumps to a block that has no other predecessor, moves that block's instructions into it.
pub(super) fn absorb_successors(func: &mut Function, edges: &Edges, block: Block) {
    loop {
        let jump = Edge { branch: terminator(func, block), index: 0 };
        if opcode(func, jump.branch) != Opcode::Jump || edges.entering(jump.target(func)).len() != 1 {
            return;
        }
        let successor = jump.target(func);
        let parameters = Values::from_slice(func.dfg.block_params(successor));
        func.dfg.detach_block_params(successor);
        for (parameter, argument) in parameters.into_iter().zip(jump.arguments(func)) {
            func.dfg.change_to_alias(parameter, argument);
        }
        func.layout.remove_inst(jump.branch);
        while let Some(inst) = func.layout.first_inst(successor) {
            func.layout.remove_inst(inst);
            func.layout.append_inst(inst, block);
        }
        func.layout.remove_block(successor);
    }
}
