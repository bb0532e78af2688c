//! Turns stack slots into SSA values.
//!
//! A slot is promoted if its address is only ever loaded from and stored to, at constant offsets, and any two accesses
//! are either apart or of the same bytes and type. Each such place is a variable. Block parameters go on the iterated
//! dominance frontier of its stores, as in Cytron et al., and a walk of the dominator tree renames the loads.

use std::collections::BTreeMap;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::entity::{EntitySet, SecondaryMap};
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{
    Block, Function, Inst, InstBuilder, InstructionData, Opcode, StackSlot, Type, Value, types,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{self, Edge, constant, opcode};

/// A slot with more places than this is an array that would not fit in registers.
const MAX_PLACES: usize = 64;

struct Variable {
    ty: Type,
    accesses: Vec<Inst>,
}

pub(super) fn promote(func: &mut Function) {
    let variables = find_variables(func);
    if variables.is_empty() {
        return;
    }
    let cfg = ControlFlowGraph::with_function(func);
    let tree = DominatorTree::with_function(func, &cfg);
    let parameters = place_parameters(func, &frontiers(func, &cfg, &tree), &variables);
    rename(func, &tree, &variables, &parameters);
}

fn find_variables(func: &mut Function) -> Vec<Variable> {
    let mut addresses = FxHashMap::<Value, (StackSlot, i64)>::default();
    let mut places = BTreeMap::<StackSlot, BTreeMap<i64, Variable>>::new();
    let mut escaped = EntitySet::new();
    for inst in graph::reverse_post_order(func).into_iter().flat_map(|block| func.layout.block_insts(block)) {
        if let Some(address) = derived_address(func, inst, &addresses) {
            addresses.insert(func.dfg.first_result(inst), address);
            continue;
        }
        let access = graph::Access::of(func, inst);
        for (position, operand) in func.dfg.inst_values(inst).enumerate() {
            let Some(&(slot, base)) = addresses.get(&operand) else { continue };
            let Some(access) = access.filter(|access| position == usize::from(access.stored.is_some())) else {
                escaped.insert(slot);
                continue;
            };
            let place = places.entry(slot).or_default().entry(base.wrapping_add(access.offset.into()));
            let variable = place.or_insert(Variable { ty: access.ty, accesses: Vec::new() });
            variable.accesses.push(inst);
            if variable.ty != access.ty {
                escaped.insert(slot);
            }
        }
    }

    let mut variables = Vec::new();
    for (slot, places) in places {
        let ends = places.iter().map(|(start, variable)| start.saturating_add(variable.ty.bytes().into()));
        let overlaps = ends.zip(places.keys().skip(1)).any(|(end, &next)| end > next);
        if !escaped.contains(slot) && !overlaps && places.len() <= MAX_PLACES {
            func.sized_stack_slots[slot].size = 0;
            variables.extend(places.into_values());
        }
    }
    variables
}

/// The slot and the offset that `inst` computes the address of.
fn derived_address(
    func: &Function,
    inst: Inst,
    known: &FxHashMap<Value, (StackSlot, i64)>,
) -> Option<(StackSlot, i64)> {
    match func.dfg.insts[inst] {
        InstructionData::StackAddr { stack_slot, offset, .. } => Some((stack_slot, offset.into())),
        InstructionData::Binary { opcode: Opcode::Iadd, args: [base, step] } => {
            let &(slot, offset) = known.get(&base)?;
            Some((slot, offset.checked_add(constant(func, step)?)?))
        }
        _ => None,
    }
}

fn frontiers(func: &Function, cfg: &ControlFlowGraph, tree: &DominatorTree) -> SecondaryMap<Block, Vec<Block>> {
    let mut frontiers = SecondaryMap::<Block, Vec<Block>>::new();
    for join in func.layout.blocks() {
        for predecessor in cfg.pred_iter(join) {
            let mut runner = Some(predecessor.block);
            while let Some(block) = runner
                && runner != tree.idom(join)
                && frontiers[block].last() != Some(&join)
            {
                frontiers[block].push(join);
                runner = tree.idom(block);
            }
        }
    }
    frontiers
}

/// Adds the block parameters, and gives them with the index of each one's variable.
fn place_parameters(
    func: &mut Function,
    frontiers: &SecondaryMap<Block, Vec<Block>>,
    variables: &[Variable],
) -> SecondaryMap<Block, Vec<(usize, Value)>> {
    let mut parameters = SecondaryMap::<Block, Vec<_>>::new();
    for (index, variable) in variables.iter().enumerate() {
        let stores = variable.accesses.iter().filter(|&&inst| opcode(func, inst) == Opcode::Store);
        let mut worklist: Vec<Block> = stores.filter_map(|&store| func.layout.inst_block(store)).collect();
        let mut placed = FxHashSet::default();
        while let Some(block) = worklist.pop() {
            for &join in &frontiers[block] {
                if placed.insert(join) {
                    parameters[join].push((index, func.dfg.append_block_param(join, variable.ty)));
                    worklist.push(join);
                }
            }
        }
    }
    parameters
}

fn rename(
    func: &mut Function,
    tree: &DominatorTree,
    variables: &[Variable],
    parameters: &SecondaryMap<Block, Vec<(usize, Value)>>,
) {
    let mut variable_of = SecondaryMap::<Inst, Option<usize>>::new();
    for (index, variable) in variables.iter().enumerate() {
        for &access in &variable.accesses {
            variable_of[access] = Some(index);
        }
    }
    let entry = func.layout.entry_block().expect("a function has a block");
    let mut cursor = FuncCursor::new(func).at_first_insertion_point(entry);
    let mut current: Vec<Value> = variables.iter().map(|variable| zero(&mut cursor, variable.ty)).collect();

    // The trail has the values that were overwritten on the way down from the entry.
    let mut trail: Vec<(usize, Value)> = Vec::new();
    let mut stack = vec![(entry, 0)];
    while let Some((block, depth)) = stack.pop() {
        for (index, value) in trail.drain(depth..).rev() {
            current[index] = value;
        }
        for &(index, parameter) in &parameters[block] {
            trail.push((index, std::mem::replace(&mut current[index], parameter)));
        }
        for inst in func.layout.block_insts(block).collect::<Vec<_>>() {
            let Some(index) = variable_of[inst] else { continue };
            func.layout.remove_inst(inst);
            if opcode(func, inst) == Opcode::Store {
                trail.push((index, std::mem::replace(&mut current[index], func.dfg.inst_args(inst)[0])));
                continue;
            }
            let loaded = func.dfg.first_result(inst);
            func.dfg.clear_results(inst);
            func.dfg.change_to_alias(loaded, current[index]);
        }
        for edge in Edge::leaving(func, block) {
            let target = edge.target(func);
            let mut arguments = edge.arguments(func);
            arguments.extend(parameters[target].iter().map(|&(index, _)| current[index]));
            edge.redirect(func, target, &arguments);
        }
        stack.extend(tree.children(block).map(|child| (child, trail.len())));
    }
}

/// What a variable holds before its first store.
fn zero(cursor: &mut FuncCursor<'_>, ty: Type) -> Value {
    match ty {
        types::F32 => cursor.ins().f32const(0.0),
        types::F64 => cursor.ins().f64const(0.0),
        types::I128 => {
            let half = zero(cursor, types::I64);
            cursor.ins().uextend(ty, half)
        }
        _ if ty.is_vector() => {
            let lane = zero(cursor, ty.lane_type());
            cursor.ins().splat(ty, lane)
        }
        _ => cursor.ins().iconst(ty, 0),
    }
}
