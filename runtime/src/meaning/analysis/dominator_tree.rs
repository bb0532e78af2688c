//! Dominance among the blocks of one region.
//!
//! The tree is stored in pre-order, so the blocks that a block dominates are one range, and a query takes constant
//! time. A virtual root lies above all blocks. Post-dominance is dominance in the reversed graph, where that root leads
//! to every exit and into every infinite loop.

use rustc_hash::FxHashMap;

use super::lengauer_tarjan::{Adjacency, Node, immediate_dominators};
use crate::{Block, Ir, Region};

/// Which blocks of a region dominate, or post-dominate, which others. It describes the region as it was when
/// the tree was made.
#[derive(Clone, Debug)]
pub struct DominatorTree {
    /// In pre-order, so a subtree is a range. The first entry is a root above all blocks.
    entries: Vec<Entry>,
    positions: FxHashMap<Block, u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    block: Option<Block>,
    parent: u32,
    /// The position after the last block that this one dominates.
    end: u32,
}

/// The branches of a region. Node 0 is the root, and the blocks follow in order.
struct Graph {
    blocks: Vec<Block>,
    nodes: FxHashMap<Block, Node>,
    edges: Vec<(Node, Node)>,
}

impl Graph {
    fn new(ir: &Ir, region: Region) -> Self {
        let blocks: Vec<Block> = region.blocks(ir).collect();
        let nodes: FxHashMap<Block, Node> = blocks.iter().copied().zip(1..).collect();
        let mut edges = Vec::with_capacity(2 * blocks.len());
        for (block, from) in blocks.iter().zip(1..) {
            // Invalid IR may branch out of the region.
            edges.extend(block.successors(ir).iter().filter_map(|target| Some((from, *nodes.get(target)?))));
        }
        Self { blocks, nodes, edges }
    }

    /// Reverses the edges, and adds an edge from the root to each exit and to one block of each infinite loop.
    fn reverse(&mut self, ir: &Ir) {
        self.edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        let count = self.blocks.len() + 1;
        let successors = Adjacency::new(count, self.edges.iter().copied());
        let exits = self.blocks.iter().zip(1..).filter(|(block, _)| block.successors(ir).is_empty());
        let mut reached = vec![false; count];
        let mut worklist = Vec::new();
        for start in exits.map(|(_, node)| node).chain((1..count as Node).rev()) {
            if !reached[start as usize] {
                self.edges.push((0, start));
                worklist.push(start);
            }
            while let Some(node) = worklist.pop() {
                if !std::mem::replace(&mut reached[node as usize], true) {
                    worklist.extend(successors.of(node));
                }
            }
        }
    }

    fn into_tree(self) -> DominatorTree {
        let count = self.blocks.len() + 1;
        let dominators = immediate_dominators(count, &self.edges);
        let mut sizes = vec![1_u32; count];
        for &(node, dominator) in dominators.iter().rev() {
            sizes[dominator as usize] += sizes[node as usize];
        }
        let mut entries = vec![Entry { end: sizes[0], ..Entry::default() }; dominators.len() + 1];
        let mut places = vec![0; count];
        let mut next_child = vec![1; count];
        for (node, dominator) in dominators.into_iter().map(|(node, above)| (node as usize, above as usize)) {
            let place = next_child[dominator];
            let end = place + sizes[node];
            places[node] = place;
            next_child[node] = place + 1;
            next_child[dominator] = end;
            entries[place as usize] = Entry { block: Some(self.blocks[node - 1]), parent: places[dominator], end };
        }
        let mut positions = self.nodes;
        positions.retain(|_, node| {
            *node = places[*node as usize];
            *node != 0
        });
        DominatorTree { entries, positions }
    }
}

impl DominatorTree {
    /// The dominator tree: `a` dominates `b` if every path from the entry to `b` passes through `a`.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let mut graph = Graph::new(ir, region);
        if region.entry(ir).is_some() {
            graph.edges.push((0, 1));
        }
        graph.into_tree()
    }

    /// The post-dominator tree: `a` post-dominates `b` if every path from `b` to an exit passes through `a`.
    pub(crate) fn post(ir: &Ir, region: Region) -> Self {
        let mut graph = Graph::new(ir, region);
        graph.reverse(ir);
        graph.into_tree()
    }

    /// Whether the block is in the tree. Those that the entry does not reach are in no dominator tree.
    pub fn contains(&self, block: Block) -> bool {
        self.positions.contains_key(&block)
    }

    /// Whether `a` dominates `b`. A block dominates itself and every unreachable block.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let Some(&b) = self.positions.get(&b) else { return true };
        self.positions.get(&a).is_some_and(|&a| self.spans(a, b))
    }

    fn spans(&self, a: u32, b: u32) -> bool {
        (a..self.entries[a as usize].end).contains(&b)
    }

    /// The immediate dominator.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.entries[self.entries[*self.positions.get(&block)? as usize].parent as usize].block
    }

    /// The blocks whose immediate dominator is `block`.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> {
        let position = self.positions.get(&block);
        let (mut next, end) = position.map_or((0, 0), |&position| (position + 1, self.entries[position as usize].end));
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let child = self.entries.get(next as usize)?;
            next = child.end;
            child.block
        })
    }

    /// The blocks of the tree. Each is followed at once by those that it dominates.
    pub fn pre_order(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.entries.iter().filter_map(|entry| entry.block)
    }

    /// The nearest common dominator of `a` and `b`.
    pub fn common_dominator(&self, a: Block, b: Block) -> Option<Block> {
        let mut a = *self.positions.get(&a)?;
        let b = *self.positions.get(&b)?;
        while !self.spans(a, b) {
            a = self.entries[a as usize].parent;
        }
        self.entries[a as usize].block
    }
}
