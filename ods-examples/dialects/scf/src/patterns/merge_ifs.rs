//! Patterns that make one `scf.if` of two.

use std::collections::HashSet;
use std::iter::successors;

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef_arith::SelectOp;

use super::{constant, does_nothing, negated, only_op, replace_inside};
use crate::{IfOp, YieldOp, terminator, yielded};

/// Ops merge in pairs, as in MLIR, up to this many results. Each merge makes the results anew, so past that a whole
/// run of ops merges at once.
const FEW_RESULTS: usize = 64;

/// Whether one op's condition is the negation of the other's (`true`), or the same (`false`), if it is either.
pub(super) fn are_opposed(ir: &Ir, first: IfOp, second: IfOp) -> Option<bool> {
    let condition = first.condition(ir);
    let other = second.condition(ir);
    let is_negated = negated(ir, other) == Some(condition) || negated(ir, condition) == Some(other);
    (is_negated || condition == other).then_some(is_negated)
}

/// Merges an op with the one before it, if their conditions are the same or each other's negation.
pub(super) fn merge_consecutive(second: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let first = second.previous(ir)?.cast::<IfOp>(ir)?;
    let member = |op: Op| op.cast::<IfOp>(ir).and_then(|op| Some((op, are_opposed(ir, first, op)?)));
    let mut run = vec![(first, false), member(*second)?];
    if first.results(ir).len() + second.results(ir).len() > FEW_RESULTS {
        let mut before: Vec<_> = successors(first.previous(ir), |op| op.previous(ir)).map_while(member).collect();
        before.reverse();
        run.splice(..0, before);
        run.extend(successors(second.next(ir), |op| op.next(ir)).map_while(member));
    }
    if may_break_affine_operands(ir, &run) {
        return None;
    }
    let results: Vec<Value> = run.iter().flat_map(|(op, _)| op.results(ir)).copied().collect();
    let condition = first.condition(ir);
    let types = ir.types_of(&results).collect::<Vec<_>>();

    let merged = rewriter.create(IfOp::build(condition).returning(types));
    for value in [true, false] {
        let parts: Vec<_> = run.iter().map(|&(op, is_negated)| op.region_for(rewriter, value != is_negated)).collect();
        let target = merged.region_for(rewriter, value);
        concatenate(rewriter, &parts, target)?;
        for (index, &result) in results.iter().enumerate() {
            let known = yielded(rewriter, target)[index];
            replace_inside(rewriter, target, result, known);
        }
    }
    let mut replacements = merged.results(rewriter).to_vec().into_iter();
    run.into_iter().try_for_each(|(op, _)| {
        let own: Vec<Value> = replacements.by_ref().take(op.results(rewriter).len()).collect();
        rewriter.replace(op, own)
    })
}

/// Whether an op of `run` holds affine ops, and uses an index that an earlier one computes. As a result, that index may
/// be a valid symbol. Once the ops are merged, the value inside the region takes its place, and need not be one.
fn may_break_affine_operands(ir: &Ir, run: &[(IfOp, bool)]) -> bool {
    let mut computed = HashSet::new();
    for &(member, _) in run {
        let uses_computed = |op: Op| op.operands(ir).iter().any(|operand| computed.contains(operand));
        let is_affine = |op: Op| op.name(ir).dialect() == "affine";
        if !computed.is_empty() && member.walk(ir).any(uses_computed) && member.walk(ir).any(is_affine) {
            return true;
        }
        for &region in member.regions(ir) {
            let is_local_index = |value: Value| value.ty(ir).is_index() && value.region(ir) == Some(region);
            let choices = member.results(ir).iter().zip(yielded(ir, region));
            computed.extend(choices.filter(|&(_, &value)| is_local_index(value)).map(|(&result, _)| result));
        }
    }
    false
}

/// Moves the ops of regions, which may be empty, into one block that yields what they all did.
fn concatenate(rewriter: &mut Rewriter, parts: &[Region], target: Region) -> Option<()> {
    let mut yields: Vec<Op> = parts.iter().filter_map(|&part| terminator(rewriter, part)).collect();
    for &part in parts {
        match part.entry(rewriter).zip(target.entry(rewriter)) {
            Some((block, joined)) => rewriter.inline_block(block, InsertPoint::End(joined), &[])?,
            None => rewriter.move_blocks(part, target, None)?,
        }
    }
    let values: Vec<Value> = yields.iter().flat_map(|op| op.operands(rewriter)).copied().collect();
    if let Some(last) = yields.pop().filter(|_| !yields.is_empty()) {
        rewriter.set_operands(last, values);
    }
    yields.into_iter().try_for_each(|op| rewriter.erase(op))
}

/// Merges an op with the only op that it holds, under the conjunction of their conditions.
pub(super) fn merge_nested(outer: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let inner = only_op::<IfOp>(ir, outer.then_region(ir))?;
    if !does_nothing(ir, outer.else_region(ir)) || !does_nothing(ir, inner.else_region(ir)) {
        return None;
    }
    let otherwise = yielded(ir, outer.else_region(ir)).to_vec();
    let mut then = yielded(ir, outer.then_region(ir)).to_vec();
    // The results that depend on the outer condition alone.
    let mut selected = Vec::new();
    for (index, value) in then.iter_mut().enumerate() {
        match value.definition(ir) {
            Definition::Result(op, position) if op == *inner => {
                if yielded(ir, inner.else_region(ir))[position] != otherwise[index] {
                    return None;
                }
                *value = yielded(ir, inner.then_region(ir))[position];
            }
            _ => selected.push(index),
        }
    }
    let condition = outer.condition(ir);
    let types = outer.result_types(ir).collect::<Vec<_>>();
    let body = inner.then_region(ir);
    let last = terminator(ir, inner.then_region(ir))?;

    // The inner condition may be poison where the outer one is false, and an `arith.andi` would pass that on.
    let never = constant(rewriter, false);
    let both = rewriter.create_value(SelectOp::build(condition, inner.condition(rewriter), never));
    let merged = rewriter.create(IfOp::build(both).returning(types));
    let mut results = merged.results(rewriter).to_vec();
    rewriter.set_point(InsertPoint::Before(*merged));
    for index in selected {
        results[index] = rewriter.create_value(SelectOp::build(condition, then[index], otherwise[index]));
    }
    let then_region = merged.then_region(rewriter);
    let else_region = merged.else_region(rewriter);
    rewriter.move_blocks(body, then_region, None)?;
    rewriter.set_operands(last, then);
    if !otherwise.is_empty() {
        rewriter.fill(else_region, []).1.create(YieldOp::build(otherwise));
    }
    rewriter.replace(outer, results)
}
