//! The values that travel along a branch to a block's arguments.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interfaces::Branch;
use crate::{Block, Ir, Op, Value};

/// A control-flow edge, from a [`Branch`] to one of its successors.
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

    /// The position of the operand that goes to the argument at `position`.
    pub(super) fn operand_for(&self, position: usize) -> Option<usize> {
        self.operands.clone().nth(position.checked_sub(self.produced)?)
    }

    pub(super) fn value_for(&self, ir: &Ir, position: usize) -> Option<Value> {
        self.branch.operands(ir).get(self.operand_for(position)?).copied()
    }
}

/// Whether every predecessor of `block` can be made to pass other values.
pub(super) fn are_all_branches(ir: &Ir, block: Block) -> bool {
    block.uses(ir).all(|usage| usage.op.is::<dyn Branch>(ir))
}

/// Edits the operands that branches pass to each of `blocks`. `edit` gets the block's data, the position of the
/// argument that receives the first operand, and the operands. Each branch is changed once, however many successors
/// it has.
pub(super) fn edit_operands<T>(ir: &mut Ir, blocks: &[(Block, T)], edit: impl Fn(&T, usize, &mut Vec<Value>)) {
    let data: FxHashMap<Block, &T> = blocks.iter().map(|(block, data)| (*block, data)).collect();
    let mut seen = FxHashSet::default();
    let mut branches = Vec::new();
    for usage in blocks.iter().flat_map(|(block, _)| block.uses(ir)) {
        if seen.insert(usage.op)
            && let Some(branch) = usage.op.cast::<dyn Branch>(ir)
        {
            branches.push(branch);
        }
    }
    for branch in branches {
        let edited = |(edge, target): (Edge, &Block)| {
            let mut operands = branch.operands(ir).get(edge.operands).unwrap_or_default().to_vec();
            if let Some(data) = data.get(target) {
                edit(data, edge.produced, &mut operands);
            }
            operands
        };
        let lists: Vec<_> = Edge::all_from(ir, *branch).into_iter().zip(branch.successors(ir)).map(edited).collect();
        branch.set_forwarded(ir, &lists);
    }
}

/// Stops passing values to the arguments that are marked.
pub(super) fn drop_operands(ir: &mut Ir, blocks: &[(Block, Vec<bool>)]) {
    edit_operands(ir, blocks, |is_dropped, first, operands| {
        let mut is_dropped = is_dropped.iter().skip(first);
        operands.retain(|_| is_dropped.next() != Some(&true));
    });
}
