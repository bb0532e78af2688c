//! Common subexpression elimination.
//!
//! The pass walks the dominator tree of each region in pre-order, with a scoped hash table of the available ops. The
//! invariants are:
//!
//! - Every op in the table dominates the op being visited, except in a graph region, which has no dominance. Leaving a
//!   subtree or a region removes the ops that it added.
//! - An op that may be isolated from above starts with an empty table.
//! - The operands of an op in the table do not change, since they are part of its key.
//! - Nothing is erased until the walk is over.

mod barriers;
mod known;

use self::barriers::Barriers;
use self::known::KnownOps;
use super::scope::{for_each_scope, is_scope};
use crate::analysis::DominatorTree;
use crate::effects::{EffectKind, NeverDead, RecursiveMemoryEffects};
use crate::pass::{Pass, Run, Statistic};
use crate::traits::{IsolatedFromAbove, Terminator};
use crate::{Block, Ir, Op, Region, Result, stack};

/// Replaces each op with an equal one that has already run, and erases the dead ops that it meets.
#[derive(Debug, Pass)]
#[pass(name = "cse")]
pub struct Cse {
    /// Ops merged or erased.
    removed: Statistic,
}

impl Run for Cse {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = cse(ir, root)?;
        self.removed.add(count);
        Ok(())
    }
}

/// Does the work of [`Cse`] inside `root`, and returns how many ops it erased.
///
/// An effect-free op is replaced by an [equivalent](Op::is_equivalent) op that dominates it. An op that only reads
/// is replaced by an equivalent op in the same block, if nothing between them may write what it reads.
///
/// # Errors
///
/// Only if the IR is invalid.
pub fn cse(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    for_each_scope(ir, root, &|ir, scope, nested_scopes| {
        let mut merger = Merger { ir, known: KnownOps::default(), to_erase: Vec::new(), nested_scopes };
        merger.visit_regions(scope);
        let to_erase = merger.to_erase;
        for &op in &to_erase {
            ir.erase_op(op)?;
        }
        Ok(to_erase.len())
    })
}

struct Merger<'a> {
    ir: &'a mut Ir,
    known: KnownOps,
    /// Erased at the end, so that the order of the visit does not decide what is dead.
    to_erase: Vec<Op>,
    nested_scopes: &'a mut Vec<Op>,
}

impl Merger<'_> {
    fn visit_regions(&mut self, op: Op) {
        for index in 0..op.regions(self.ir).len() {
            let region = op.regions(self.ir)[index];
            let outside = self.known.mark();
            stack::grow(|| self.visit_region(region));
            self.known.forget_since(outside);
        }
    }

    fn visit_region(&mut self, region: Region) {
        let is_graph = !region.has_ssa_dominance(self.ir);
        if let Some(block) = region.single_block(self.ir) {
            return self.visit_block(block, is_graph);
        }
        if is_graph || region.is_empty(self.ir) {
            return;
        }
        let tree = DominatorTree::new(self.ir, region);
        let mut dominators = Vec::new();
        for block in tree.pre_order() {
            while let Some((_, mark)) = dominators.pop_if(|(above, _)| Some(*above) != tree.parent(block)) {
                self.known.forget_since(mark);
            }
            dominators.push((block, self.known.mark()));
            self.visit_block(block, false);
        }
    }

    fn visit_block(&mut self, block: Block, is_graph: bool) {
        let mut barriers = Barriers::new(self.ir, block);
        let mut next = block.first_op(self.ir);
        while let Some(op) = next {
            next = op.next(self.ir);
            if !op.regions(self.ir).is_empty() {
                self.visit_inside(op);
            }
            if op.is_trivially_dead(self.ir) {
                self.to_erase.push(op);
            } else if let Some(earlier) = self.find_available(op, &mut barriers) {
                self.merge(op, earlier, is_graph);
            }
        }
    }

    fn visit_inside(&mut self, op: Op) {
        if is_scope(self.ir, op) {
            self.nested_scopes.push(op);
        } else if op.might_have_trait::<IsolatedFromAbove>(self.ir) {
            let outside = std::mem::take(&mut self.known);
            self.visit_regions(op);
            self.known = outside;
        } else {
            self.visit_regions(op);
        }
    }

    /// The available op that can replace `op`. If there is none, `op` may become available itself.
    fn find_available(&mut self, op: Op, barriers: &mut Barriers) -> Option<Op> {
        let ir = &*self.ir;
        let has_branches = |region: &Region| region.blocks(ir).nth(1).is_some();
        if op.has_trait::<Terminator>(ir) || op.regions(ir).iter().any(has_branches) {
            return None;
        }
        if op.is_effect_free(ir) {
            return self.known.find_or_add(ir, op, |_| true);
        }
        let only_reads = |effects: &[crate::effects::Effect]| effects.iter().all(|it| it.kind == EffectKind::Read);
        let mut reads = op.own_effects(ir).filter(|effects| !effects.is_empty() && only_reads(effects))?;
        if op.has_trait::<RecursiveMemoryEffects>(ir) {
            reads = op.effects(ir).filter(|effects| only_reads(effects))?.into();
        }
        if op.effect_sources(ir).any(|source| source.has_trait::<NeverDead>(ir)) {
            return None;
        }
        self.known.find_or_add(ir, op, |earlier| {
            earlier.block(ir) == op.block(ir) && !barriers.lie_between(ir, earlier, op, &reads)
        })
    }

    fn merge(&mut self, op: Op, earlier: Op, is_graph: bool) {
        for index in 0..op.results(self.ir).len() {
            let old = op.results(self.ir)[index];
            let new = earlier.results(self.ir)[index];
            // In a graph region a user may be in the table already, where its operands are part of its key.
            self.ir.replace_uses_if(old, new, |ir, usage| !is_graph || !self.known.contains(ir, usage.op));
        }
        if op.is_unused(self.ir) {
            self.ir.note_replacement(op, earlier);
            self.to_erase.push(op);
        }
        if earlier.location(self.ir).is_unknown() {
            self.ir.set_location(earlier, op.location(self.ir));
        }
    }
}
