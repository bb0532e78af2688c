//! Erases the ops and block arguments that nothing needs, even where they use each other in a cycle.
//!
//! The analysis is optimistic: everything is dead until it is marked live. The roots are the ops that must stay even if
//! unused, and liveness flows backwards along use-def chains until both worklists are empty. An operand that a branch
//! only forwards is live only if the block argument that receives it is. Each op and argument is marked at most once.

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
            live.mark_op(op);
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
    op_worklist: Vec<Op>,
    value_worklist: Vec<Value>,
}

impl Liveness {
    fn mark_op(&mut self, op: Op) {
        if !std::mem::replace(&mut self.ops[op], true) {
            self.op_worklist.push(op);
        }
    }

    fn mark_value(&mut self, ir: &Ir, value: Value) {
        if let Some(op) = value.defining_op(ir) {
            self.mark_op(op);
        } else if !std::mem::replace(&mut self.arguments[value], true) {
            self.value_worklist.extend(self.incoming.remove(&value).into_iter().flatten());
        }
    }

    fn propagate(&mut self, ir: &Ir) {
        loop {
            if let Some(value) = self.value_worklist.pop() {
                self.mark_value(ir, value);
            } else if let Some(op) = self.op_worklist.pop() {
                if !op.successors(ir).is_empty() && op.has_trait::<Terminator>(ir) {
                    self.mark_branch_operands(ir, op);
                } else {
                    for &operand in op.operands(ir) {
                        self.mark_value(ir, operand);
                    }
                }
            } else {
                return;
            }
        }
    }

    /// An operand that a branch only forwards is live if the argument that receives it is.
    fn mark_branch_operands(&mut self, ir: &Ir, op: Op) {
        let operands = op.operands(ir);
        let edges = Edge::all_from(ir, op);
        let mut is_forwarded = vec![false; operands.len()];
        for (index, target) in op.successors(ir).iter().enumerate() {
            for (position, &argument) in target.arguments(ir).iter().enumerate() {
                let Some(operand) = edges.get(index).and_then(|edge| edge.operand_for(position)) else {
                    self.value_worklist.push(argument);
                    continue;
                };
                is_forwarded[operand] = true;
                if self.arguments[argument] {
                    self.value_worklist.push(operands[operand]);
                } else {
                    self.incoming.entry(argument).or_default().push(operands[operand]);
                }
            }
        }
        for (&operand, is_forwarded) in operands.iter().zip(is_forwarded) {
            if !is_forwarded {
                self.value_worklist.push(operand);
            }
        }
    }
}
