//! Finding the definition that reaches each read, and the merges that those need.
//!
//! The walk follows the dominator tree, so a definition is visited before every read that it reaches. `current` holds
//! the definition of each slot at the op that is being visited, and a log restores it on the way back up.

use opdef::prelude::*;
use opdef::stack;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{Candidates, Touch, User};
use super::frontier::Dominators;

/// Where the value in a slot comes from.
#[derive(Clone, Copy)]
pub(super) enum Definition {
    /// From no store.
    Initial,
    /// From the step at this position.
    Written(usize),
    /// From the merge at this position: as the argument of a block, or else as the result of an op.
    Merged(usize, Option<Block>),
}

/// One access.
pub(super) struct Step {
    pub(super) slot: usize,
    pub(super) user: User,
    pub(super) writes: bool,
    /// What reaches it, if it reads.
    pub(super) reads: Option<Definition>,
}

/// An op that passes a value to a merge.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    /// A branch, along the edge to the successor at this position.
    Branch(Op, usize),
    /// A terminator that leaves its region.
    Terminator(Op),
    /// The op with the regions, as an operand or from each region that is empty.
    Holder,
}

/// The values of one slot that meet at a block, or that one op passes between its regions.
pub(super) struct Merge {
    pub(super) slot: usize,
    /// The op with the regions.
    pub(super) holder: Option<Op>,
    /// The blocks that get an argument.
    pub(super) blocks: Vec<Block>,
    pub(super) incoming: Vec<(Sender, Definition)>,
    pub(super) is_live: bool,
}

pub(super) struct Renaming {
    /// In an order in which each comes after those that dominate it.
    pub(super) steps: Vec<Step>,
    pub(super) merges: Vec<Merge>,
    /// For each slot, whether its initial value is needed.
    pub(super) needs_initial: Vec<bool>,
}

pub(super) fn rename(ir: &Ir, scope: Op, candidates: &mut Candidates) -> Renaming {
    let count = candidates.slots.len();
    let mut walk = Walk {
        ir,
        dominators: std::mem::take(&mut candidates.dominators),
        candidates,
        renaming: Renaming { steps: Vec::new(), merges: Vec::new(), needs_initial: vec![false; count] },
        block_merges: FxHashMap::default(),
        current: vec![Definition::Initial; count],
        log: Vec::new(),
        is_reachable: true,
    };
    for &region in scope.regions(ir) {
        walk.region(region, &(0..0));
    }
    walk.renaming.mark_live();
    walk.renaming
}

impl Renaming {
    fn mark_live(&mut self) {
        let mut worklist: Vec<_> = self.steps.iter().filter_map(|step| Some((step.slot, step.reads?))).collect();
        while let Some((slot, definition)) = worklist.pop() {
            match definition {
                Definition::Initial => self.needs_initial[slot] = true,
                Definition::Merged(merge, _) if !self.merges[merge].is_live => {
                    self.merges[merge].is_live = true;
                    worklist.extend(self.merges[merge].incoming.iter().map(|&(_, definition)| (slot, definition)));
                }
                _ => {}
            }
        }
    }
}

/// The positions of some merges.
type Merges = std::ops::Range<usize>;

struct Walk<'a> {
    ir: &'a Ir,
    candidates: &'a Candidates,
    dominators: FxHashMap<Region, Dominators>,
    renaming: Renaming,
    block_merges: FxHashMap<Block, Merges>,
    current: Vec<Definition>,
    /// Slots with their earlier definitions.
    log: Vec<(usize, Definition)>,
    is_reachable: bool,
}

impl Walk<'_> {
    /// Unreachable blocks are in no order, so they read nothing that another block defines.
    fn definition(&self, slot: usize) -> Definition {
        if self.is_reachable { self.current[slot] } else { Definition::Initial }
    }

    fn define(&mut self, slot: usize, definition: Definition) {
        self.log.push((slot, std::mem::replace(&mut self.current[slot], definition)));
    }

    fn define_merged(&mut self, merges: &Merges, receiver: Option<Block>) {
        for merge in merges.clone() {
            self.define(self.renaming.merges[merge].slot, Definition::Merged(merge, receiver));
        }
    }

    fn undo_to(&mut self, length: usize) {
        for (slot, definition) in self.log.drain(length..).rev() {
            self.current[slot] = definition;
        }
    }

    fn add_merges(&mut self, slots: &[usize], holder: Option<Op>, blocks: &[Block]) -> Merges {
        let merges = &mut self.renaming.merges;
        let first = merges.len();
        let new = |&slot| Merge { slot, holder, blocks: blocks.to_vec(), incoming: Vec::new(), is_live: false };
        merges.extend(slots.iter().map(new));
        first..merges.len()
    }

    fn merges_at(&mut self, block: Block) -> Merges {
        let Some(slots) = self.candidates.merges.get(&block) else { return 0..0 };
        if !self.block_merges.contains_key(&block) {
            let merges = self.add_merges(slots, None, &[block]);
            self.block_merges.insert(block, merges);
        }
        self.block_merges[&block].clone()
    }

    fn send(&mut self, merges: &Merges, sender: Sender) {
        for merge in merges.clone() {
            let definition = self.definition(self.renaming.merges[merge].slot);
            self.renaming.merges[merge].incoming.push((sender, definition));
        }
    }

    /// Visits `region`, whose terminators send to `exits`.
    fn region(&mut self, region: Region, exits: &Merges) {
        let ir = self.ir;
        if let Some(block) = region.single_block(ir) {
            return self.block(block, exits);
        }
        let dominators = self.dominators.remove(&region).unwrap_or_else(|| Dominators::new(ir, region));
        // For each block above the current one, where its subtree ends and how long the log was before it.
        let mut path: Vec<(usize, usize)> = Vec::new();
        for (position, &block) in dominators.blocks.iter().enumerate() {
            while let Some((_, length)) = path.pop_if(|(end, _)| *end <= position) {
                self.undo_to(length);
            }
            path.push((dominators.ends[position], self.log.len()));
            self.block(block, exits);
        }
        let was_reachable = std::mem::replace(&mut self.is_reachable, false);
        for block in region.blocks(ir).filter(|block| !dominators.positions.contains_key(block)) {
            self.block(block, exits);
        }
        self.is_reachable = was_reachable;
    }

    fn block(&mut self, block: Block, exits: &Merges) {
        let ir = self.ir;
        let own = self.merges_at(block);
        self.define_merged(&own, Some(block));
        for op in block.ops(ir) {
            self.op(op);
        }
        let Some(last) = block.last_op(ir) else { return };
        for (index, &successor) in last.successors(ir).iter().enumerate() {
            let merges = self.merges_at(successor);
            self.send(&merges, Sender::Branch(last, index));
        }
        if last.has_trait::<ReturnLike>(ir) || last.is::<dyn RegionBranchTerminator>(ir) {
            self.send(exits, Sender::Terminator(last));
        }
    }

    fn op(&mut self, op: Op) {
        if let Some(&(slot, user, Touch { reads, writes })) = self.candidates.accesses.get(&op) {
            let step = Step { slot, user, writes, reads: reads.then(|| self.definition(slot)) };
            if writes {
                self.define(slot, Definition::Written(self.renaming.steps.len()));
            }
            self.renaming.steps.push(step);
        } else if let Some(&slot) = self.candidates.allocations.get(&op) {
            self.define(slot, Definition::Initial);
        } else if !op.regions(self.ir).is_empty() && !op.has_trait::<IsolatedFromAbove>(self.ir) {
            stack::grow(|| self.holder(op));
        }
    }

    fn holder(&mut self, op: Op) {
        let ir = self.ir;
        let written = self.candidates.written_inside.get(&op).map_or(&[][..], Vec::as_slice);
        let branch = op.cast::<dyn RegionBranch>(ir).filter(|_| !written.is_empty());
        let reentered = branch.map(|branch| reentered_regions(ir, branch)).unwrap_or_default();
        let entries = op.regions(ir).iter().filter(|region| reentered.contains(region));
        let entries: Vec<Block> = entries.filter_map(|region| region.entry(ir)).collect();
        let merges = self.add_merges(written, Some(op), &entries);
        if branch.is_some_and(|branch| passes_itself(ir, branch, &reentered)) {
            self.send(&merges, Sender::Holder);
        }
        for &region in op.regions(ir) {
            let length = self.log.len();
            if reentered.contains(&region) {
                self.define_merged(&merges, region.entry(ir));
            }
            self.region(region, &merges);
            self.undo_to(length);
        }
        self.define_merged(&merges, None);
    }
}

/// The regions that a terminator leads to. Only those need an argument, as any other sees the value from outside.
fn reentered_regions(ir: &Ir, op: Dyn<dyn RegionBranch>) -> FxHashSet<Region> {
    let mut regions = FxHashSet::default();
    for &region in op.regions(ir) {
        for &place in op.next_places(ir, region.into()).iter() {
            if let Place::Region(next) = place {
                regions.insert(next);
            }
        }
    }
    regions
}

/// Whether the value from before `op` goes straight to an argument or a result.
fn passes_itself(ir: &Ir, op: Dyn<dyn RegionBranch>, reentered: &FxHashSet<Region>) -> bool {
    op.next_places(ir, Place::Parent).iter().any(|place| match place {
        Place::Parent => true,
        Place::Region(region) => reentered.contains(region),
    })
}
