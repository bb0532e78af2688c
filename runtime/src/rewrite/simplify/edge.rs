//! The values that travel along a branch to a block's arguments.

use std::ops::Range;

use crate::interfaces::Branch;
use crate::{Block, Ir, Op, Value};

/// The way from an op that is a [`Branch`] to one of its successors.
pub(super) struct Edge {
    branch: Op,
    /// The number of leading arguments that get no operand.
    produced: usize,
    operands: Range<usize>,
}

impl Edge {
    /// The edge to each successor of `op`. Empty if it is no [`Branch`].
    pub(super) fn all_from(ir: &Ir, op: Op) -> Vec<Self> {
        let mut edges = Vec::new();
        if let Some(branch) = op.cast::<dyn Branch>(ir) {
            branch.for_each_forwarded(ir, &mut |operands| {
                edges.push(Self { branch: op, produced: branch.produced_count(ir, edges.len()), operands });
            });
        }
        edges
    }

    /// The edges to `block`, if all come from a [`Branch`].
    pub(super) fn all_to(ir: &Ir, block: Block) -> Option<Vec<Self>> {
        let edge = |op: Op, index| {
            let branch = op.cast::<dyn Branch>(ir)?;
            Some(Self {
                branch: op,
                produced: branch.produced_count(ir, index),
                operands: branch.forwarded_range(ir, index),
            })
        };
        block.uses(ir).map(|usage| edge(usage.op, usage.index)).collect()
    }

    /// The position of the operand that goes to the argument at `position`.
    pub(super) fn operand_for(&self, position: usize) -> Option<usize> {
        self.operands.clone().nth(position.checked_sub(self.produced)?)
    }

    pub(super) fn value_for(&self, ir: &Ir, position: usize) -> Option<Value> {
        self.branch.operands(ir).get(self.operand_for(position)?).copied()
    }
}

/// Edits what each [`Branch`] passes to `block`. `edit` also gets the position of the first value's argument.
pub(super) fn edit_operands(ir: &mut Ir, block: Block, edit: impl Fn(usize, &mut Vec<Value>)) {
    for usage in block.uses(ir).collect::<Vec<_>>() {
        if let Some(branch) = usage.op.cast::<dyn Branch>(ir) {
            let mut operands = branch.forwarded(ir, usage.index).to_vec();
            edit(branch.produced_count(ir, usage.index), &mut operands);
            branch.set_forwarded(ir, usage.index, &operands);
        }
    }
}

/// Stops passing values to the arguments of `block` that are marked.
pub(super) fn drop_operands(ir: &mut Ir, block: Block, is_dropped: &[bool]) {
    edit_operands(ir, block, |first, operands| {
        let mut is_dropped = is_dropped.iter().skip(first);
        operands.retain(|_| is_dropped.next() != Some(&true));
    });
}
