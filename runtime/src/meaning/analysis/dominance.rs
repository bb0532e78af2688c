//! Dominance among ops, values and blocks, across nested regions.
//!
//! A query across regions first moves the second op or block up to its ancestor in the region of the first. Two blocks
//! are then compared in that region's dominator tree, which is built on demand, and two ops of one block by their
//! order. In a graph region, every op dominates every other.

use rustc_hash::FxHashMap;

use super::DominatorTree;
use crate::interfaces::RegionKinds;
use crate::ir::Definition;
use crate::traits::GraphRegions;
use crate::{Block, Ir, Op, Region, Value};

impl Region {
    /// Whether a value must be defined before it is used here.
    ///
    /// That is not so in a graph region, nor in a region of an unregistered op that has at most one block.
    pub fn has_ssa_dominance(self, ir: &Ir) -> bool {
        let has_branches = self.entry(ir) != self.last_block(ir);
        has_branches || self.parent(ir).is_none_or(|op| op.name(ir).is_registered() && !self.is_graph(ir))
    }

    /// Whether the region's op declares it to be a graph.
    pub(crate) fn is_graph(self, ir: &Ir) -> bool {
        self.parent(ir).is_some_and(|op| {
            op.has_trait::<GraphRegions>(ir)
                || op.cast::<dyn RegionKinds>(ir).is_some_and(|op| op.is_graph_region(ir, self.index(ir)))
        })
    }
}

/// The block of `region` that is `block` or holds it.
fn block_in(ir: &Ir, region: Region, block: Block) -> Option<Block> {
    std::iter::successors(Some(block), |block| block.parent(ir)?.block(ir))
        .find(|block| block.region(ir) == Some(region))
}

/// The trees of the regions that were asked about. A region of one block needs none.
#[derive(Clone, Debug, Default)]
struct Trees<const POST: bool>(FxHashMap<Region, DominatorTree>);

impl<const POST: bool> Trees<POST> {
    fn get(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        let build = if POST { DominatorTree::post } else { DominatorTree::new };
        self.0.entry(region).or_insert_with(|| build(ir, region))
    }

    fn block_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        let Some(region) = a.region(ir) else { return a == b };
        block_in(ir, region, b).is_some_and(|b| a == b || self.get(ir, region).dominates(a, b))
    }

    /// `if_enclosing` is the answer for a `b` that is `a` or lies inside it.
    fn op_dominates(&mut self, ir: &Ir, a: Op, b: Op, if_enclosing: bool) -> bool {
        let Some((block, region)) = a.block(ir).and_then(|block| Some((block, block.region(ir)?))) else {
            return if_enclosing && a.contains(ir, b);
        };
        let Some(b) = region.ancestor_of(ir, b) else { return false };
        match b.block(ir) {
            Some(other) if other != block => self.get(ir, region).dominates(block, other),
            _ if a == b => if_enclosing || !region.has_ssa_dominance(ir),
            _ => a.is_before(ir, b) != POST || !region.has_ssa_dominance(ir),
        }
    }
}

/// Answers dominance queries: whether control must pass one place to reach another.
///
/// It works out each region when first asked. Ops may be added, moved and erased between questions, but a
/// change to the blocks or branches of a region needs [`Dominance::invalidate`].
#[derive(Clone, Debug, Default)]
pub struct Dominance(Trees<false>);

impl Dominance {
    /// An analysis that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dominator tree of a region.
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.0.get(ir, region)
    }

    /// Forgets what is known of a region.
    pub fn invalidate(&mut self, region: Region) {
        self.0.0.remove(&region);
    }

    /// Whether a path leads to the block from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir) || block.region(ir).is_some_and(|region| self.tree(ir, region).contains(block))
    }

    /// Whether `b` is `a`, lies inside it, or is reached only through it.
    pub fn dominates(&mut self, ir: &Ir, a: impl Into<Op>, b: impl Into<Op>) -> bool {
        let a = a.into();
        let b = b.into();
        self.0.op_dominates(ir, a, b, true)
    }

    /// As [`Dominance::dominates`], but an op does not dominate itself, unless it is in a graph region.
    pub fn properly_dominates(&mut self, ir: &Ir, a: impl Into<Op>, b: impl Into<Op>) -> bool {
        let a = a.into();
        let b = b.into();
        self.0.op_dominates(ir, a, b, a != b)
    }

    /// Whether `b` is `a`, lies inside it, or is reached only through it.
    pub fn block_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        self.0.block_dominates(ir, a, b)
    }

    /// Whether `op` may use `value`. An op's results do not dominate its own regions.
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, op: impl Into<Op>) -> bool {
        let op = op.into();
        match value.definition(ir) {
            Definition::Result(definer, _) => !definer.is_erased(ir) && self.0.op_dominates(ir, definer, op, false),
            Definition::Argument(block, _) => op.block(ir).is_some_and(|user| self.block_dominates(ir, block, user)),
            Definition::Outside => false,
        }
    }

    /// The nearest block that dominates both, which may be in different regions.
    pub fn common_dominator(&mut self, ir: &Ir, a: Block, b: Block) -> Option<Block> {
        let mut outwards = std::iter::successors(Some(a), |block| block.parent(ir)?.block(ir));
        let (a, b) = outwards.find_map(|a| Some((a, block_in(ir, a.region(ir)?, b)?)))?;
        if a == b { Some(a) } else { self.tree(ir, a.region(ir)?).common_dominator(a, b) }
    }
}

/// Answers post-dominance queries. It is computed and invalidated as [`Dominance`] is.
#[derive(Clone, Debug, Default)]
pub struct PostDominance(Trees<true>);

impl PostDominance {
    /// An analysis that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The post-dominator tree of a region.
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.0.get(ir, region)
    }

    /// Forgets what is known of a region.
    pub fn invalidate(&mut self, region: Region) {
        self.0.0.remove(&region);
    }

    /// Whether `b` is `a`, lies inside it, or leaves the region only through it.
    pub fn post_dominates(&mut self, ir: &Ir, a: impl Into<Op>, b: impl Into<Op>) -> bool {
        let a = a.into();
        let b = b.into();
        self.0.op_dominates(ir, a, b, true)
    }

    /// Whether `b` is `a`, lies inside it, or leaves the region only through it.
    pub fn block_post_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        self.0.block_dominates(ir, a, b)
    }
}
