//! Finding the slots that can be promoted together.

use opdef::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::frontier::Dominators;
use crate::{Access, PromotableAccess, PromotableSlot, Slot};

pub(super) type User = Dyn<dyn PromotableAccess>;

/// What an op does with what a slot holds.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) reads: bool,
    pub(super) writes: bool,
}

/// A slot that can be promoted, with its users.
pub(super) struct Candidate {
    pub(super) allocation: Dyn<dyn PromotableSlot>,
    pub(super) slot: Slot,
    pub(super) accesses: Vec<(User, Touch)>,
    pub(super) observers: Vec<User>,
    pub(super) markers: Vec<Op>,
}

/// Slots of which no two share a user. Elsewhere, a slot is a position in `slots`.
#[derive(Default)]
pub(super) struct Candidates {
    pub(super) slots: Vec<Candidate>,
    /// The slot of each allocation.
    pub(super) allocations: FxHashMap<Op, usize>,
    /// The slot of each access.
    pub(super) accesses: FxHashMap<Op, (usize, User, Touch)>,
    /// For each op with regions, the slots from outside it that are written in it.
    pub(super) written_inside: FxHashMap<Op, Vec<usize>>,
    /// For each block, the slots whose values may merge there.
    pub(super) merges: FxHashMap<Block, Vec<usize>>,
    /// Of the regions that have several blocks, as far as needed.
    pub(super) dominators: FxHashMap<Region, Dominators>,
    claimed: FxHashSet<Op>,
}

impl Candidates {
    pub(super) fn find(ir: &Ir, allocations: &[Dyn<dyn PromotableSlot>]) -> Self {
        let mut candidates = Self::default();
        for &allocation in allocations {
            if let Some(candidate) = Candidate::new(ir, allocation) {
                candidates.add_if_possible(ir, candidate);
            }
        }
        candidates
    }

    fn add_if_possible(&mut self, ir: &Ir, candidate: Candidate) {
        if candidate.users().any(|user| self.claimed.contains(&user)) {
            return;
        }
        let Some(holders) = candidate.holders(ir) else { return };
        let merge_blocks = self.merge_blocks(ir, &candidate, &holders);
        if !merge_blocks.iter().flat_map(|block| block.uses(ir)).all(|edge| edge.op.is::<dyn Branch>(ir)) {
            return;
        }
        let slot = self.slots.len();
        for block in merge_blocks {
            self.merges.entry(block).or_default().push(slot);
        }
        for (holder, _) in holders.into_iter().filter(|(_, touch)| touch.writes) {
            self.written_inside.entry(holder).or_default().push(slot);
        }
        self.allocations.insert(*candidate.allocation, slot);
        self.accesses.extend(candidate.accesses.iter().map(|&(user, touch)| (*user, (slot, user, touch))));
        self.claimed.extend(candidate.users());
        self.slots.push(candidate);
    }

    fn merge_blocks(&mut self, ir: &Ir, candidate: &Candidate, holders: &FxHashMap<Op, Touch>) -> Vec<Block> {
        let allocation = (*candidate.allocation, Touch { reads: false, writes: true });
        let accesses = candidate.accesses.iter().map(|&(user, touch)| (*user, touch));
        let touches = accesses.chain(holders.iter().map(|(&op, &touch)| (op, touch))).chain([allocation]);

        let mut regions: FxHashMap<Region, FxHashMap<Block, BlockSummary>> = FxHashMap::default();
        for (op, touch) in touches.filter(|(_, touch)| touch.reads || touch.writes) {
            let (Some(block), Some(region)) = (op.block(ir), op.parent_region(ir)) else { continue };
            if region.single_block(ir).is_none() {
                let first = BlockSummary { first: op, first_reads: touch.reads, writes: false };
                regions.entry(region).or_default().entry(block).or_insert(first).add(ir, op, touch);
            }
        }

        let mut merge_blocks = Vec::new();
        for (region, blocks) in regions {
            let dominators = self.dominators.entry(region).or_insert_with(|| Dominators::new(ir, region));
            let positions = |select: fn(&BlockSummary) -> bool| -> Vec<usize> {
                let selected = blocks.iter().filter(|(_, summary)| select(summary));
                selected.filter_map(|(block, _)| dominators.positions.get(block).copied()).collect()
            };
            let writers = positions(|summary| summary.writes);
            // In a nested region, the terminators may read the slot too.
            let is_home = candidate.allocation.parent_region(ir) == Some(region);
            let readers = is_home.then(|| positions(|summary| summary.first_reads));
            merge_blocks.extend(dominators.merge_blocks(ir, writers, readers.as_deref()));
        }
        merge_blocks
    }
}

/// What one block does with one slot.
struct BlockSummary {
    first: Op,
    first_reads: bool,
    writes: bool,
}

impl BlockSummary {
    fn add(&mut self, ir: &Ir, op: Op, touch: Touch) {
        self.writes |= touch.writes;
        if op.is_before(ir, self.first) {
            self.first = op;
            self.first_reads = touch.reads;
        }
    }
}

impl Candidate {
    fn new(ir: &Ir, allocation: Dyn<dyn PromotableSlot>) -> Option<Self> {
        let slot = allocation.promotable_slot(ir)?;
        let mut candidate = Self { allocation, slot, accesses: Vec::new(), observers: Vec::new(), markers: Vec::new() };
        for op in slot.pointer.users(ir) {
            // An op that uses the pointer twice may store it in the slot itself.
            if op.operands(ir).iter().filter(|&&operand| operand == slot.pointer).count() > 1 {
                return None;
            }
            let user = op.cast::<dyn PromotableAccess>(ir)?;
            match user.access(ir, slot)? {
                Access::Load(value) | Access::Store(value) if value == slot.pointer || value.ty(ir) != slot.ty => {
                    return None;
                }
                Access::Load(_) => candidate.accesses.push((user, Touch { reads: true, writes: false })),
                Access::Store(_) => candidate.accesses.push((user, Touch { reads: false, writes: true })),
                Access::Custom { reads, writes } => candidate.accesses.push((user, Touch { reads, writes })),
                Access::Observer => candidate.observers.push(user),
                Access::Marker => candidate.markers.push(op),
            }
        }
        candidate.markers = with_their_users(ir, std::mem::take(&mut candidate.markers), slot.ty)?;
        Some(candidate)
    }

    pub(super) fn users(&self) -> impl Iterator<Item = Op> {
        let accesses = self.accesses.iter().map(|(user, _)| user);
        accesses.chain(&self.observers).map(|&user| *user).chain(self.markers.iter().copied())
    }

    /// The ops between the allocation and its accesses, if the slot's value can go through all of them.
    fn holders(&self, ir: &Ir) -> Option<FxHashMap<Op, Touch>> {
        let home = self.allocation.parent_region(ir).filter(|region| region.has_ssa_dominance(ir))?;
        let mut holders: FxHashMap<Op, Touch> = FxHashMap::default();
        for &(user, Touch { writes, .. }) in self.accesses.iter().filter(|(_, touch)| touch.reads || touch.writes) {
            let mut region = user.parent_region(ir)?;
            while region != home {
                let holder = region.parent(ir)?;
                if holders.get(&holder).is_some_and(|known| known.writes || !writes) {
                    break;
                }
                let branch = holder.cast::<dyn RegionBranch>(ir).filter(|_| region.has_ssa_dominance(ir))?;
                if writes && !can_pass_more(ir, branch) {
                    return None;
                }
                // Its regions may not run, so what it leaves in the slot may be what it found there.
                holders.insert(holder, Touch { reads: true, writes });
                region = holder.parent_region(ir)?;
            }
        }
        Some(holders)
    }
}

/// An empty region needs a terminator before it can pass a value.
fn can_pass_more(ir: &Ir, op: Dyn<dyn RegionBranch>) -> bool {
    let can_fill = op.name(ir).implicit_terminator().is_some();
    op.is_resizable(ir) && (can_fill || op.regions(ir).iter().all(|region| !region.is_empty(ir)))
}

/// `markers` and all that depends on their results, if that is only markers.
fn with_their_users(ir: &Ir, mut markers: Vec<Op>, ty: Type) -> Option<Vec<Op>> {
    let mut seen: FxHashSet<Op> = markers.iter().copied().collect();
    let mut next = 0;
    while let Some(&marker) = markers.get(next) {
        next += 1;
        for &pointer in marker.results(ir) {
            for user in pointer.users(ir) {
                if user.cast::<dyn PromotableAccess>(ir)?.access(ir, Slot { pointer, ty })? != Access::Marker {
                    return None;
                }
                if seen.insert(user) {
                    markers.push(user);
                }
            }
        }
    }
    Some(markers)
}
