//! Where matching starts, and how it gets to the ops that are not among the root's inputs.

use std::collections::VecDeque;

use opdef::prelude::*;
use opdef_pdl::{OperationOp, PatternOp, ResultOp, ResultsOp};
use rustc_hash::{FxHashMap, FxHashSet};

/// The handle of the op at which matching starts, and a way up to each other op that nothing in the pattern uses.
pub(super) struct Route {
    pub(super) root: Value,
    /// Each starts at a handle that is known by then, and goes from inputs to their users.
    pub(super) climbs: Vec<Vec<Value>>,
}

/// The handles below an op, nearest first.
struct Cone {
    top: Value,
    /// Each with the number of ops above it.
    handles: Vec<(Value, usize)>,
    user: FxHashMap<Value, Value>,
}

/// The handles through which `handle` is matched: the operands of an op, or the op of a result.
fn inputs(ir: &Ir, handle: Value) -> &[Value] {
    match handle.defining_op(ir) {
        Some(op) if let Some(op) = op.cast::<OperationOp>(ir) => op.operand_values(ir),
        Some(op) if op.is::<ResultOp>(ir) || op.is::<ResultsOp>(ir) => op.operands(ir),
        _ => &[],
    }
}

impl Cone {
    fn new(ir: &Ir, top: Value) -> Self {
        let mut cone = Self { top, handles: Vec::new(), user: FxHashMap::default() };
        let mut pending = VecDeque::from([(top, 0)]);
        while let Some((handle, depth)) = pending.pop_front() {
            cone.handles.push((handle, depth));
            let below = depth + usize::from(handle.defined_by::<OperationOp>(ir).is_some());
            for &input in inputs(ir, handle) {
                cone.user.entry(input).or_insert_with(|| {
                    pending.push_back((input, below));
                    handle
                });
            }
        }
        cone
    }
}

impl Route {
    /// Takes the root that the pattern names, or else the one from which the fewest users must be searched.
    pub(super) fn new(ir: &Ir, pattern: PatternOp) -> Result<Self> {
        let named = pattern.rewriter(ir).and_then(|rewrite| rewrite.root(ir));
        let ops: Vec<Value> =
            pattern.children(ir).filter_map(|op| Some(op.cast::<OperationOp>(ir)?.result(ir))).collect();
        let results = ops.iter().flat_map(|&op| inputs(ir, op));
        let used: FxHashSet<Value> = results.flat_map(|&result| inputs(ir, result)).copied().collect();
        let tops = ops.into_iter().filter(|op| !used.contains(op) || named == Some(*op));
        let cones: Vec<Cone> = tops.map(|top| Cone::new(ir, top)).collect();

        let starts = cones.iter().filter(|cone| named.is_none_or(|root| root == cone.top));
        let cheapest = starts.filter_map(|start| Self::from(start, &cones)).min_by_key(|&(cost, _)| cost);
        let complaint = "has an operation that no chain of operands and results connects to its root";
        cheapest.map(|(_, route)| route).ok_or_else(|| pattern.error(ir, complaint))
    }

    /// Always climbs to the op that is nearest to what is known.
    fn from(start: &Cone, cones: &[Cone]) -> Option<(usize, Self)> {
        let mut known: FxHashSet<Value> = start.handles.iter().map(|&(handle, _)| handle).collect();
        let mut cost = 0;
        let mut climbs = Vec::new();
        while cones.iter().any(|cone| !known.contains(&cone.top)) {
            let ways = cones.iter().filter(|cone| !known.contains(&cone.top)).flat_map(|cone| {
                cone.handles
                    .iter()
                    .filter(|(handle, _)| known.contains(handle))
                    .map(move |&(foot, height)| (height, foot, cone))
            });
            let (height, foot, cone) = ways.min_by_key(|&(height, ..)| height)?;
            cost += height;
            climbs.push(std::iter::successors(Some(foot), |handle| cone.user.get(handle).copied()).collect());
            known.extend(cone.handles.iter().map(|&(handle, _)| handle));
        }
        Some((cost, Self { root: start.top, climbs }))
    }
}
