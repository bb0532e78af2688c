//! Merges equivalent blocks. Where they use different values from outside, the surviving block gets an argument.
//!
//! Blocks are partitioned by their successors, and then by their structure. Each class merges into its first block. A
//! merge can make predecessors equivalent, so the affected blocks are the candidates of the next round, until a fixed
//! point. Each merge erases a block, which bounds the rounds. The entry block is never a candidate.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{edge, later_blocks};
use crate::{Attribute, Block, Dictionary, Ir, OpName, Region, Result, Type, Value};

pub(super) fn merge_equal_blocks(ir: &mut Ir, region: Region) -> Result<bool> {
    let mut candidates = later_blocks(ir, region);
    let position: FxHashMap<Block, usize> = candidates.iter().copied().zip(0..).collect();
    let mut changed = false;
    while !candidates.is_empty() {
        // A merge changes only the survivor and its predecessors, so only they are looked at again.
        let mut affected = Vec::new();
        for siblings in groups(&candidates, |block| Some(block.successors(ir).to_vec())) {
            let affected_before = affected.len();
            for equivalent in groups(&siblings, |block| structure(ir, block)) {
                if merge(ir, &equivalent)? {
                    changed = true;
                    affected.push(equivalent[0]);
                    affected.extend(equivalent[0].predecessors(ir));
                }
            }
            if affected.len() > affected_before {
                affected.extend(siblings);
            }
        }
        affected.retain(|block| !block.is_erased(ir) && position.contains_key(block));
        affected.sort_by_key(|block| position[block]);
        affected.dedup();
        candidates = affected;
    }
    Ok(changed)
}

/// The sets of two or more blocks that have the same key, in the order of `blocks`.
fn groups<K: Hash + Eq>(blocks: &[Block], key: impl Fn(Block) -> Option<K>) -> Vec<Vec<Block>> {
    let mut groups = Vec::<Vec<Block>>::new();
    let mut index = FxHashMap::default();
    for (block, key) in blocks.iter().filter_map(|&block| Some((block, key(block)?))) {
        let group = *index.entry(key).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(block);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Two blocks with the same successors can merge if they consist of the same parts.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Op(OpName, Dictionary, usize),
    Property(Option<Attribute>),
    Defines(Type),
    /// The use of the block's n-th value.
    UsesOwn(usize),
    /// The use of an outside value, which may become an argument.
    UsesAny(Type),
    /// The use of a result of a branch, which that branch could not pass as an argument.
    Uses(Value),
}

/// The key by which blocks are compared. `None` if `block` holds other blocks, or if its values are used outside it.
fn structure(ir: &Ir, block: Block) -> Option<Vec<Part>> {
    let values = block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
    let own: FxHashMap<Value, usize> = values.copied().zip(0..).collect();
    let is_used_outside = own.keys().flat_map(|value| value.users(ir)).any(|user| user.block(ir) != Some(block));
    if is_used_outside || block.ops(ir).flat_map(|op| op.regions(ir)).any(|region| !region.is_empty(ir)) {
        return None;
    }
    let mut parts: Vec<Part> = block.argument_types(ir).map(Part::Defines).collect();
    for op in block.ops(ir) {
        parts.push(Part::Op(op.name(ir), op.discardable_attrs(ir), op.regions(ir).len()));
        parts.extend(op.properties(ir).iter().copied().map(Part::Property));
        parts.extend(op.result_types(ir).map(Part::Defines));
        parts.extend(op.operands(ir).iter().map(|&operand| match own.get(&operand) {
            Some(&index) => Part::UsesOwn(index),
            None if operand.defining_op(ir).is_some_and(|op| !op.successors(ir).is_empty()) => Part::Uses(operand),
            None => Part::UsesAny(operand.ty(ir)),
        }));
    }
    Some(parts)
}

/// Merges the `equivalent` blocks into the first of them, unless that needs arguments which some branch cannot pass.
fn merge(ir: &mut Ir, equivalent: &[Block]) -> Result<bool> {
    let survivor = equivalent[0];
    let operands_of = |block: Block| block.ops(ir).flat_map(|op| op.operands(ir)).copied().collect::<Vec<_>>();
    let operands: Vec<Vec<Value>> = equivalent.iter().map(|&block| operands_of(block)).collect();
    let uses = survivor.ops(ir).flat_map(|op| (0..op.operands(ir).len()).map(move |index| (op, index)));

    // For each operand that differs, what it is in each block.
    let differences: Vec<_> = uses
        .enumerate()
        .map(|(position, usage)| (usage, operands.iter().map(|operands| operands[position]).collect::<Vec<_>>()))
        .filter(|(_, values)| values[0].block(ir) != Some(survivor) && values.iter().any(|&value| value != values[0]))
        .collect();
    if !differences.is_empty() && !equivalent.iter().all(|&block| edge::are_all_branches(ir, block)) {
        return Ok(false);
    }

    let mut arguments = FxHashMap::default();
    let mut passed = Vec::new();
    for ((op, index), values) in &differences {
        let argument = *arguments.entry(values).or_insert_with(|| {
            passed.push(values);
            ir.add_argument(survivor, values[0].ty(ir), values[0].location(ir))
        });
        ir.set_operand(*op, *index, argument);
    }
    if !passed.is_empty() {
        let numbered: Vec<(Block, usize)> = equivalent.iter().copied().zip(0..).collect();
        edge::edit_operands(ir, &numbered, |&member, _, operands| {
            operands.extend(passed.iter().map(|values| values[member]))
        });
    }
    for &block in &equivalent[1..] {
        ir.replace_block_uses(block, survivor);
    }
    ir.erase_blocks(&equivalent[1..])?;
    Ok(true)
}
