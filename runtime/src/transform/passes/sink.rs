//! Moving ops into the only branch that needs them.
//!
//! For each region that runs at most once, a worklist follows use-def chains out of the region. An op sinks once all
//! its uses are inside, to the start of the entry block, where it dominates them. If a user then fails to verify, the
//! moves are undone and the ops at fault are pinned. Each retry pins at least one more op, so the retries terminate.

use rustc_hash::{FxHashMap, FxHashSet};

use super::nesting::has_room_for;
use super::scope::{for_each_scope, region_holders};
use crate::interfaces::RegionBranch;
use crate::ir::InsertPoint;
use crate::pass::{Pass, Run, Statistic};
use crate::traits::Terminator;
use crate::{Block, Ir, Op, Region, Result, Value};

/// Moves effect-free ops into the region that holds all their users, if that region runs at most once.
#[derive(Debug, Pass)]
#[pass(name = "control-flow-sink")]
pub struct ControlFlowSink {
    /// Moves of an op into a region.
    sunk: Statistic,
}

impl Run for ControlFlowSink {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = sink(ir, root)?;
        self.sunk.add(count);
        Ok(())
    }
}

/// Does the work of [`ControlFlowSink`] inside `root`, and returns how many moves it made.
///
/// An op stays where it is if a user would no longer verify, as an affine access may not once its subscript is
/// defined in a nested region.
///
/// # Errors
///
/// Only if the IR is invalid.
pub fn sink(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    for_each_scope(ir, root, &|ir, scope, nested_scopes| {
        let holders = region_holders(ir, scope, nested_scopes);
        let mut sinker = Sinker { ir, use_counts: FxHashMap::default(), pinned: FxHashSet::default() };
        let mut moves = 0;
        for holder in holders {
            for region in regions_run_at_most_once(sinker.ir, holder) {
                moves += sinker.fill(region)?;
            }
        }
        Ok(moves)
    })
}

fn regions_run_at_most_once(ir: &Ir, op: Op) -> Vec<Region> {
    let Some(branch) = op.cast::<dyn RegionBranch>(ir) else { return Vec::new() };
    let constants: Vec<_> = op.operands(ir).iter().map(|operand| operand.constant(ir)).collect();
    let regions = op.regions(ir).iter().copied();
    regions.filter(|&region| branch.invocations(ir, region, &constants).max.is_some_and(|max| max <= 1)).collect()
}

/// An op that moved, and where it was.
type Move = (Op, InsertPoint);

struct Sinker<'a> {
    ir: &'a mut Ir,
    /// How many uses an op has. Moves do not change that.
    use_counts: FxHashMap<Op, usize>,
    /// Ops that a user needs to stay where they are.
    pinned: FxHashSet<Op>,
}

impl Sinker<'_> {
    fn fill(&mut self, region: Region) -> Result<usize> {
        let Some(entry) = region.entry(self.ir) else { return Ok(0) };
        loop {
            let moves = self.pull_into(region, entry)?;
            if !self.pin_misplaced(region, &moves) {
                return Ok(moves.len());
            }
            for &(op, origin) in moves.iter().rev() {
                self.ir.move_op(op, origin)?;
            }
        }
    }

    fn pull_into(&mut self, region: Region, entry: Block) -> Result<Vec<Move>> {
        let mut uses_inside = FxHashMap::default();
        let mut moves = Vec::new();
        let mut worklist: Vec<Op> = region.ops(self.ir).collect();
        for &user in &worklist {
            count_uses(self.ir, user, &mut uses_inside);
        }
        while let Some(user) = worklist.pop() {
            for index in 0..user.operands(self.ir).len() {
                let ir = &*self.ir;
                let Some(op) = user.operands(ir)[index].defining_op(ir) else { continue };
                let Some(block) = op.block(ir).filter(|block| block.region(ir) != Some(region)) else { continue };
                let all_uses = *self.use_counts.entry(op).or_insert_with(|| op.users(ir).count());
                if uses_inside.get(&op) == Some(&all_uses) && !self.pinned.contains(&op) && may_enter(ir, op, region) {
                    moves.push((op, op.next(ir).map_or(InsertPoint::End(block), InsertPoint::Before)));
                    count_uses(ir, op, &mut uses_inside);
                    self.ir.move_op(op, InsertPoint::Start(entry))?;
                    worklist.push(op);
                }
            }
        }
        Ok(moves)
    }

    /// Finds the users that no longer verify, and pins the moved ops on the use-def chains of their index operands.
    /// Returns whether it pinned any.
    fn pin_misplaced(&mut self, region: Region, moves: &[Move]) -> bool {
        let ir = &*self.ir;
        let is_index = |value: &&Value| value.ty(ir).is_index();
        let moved = moves.iter().map(|&(op, _)| op);
        let moved: FxHashSet<Op> = moved.filter(|op| op.results(ir).iter().any(|result| is_index(&result))).collect();
        if moved.is_empty() {
            return false;
        }
        let takes_index = |op: &Op| op.operands(ir).iter().any(|operand| is_index(&operand));
        let mut suspects: Vec<Op> =
            region.walk(ir).filter(takes_index).filter(|op| op.verify_shallow(ir).is_err()).collect();
        let mut seen = FxHashSet::default();
        let pinned_before = self.pinned.len();
        while let Some(user) = suspects.pop() {
            for op in user.operands(ir).iter().filter(is_index).filter_map(|operand| operand.defining_op(ir)) {
                if moved.contains(&op) {
                    self.pinned.insert(op);
                } else if seen.insert(op) && region.ancestor_of(ir, op).is_some() {
                    suspects.push(op);
                }
            }
        }
        self.pinned.len() > pinned_before
    }
}

/// Counts, for each op, the uses that it has in `user` and the ops inside that.
fn count_uses(ir: &Ir, user: Op, counts: &mut FxHashMap<Op, usize>) {
    for op in user.walk(ir).flat_map(|op| op.operands(ir)).filter_map(|operand| operand.defining_op(ir)) {
        *counts.entry(op).or_default() += 1;
    }
}

fn may_enter(ir: &Ir, op: Op, region: Region) -> bool {
    // In a graph, an op can use the results of one around it.
    let holds_region = || region.parent(ir).is_some_and(|holder| op.contains(ir, holder));
    let regions_may_enter = || !holds_region() && has_room_for(ir, region, [op].into_iter());
    op.is_effect_free(ir) && !op.has_trait::<Terminator>(ir) && (op.regions(ir).is_empty() || regions_may_enter())
}
