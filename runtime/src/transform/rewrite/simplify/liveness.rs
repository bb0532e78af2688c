//! Erases the ops and block arguments that nothing needs, even where they use each other in a cycle.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::edge::{self, Edge};
use super::later_blocks;
use crate::ir::SideTable;
use crate::traits::Terminator;
use crate::{Ir, Op, Region, Result, Value};

/// `ops` are all ops of some region in pre-order, and `branching` the regions there that have several blocks.
/// Returns whether an op was erased.
pub(super) fn erase_dead(ir: &mut Ir, ops: &[Op], branching: &[Region]) -> Result<bool> {
    let mut live = Liveness::default();
    // Users come first, so that most ops are known to be live without a look at their effects.
    for &op in ops.iter().rev() {
        if !live.ops[op] && !op.is_dead_if_unused(ir) {
            live.keep_op(op);
            live.propagate(ir);
        }
    }

    let blocks: Vec<_> = branching.iter().flat_map(|&region| later_blocks(ir, region)).collect();
    let mut dead_arguments = Vec::new();
    for block in blocks {
        let is_dead: Vec<bool> = block.arguments(ir).iter().map(|&argument| !live.arguments[argument]).collect();
        if is_dead.contains(&true) {
            dead_arguments.push((block, is_dead));
        }
    }
    edge::drop_operands(ir, &dead_arguments);
    let dead_ops: Vec<Op> = ops.iter().rev().copied().filter(|&op| !live.ops[op]).collect();
    ir.erase_ops(&dead_ops)?;
    for (block, is_dead) in dead_arguments {
        ir.erase_arguments(block, |index| is_dead[index])?;
    }
    Ok(!dead_ops.is_empty())
}

#[derive(Default)]
struct Liveness {
    ops: SideTable<Op, bool>,
    arguments: SideTable<Value, bool>,
    /// What branches pass to each argument that is not yet known to be live.
    incoming: FxHashMap<Value, SmallVec<[Value; 2]>>,
    pending_ops: Vec<Op>,
    pending_values: Vec<Value>,
}

impl Liveness {
    fn keep_op(&mut self, op: Op) {
        if !std::mem::replace(&mut self.ops[op], true) {
            self.pending_ops.push(op);
        }
    }

    fn keep_value(&mut self, ir: &Ir, value: Value) {
        if let Some(op) = value.defining_op(ir) {
            self.keep_op(op);
        } else if !std::mem::replace(&mut self.arguments[value], true) {
            self.pending_values.extend(self.incoming.remove(&value).into_iter().flatten());
        }
    }

    fn propagate(&mut self, ir: &Ir) {
        loop {
            if let Some(value) = self.pending_values.pop() {
                self.keep_value(ir, value);
            } else if let Some(op) = self.pending_ops.pop() {
                if !op.successors(ir).is_empty() && op.has_trait::<Terminator>(ir) {
                    self.keep_branch(ir, op);
                } else {
                    op.operands(ir).iter().for_each(|&operand| self.keep_value(ir, operand));
                }
            } else {
                return;
            }
        }
    }

    /// An operand that a branch only passes on is needed if the argument that receives it is.
    fn keep_branch(&mut self, ir: &Ir, op: Op) {
        let (operands, edges) = (op.operands(ir), Edge::all_from(ir, op));
        let mut is_passed_on = vec![false; operands.len()];
        for (index, target) in op.successors(ir).iter().enumerate() {
            for (position, &argument) in target.arguments(ir).iter().enumerate() {
                let Some(operand) = edges.get(index).and_then(|edge| edge.operand_for(position)) else {
                    self.pending_values.push(argument);
                    continue;
                };
                is_passed_on[operand] = true;
                if self.arguments[argument] {
                    self.pending_values.push(operands[operand]);
                } else {
                    self.incoming.entry(argument).or_default().push(operands[operand]);
                }
            }
        }
        self.pending_values
            .extend(operands.iter().zip(is_passed_on).filter(|(_, passed)| !passed).map(|(value, _)| value));
    }
}
