//! The folder of `scf.if`, and the patterns that look at one such op.

use opdef::ir::Use;
use opdef::prelude::*;
use opdef_arith::{SelectOp, XOrIOp};

use super::merge_ifs::{are_opposed, merge_consecutive, merge_nested};
use super::{constant, does_nothing, negated};
use crate::{IfOp, terminator, yielded};

impl Fold for IfOp {
    /// Swaps the regions in place of negating the condition.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let then = self.then_region(ir);
        let otherwise = self.else_region(ir);
        let condition = negated(ir, self.condition(ir))?;
        let moves = [(then.entry(ir)?, otherwise), (otherwise.entry(ir)?, then)];
        Some(Folded::in_place(move |ir| {
            self.set_condition(ir, condition);
            for (block, region) in moves {
                ir.move_block(block, region, None).expect("a block can move to another region of its op");
            }
        }))
    }
}

impl Canonicalize for IfOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(merge_consecutive).add(merge_nested).add(propagate_condition).add(select_outer_values);
        patterns.add(remove_empty_else).add(inline_known_region).add(replace_results_with_condition);
        patterns.add_region_branch::<Self>();
    }
}

/// What each of the two regions yields for each result.
fn choices(ir: &Ir, op: IfOp) -> impl Iterator<Item = (Value, Value)> {
    yielded(ir, op.then_region(ir)).iter().copied().zip(yielded(ir, op.else_region(ir)).iter().copied())
}

/// The uses of the condition inside the op, latest first, each with what the condition must be there.
fn inner_uses(ir: &Ir, op: IfOp) -> Vec<(Use, bool)> {
    const FEW_USES: usize = 64;
    let condition = op.condition(ir);
    let with_value = |usage: Use| {
        let holds = |&value: &bool| op.region_for(ir, value).ancestor_of(ir, usage.op).is_some();
        Some((usage, [true, false].into_iter().find(holds)?))
    };
    // Many ops may share one condition, and one op may hold many others, so the shorter search is taken.
    let mut inside = op.walk(ir);
    if condition.uses(ir).skip(FEW_USES).all(|_| inside.next().is_some()) {
        return condition.uses(ir).filter_map(with_value).collect();
    }
    let operands = op.walk(ir).flat_map(|op| (0..op.operands(ir).len()).map(move |index| Use { op, index }));
    let mut uses: Vec<_> =
        operands.filter(|usage| usage.op.operands(ir)[usage.index] == condition).filter_map(with_value).collect();
    uses.reverse();
    uses
}

/// Inside a region, the condition is known.
fn propagate_condition(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    const FEW_OPS: usize = 128;
    if op.condition(rewriter).constant(rewriter).is_some() {
        return None;
    }
    // A large op that is about to merge with the next one waits: searching it after every merge would be quadratic.
    let next = op.next(rewriter).and_then(|next| next.cast::<IfOp>(rewriter));
    let will_merge = next.and_then(|next| are_opposed(rewriter, op, next)).is_some();
    if will_merge && op.walk(rewriter).nth(FEW_OPS).is_some() {
        return None;
    }
    let uses = inner_uses(rewriter, op);
    let mut constants = [None; 2];
    for &(Use { op, index }, value) in &uses {
        let known = *constants[usize::from(value)].get_or_insert_with(|| constant(rewriter, value));
        rewriter.set_operand(op, index, known);
    }
    (!uses.is_empty()).then_some(())
}

/// A result that is one of two values from outside is a selection.
fn select_outer_values(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let regions = [op.then_region(ir), op.else_region(ir)];
    let is_outer =
        |(a, b): (Value, Value)| a != b && a.region(ir) != Some(regions[0]) && b.region(ir) != Some(regions[1]);
    if !choices(ir, op).any(is_outer) {
        return None;
    }
    let outer: Vec<_> = choices(ir, op).map(|choice| is_outer(choice).then_some(choice)).collect();
    let types: Vec<Type> =
        op.result_types(ir).zip(&outer).filter(|(_, outer)| outer.is_none()).map(|(ty, _)| ty).collect();
    let condition = op.condition(ir);
    let yields = [terminator(ir, regions[0])?, terminator(ir, regions[1])?];

    let new = rewriter.create(IfOp::build(condition).returning(types));
    rewriter.move_regions(op, new)?;
    rewriter.set_point(InsertPoint::Before(*new));
    let mut kept = new.results(rewriter).to_vec().into_iter();
    let results = outer.iter().map(|&choice| match choice {
        None => kept.next(),
        Some((a, b)) => Some(rewriter.create_value(SelectOp::build(condition, a, b))),
    });
    let results: Vec<Value> = results.collect::<Option<_>>()?;
    for last in yields {
        rewriter.erase_operands(last, |index| outer[index].is_some());
    }
    rewriter.replace(op, results)
}

fn remove_empty_else(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let region = op.else_region(rewriter);
    let block = region.entry(rewriter).filter(|_| op.results(rewriter).is_empty() && does_nothing(rewriter, region))?;
    rewriter.rebuild(op, &[])?;
    rewriter.erase_block(block)?;
    rewriter.erase(op)
}

fn inline_known_region(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    match op.region_for(rewriter, op.condition(rewriter).constant_as(rewriter)?).entry(rewriter) {
        Some(block) => rewriter.replace_with_block(op, block, &[]),
        None => rewriter.erase(op),
    }
}

/// A result that is true in one region and false in the other is the condition, or its negation.
fn replace_results_with_condition(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let condition = op.condition(rewriter);
    let mut changed = None;
    for (index, (a, b)) in choices(rewriter, op).enumerate().collect::<Vec<_>>() {
        let result = op.results(rewriter)[index];
        let value = match (a.constant_as(rewriter), b.constant_as(rewriter)) {
            _ if result.is_unused(rewriter) => continue,
            (Some(true), Some(false)) => condition,
            (Some(false), Some(true)) => {
                let one = constant(rewriter, true);
                rewriter.create_value(XOrIOp::build(condition, one))
            }
            _ => continue,
        };
        rewriter.replace_all_uses(result, value);
        changed = Some(());
    }
    changed
}
