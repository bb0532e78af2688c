//! Where the values of a slot merge: the iterated dominance frontier of its stores, as far as the slot may be live.
//!
//! As Sreedhar and Gao show, the frontier of a block is the targets of those *join edges* that leave its dominator
//! subtree for a level no deeper than its own. With the blocks in pre-order, those edges are in one range, which a
//! segment tree of levels searches. So no frontier is stored, and no subtree is walked for each slot.

use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};

use opdef::analysis::DominatorTree;
use opdef::{Block, Ir, Region};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many edges the search for a slot's live range may follow for each block that uses the slot.
const LIVENESS_BUDGET: usize = 32;

/// The reachable blocks of a region. A block's *position* is its place in the pre-order of the dominator tree.
pub(super) struct Dominators {
    pub(super) blocks: Vec<Block>,
    pub(super) positions: FxHashMap<Block, usize>,
    /// For each block, the position after the last that it dominates.
    pub(super) ends: Vec<usize>,
    levels: Vec<usize>,
    /// For each block, the first of its join edges.
    first_edges: Vec<usize>,
    /// The target of each join edge.
    targets: Vec<usize>,
    /// A complete binary tree over the join edges, with its root at 1.
    segments: Vec<Segment>,
    /// Counts the searches.
    search: usize,
}

#[derive(Clone, Copy)]
struct Segment {
    /// The least and the greatest level of the targets.
    min: usize,
    max: usize,
    /// The latest search that has nothing more to find here.
    exhausted_by: usize,
}

impl Dominators {
    pub(super) fn new(ir: &Ir, region: Region) -> Self {
        let tree = DominatorTree::new(ir, region);
        let blocks: Vec<Block> = tree.pre_order().collect();
        let positions: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let parents: Vec<usize> =
            blocks.iter().map(|&block| tree.parent(block).map_or(0, |it| positions[&it])).collect();
        let mut levels = vec![0; blocks.len()];
        let mut ends: Vec<usize> = (1..=blocks.len()).collect();
        for position in 1..blocks.len() {
            levels[position] = levels[parents[position]] + 1;
        }
        for position in (1..blocks.len()).rev() {
            ends[parents[position]] = ends[parents[position]].max(ends[position]);
        }

        let mut first_edges = vec![0];
        let mut targets = Vec::new();
        for (position, block) in blocks.iter().enumerate() {
            let successors = block.successors(ir).iter().map(|successor| positions[successor]);
            targets.extend(successors.filter(|&target| parents[target] != position));
            first_edges.push(targets.len());
        }
        let segments = segment_tree(targets.iter().map(|&target| levels[target]));
        Self { blocks, positions, ends, levels, first_edges, targets, segments, search: 0 }
    }

    /// The blocks that need an argument for a slot. `writers` write it, and `readers`, if they are all known, read it
    /// before they write it. The answer may have blocks at which the slot is not live.
    pub(super) fn merge_blocks(&mut self, ir: &Ir, mut writers: Vec<usize>, readers: Option<&[usize]>) -> Vec<Block> {
        let Some(readers) = readers else { return self.iterated_frontier(&writers, 0, None) };
        let (Some(&first), Some(&last)) = (readers.iter().min(), readers.iter().max()) else { return Vec::new() };
        // The slot is live only below a write that dominates every read.
        let mut floor = 0;
        if let Some(top) = writers.iter().copied().filter(|&writer| writer < first && last < self.ends[writer]).max() {
            floor = self.levels[top] + 1;
            writers.retain(|writer| (top + 1..self.ends[top]).contains(writer));
        }
        if writers.is_empty() {
            return Vec::new();
        }
        let live = self.short_live_range(ir, &writers, readers, floor);
        let floor = live.iter().flatten().map(|&block| self.levels[block]).min().unwrap_or(floor);
        self.iterated_frontier(&writers, floor, live.as_ref())
    }

    /// The blocks at whose start the slot is live, if they are few. Finding all for every slot takes quadratic time.
    fn short_live_range(
        &self,
        ir: &Ir,
        writers: &[usize],
        readers: &[usize],
        floor: usize,
    ) -> Option<FxHashSet<usize>> {
        let mut budget = LIVENESS_BUDGET * (writers.len() + readers.len());
        let writers: FxHashSet<usize> = writers.iter().copied().collect();
        let mut live: FxHashSet<usize> = readers.iter().copied().collect();
        let mut worklist = readers.to_vec();
        while let Some(position) = worklist.pop() {
            for predecessor in self.blocks[position].predecessors(ir) {
                budget = budget.checked_sub(1)?;
                let Some(&earlier) = self.positions.get(&predecessor) else { continue };
                if self.levels[earlier] >= floor && !writers.contains(&earlier) && live.insert(earlier) {
                    worklist.push(earlier);
                }
            }
        }
        Some(live)
    }

    /// The iterated frontier of `writers`, among the blocks that are at least `floor` deep and in `live`.
    fn iterated_frontier(&mut self, writers: &[usize], floor: usize, live: Option<&FxHashSet<usize>>) -> Vec<Block> {
        self.search += 1;
        // Deepest first, so that a segment that was searched once holds nothing for a later block.
        let mut queue: BinaryHeap<(usize, usize)> =
            writers.iter().map(|&writer| (self.levels[writer], writer)).collect();
        let mut seen = FxHashSet::default();
        let mut merges = Vec::new();
        let mut found = Vec::new();
        while let Some((level, position)) = queue.pop() {
            let edges = self.first_edges[position]..self.first_edges[self.ends[position]];
            self.find_targets(1, 0..self.segments.len() / 2, &edges, &(floor..=level), &mut found);
            for target in found.drain(..) {
                if live.is_none_or(|live| live.contains(&target)) && seen.insert(target) {
                    merges.push(self.blocks[target]);
                    queue.push((self.levels[target], target));
                }
            }
        }
        merges
    }

    /// Adds the targets of `edges` that are at one of `levels`. `node` is the segment that covers `span`.
    fn find_targets(
        &mut self,
        node: usize,
        span: Range<usize>,
        edges: &Range<usize>,
        levels: &RangeInclusive<usize>,
        found: &mut Vec<usize>,
    ) {
        let segment = &mut self.segments[node];
        let is_apart = span.end <= edges.start || edges.end <= span.start || edges.is_empty();
        if is_apart
            || segment.exhausted_by == self.search
            || segment.min > *levels.end()
            || segment.max < *levels.start()
        {
            return;
        }
        if edges.start <= span.start && span.end <= edges.end {
            segment.exhausted_by = self.search;
        }
        if span.len() == 1 {
            found.push(self.targets[span.start]);
            return;
        }
        let middle = span.start.midpoint(span.end);
        self.find_targets(2 * node, span.start..middle, edges, levels, found);
        self.find_targets(2 * node + 1, middle..span.end, edges, levels, found);
    }
}

fn segment_tree(levels: impl ExactSizeIterator<Item = usize>) -> Vec<Segment> {
    let leaves = levels.len().next_power_of_two();
    let mut segments = vec![Segment { min: usize::MAX, max: 0, exhausted_by: 0 }; 2 * leaves];
    for (leaf, level) in segments[leaves..].iter_mut().zip(levels) {
        leaf.min = level;
        leaf.max = level;
    }
    for node in (1..leaves).rev() {
        segments[node].min = segments[2 * node].min.min(segments[2 * node + 1].min);
        segments[node].max = segments[2 * node].max.max(segments[2 * node + 1].max);
    }
    segments
}
