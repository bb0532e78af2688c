//! The walk over an op and its regions, down to the next isolated ops.
//!
//! One walk checks each op and tests whether each operand dominates its use. A failed test only sets a flag, because it
//! is no error in an unreachable block and because other errors take precedence. The exact checks of isolation and
//! dominance run only if that flag is set. Nested isolated ops are verified separately, and possibly in parallel.

use rayon::prelude::*;

use super::{invariants, uses};
use crate::analysis::Dominance;
use crate::ir::{OpView, Spot};
use crate::syntax::PrintOptions;
use crate::traits::{IsolatedFromAbove, NoTerminator, Terminator};
use crate::{Block, Diagnostic, Ir, Op, Result, Value, stack};

/// Whether the op is checked apart from the ops around it.
#[inline]
pub(super) fn starts_scope(ir: &Ir, op: Op) -> bool {
    op.has_trait::<IsolatedFromAbove>(ir) && !op.regions(ir).is_empty()
}

pub(super) fn verify(ir: &Ir, root: Op) -> Result<()> {
    let mut scope = Scope { ir, dominance: Dominance::new(), path: Vec::new(), has_undominated_use: false };
    root.warm_up(ir);
    invariants::before_regions(ir, root)?;
    scope.regions(root)?;
    // A use can leave an isolated op only as a value with no definition, which dominates nothing.
    if scope.has_undominated_use && starts_scope(ir, root) {
        uses::verify_isolation(ir, root)?;
    }
    invariants::after_regions(ir, root)?;
    if scope.has_undominated_use {
        uses::verify_dominance(ir, root, &mut scope.dominance)?;
    }
    Ok(())
}

struct Scope<'a> {
    ir: &'a Ir,
    dominance: Dominance,
    /// The places of the ops that the walk is in, outermost first.
    path: Vec<Spot>,
    /// Whether an operand does not dominate its use. That is allowed in a block that cannot be reached.
    has_undominated_use: bool,
}

impl Scope<'_> {
    fn regions(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let mut isolated = Vec::new();
        verify_entries(ir, op)?;
        stack::grow(|| {
            for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
                self.ops(block, &mut isolated).map_err(|error| misplaced_branch(ir, block).unwrap_or(error))?;
                verify_end(ir, op, block)?;
            }
            verify_each(ir, &isolated)
        })
    }

    #[inline(never)]
    fn ops(&mut self, block: Block, isolated: &mut Vec<Op>) -> Result<()> {
        let ir = self.ir;
        for view in block.views(ir) {
            let op = view.op;
            if !view.is_straight() && is_misplaced_branch(ir, op) {
                return Err(misplaced_branch_error(ir, op));
            }
            for &operand in view.operands() {
                if !self.is_plainly_before(operand, view) && !self.dominance.value_dominates(ir, operand, op) {
                    self.has_undominated_use = true;
                }
            }
            if view.regions().is_empty() {
                invariants::without_regions(ir, view)?;
            } else if starts_scope(ir, op) {
                isolated.push(op);
            } else {
                invariants::before_regions(ir, op)?;
                self.path.push(view.spot());
                self.regions(op)?;
                self.path.pop();
                invariants::after_regions(ir, op)?;
            }
        }
        Ok(())
    }

    /// Whether the walk has passed the definition of `operand` in the block of `user` or in a block around it.
    #[inline]
    fn is_plainly_before(&self, operand: Value, user: OpView<'_>) -> bool {
        let Some(definition) = user.spot_of(operand) else { return false };
        definition.precedes_in_block(user.spot()) || self.path.iter().rev().any(|&it| definition.precedes_in_block(it))
    }
}

fn verify_each(ir: &Ir, isolated: &[Op]) -> Result<()> {
    let fault = |&op: &Op| verify(ir, op).err();
    let faults: Vec<Diagnostic> = if ir.is_worth_threads(isolated) {
        isolated.par_iter().filter_map(fault).collect()
    } else {
        isolated.iter().filter_map(fault).collect()
    };
    faults.into_iter().reduce(Diagnostic::followed_by).map_or(Ok(()), Err)
}

/// Checks how the regions of `op` start.
pub(super) fn verify_entries(ir: &Ir, op: Op) -> Result<()> {
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        if entry.next(ir).is_some() && region.is_graph(ir) {
            return Err(op.error(ir, format_args!("expects graph region #{index} to have 0 or 1 blocks")));
        }
        if entry.uses(ir).next().is_some() {
            return Err(op.plain_error(ir, "entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

/// Checks how a block of `parent` ends.
fn verify_end(ir: &Ir, parent: Op, block: Block) -> Result<()> {
    let may_lack_terminator =
        || parent.might_have_trait::<NoTerminator>(ir) && block.is_entry(ir) && block.next(ir).is_none();
    match block.last_op(ir) {
        Some(last) if last.successors(ir).iter().any(|target| target.region(ir) != block.region(ir)) => {
            Err(last.error(ir, "branching to block of a different region"))
        }
        Some(last) if last.might_have_trait::<Terminator>(ir) => Ok(()),
        _ if may_lack_terminator() => Ok(()),
        Some(last) => Err(last.plain_error(ir, format_args!("block with no terminator, has {}", quote(ir, last)))),
        None => Err(parent.plain_error(ir, "empty block: expect at least a terminator")),
    }
}

/// An op as part of a message. One of several lines starts on a line of its own.
fn quote(ir: &Ir, op: Op) -> String {
    let text = op.display(ir).with(PrintOptions::new().generic(true).local_scope(true)).to_string();
    if text.contains('\n') { format!("\n{text}") } else { text }
}

#[inline]
fn is_misplaced_branch(ir: &Ir, op: Op) -> bool {
    !op.successors(ir).is_empty() && op.next(ir).is_some()
}

/// A branch in the middle of a block is reported ahead of anything else in that block.
fn misplaced_branch(ir: &Ir, block: Block) -> Option<Diagnostic> {
    block.ops(ir).find(|&op| is_misplaced_branch(ir, op)).map(|op| misplaced_branch_error(ir, op))
}

fn misplaced_branch_error(ir: &Ir, op: Op) -> Diagnostic {
    op.plain_error(ir, "operation with block successors must terminate its parent block")
}
