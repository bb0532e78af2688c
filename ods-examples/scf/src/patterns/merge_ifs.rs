//! Patterns that make one `scf.if` of two.

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef_arith::{AndIOp, SelectOp};

use super::{does_nothing, negated, only_op, replace_inside};
use crate::{IfOp, YieldOp, terminator, yielded};

/// Whether one op's condition is the negation of the other's (`true`), or the same (`false`), if it is either.
pub(super) fn are_opposed(ir: &Ir, first: IfOp, second: IfOp) -> Option<bool> {
    let (condition, other) = (first.condition(ir), second.condition(ir));
    let is_negated = negated(ir, other) == Some(condition) || negated(ir, condition) == Some(other);
    (is_negated || condition == other).then_some(is_negated)
}

/// Merges an op with the one before it, if their conditions are the same or each other's negation.
pub(super) fn merge_consecutive(second: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let first = second.previous(ir)?.cast::<IfOp>(ir)?;
    let (condition, is_negated) = (first.condition(ir), are_opposed(ir, first, second)?);
    let types: Vec<Type> = first.result_types(ir).chain(second.result_types(ir)).collect();

    let merged = rewriter.create(IfOp::build(condition).returning(types));
    for value in [true, false] {
        let [head, tail] = [first.region_for(rewriter, value), second.region_for(rewriter, value != is_negated)];
        for (index, known) in yielded(rewriter, head).to_vec().into_iter().enumerate() {
            let result = first.results(rewriter)[index];
            replace_inside(rewriter, tail, result, known);
        }
        concatenate(rewriter, [head, tail], merged.region_for(rewriter, value))?;
    }
    let mut results = merged.results(rewriter).to_vec();
    let later = results.split_off(first.results(rewriter).len());
    rewriter.replace(first, results)?;
    rewriter.replace(second, later)
}

/// Moves the ops of two regions, which may be empty, into one block that yields what both did.
fn concatenate(rewriter: &mut Rewriter, [head, tail]: [Region; 2], target: Region) -> Option<()> {
    let (first_yield, last_yield) = (terminator(rewriter, head), terminator(rewriter, tail));
    rewriter.move_blocks(head, target, None)?;
    let (Some(first_yield), Some(last_yield)) = (first_yield, last_yield) else {
        return rewriter.move_blocks(tail, target, None);
    };
    let values = [first_yield.operands(rewriter), last_yield.operands(rewriter)].concat();
    let block = tail.entry(rewriter)?;
    rewriter.inline_block(block, InsertPoint::After(first_yield), &[])?;
    rewriter.set_operands(last_yield, values);
    rewriter.erase(first_yield)
}

/// Merges an op with the only op that it holds, under the conjunction of their conditions.
pub(super) fn merge_nested(outer: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let inner = only_op::<IfOp>(ir, outer.then_region(ir))?;
    (does_nothing(ir, outer.else_region(ir)) && does_nothing(ir, inner.else_region(ir))).then_some(())?;
    let otherwise = yielded(ir, outer.else_region(ir)).to_vec();
    let mut then = yielded(ir, outer.then_region(ir)).to_vec();
    // The results that depend on the outer condition alone.
    let mut selected = Vec::new();
    for (index, value) in then.iter_mut().enumerate() {
        match value.definition(ir) {
            Definition::Result(op, position) if op == *inner => {
                (yielded(ir, inner.else_region(ir))[position] == otherwise[index]).then_some(())?;
                *value = yielded(ir, inner.then_region(ir))[position];
            }
            _ => selected.push(index),
        }
    }
    let (condition, types) = (outer.condition(ir), outer.result_types(ir).collect::<Vec<_>>());
    let (body, last) = (inner.then_region(ir), terminator(ir, inner.then_region(ir))?);

    let both = rewriter.create_value(AndIOp::build(condition, inner.condition(rewriter)));
    let merged = rewriter.create(IfOp::build(both).returning(types));
    let mut results = merged.results(rewriter).to_vec();
    rewriter.set_point(InsertPoint::Before(*merged));
    for index in selected {
        results[index] = rewriter.create_value(SelectOp::build(condition, then[index], otherwise[index]));
    }
    let (then_region, else_region) = (merged.then_region(rewriter), merged.else_region(rewriter));
    rewriter.move_blocks(body, then_region, None)?;
    rewriter.set_operands(last, then);
    if !otherwise.is_empty() {
        rewriter.fill(else_region, []).1.create(YieldOp::build(otherwise));
    }
    rewriter.replace(outer, results)
}
