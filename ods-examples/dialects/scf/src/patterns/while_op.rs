//! Patterns for `scf.while`.

use std::collections::HashSet;

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef_arith::CmpIOp;

use super::{constant, does_nothing, replace_inside};
use crate::{IfOp, WhileOp, terminator, yielded};

impl Canonicalize for WhileOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(passed_condition_is_true).add(repeated_comparison_is_known).add(pass_arguments_in_order);
        patterns.add(move_guarded_ops_down).add_region_branch::<Self>();
    }
}

/// The arguments of the second region that receive `value`.
fn receivers(ir: &Ir, op: WhileOp, value: Value) -> impl Iterator<Item = Value> {
    let passed = op.condition_op(ir).map_or(&[][..], |last| last.args(ir));
    passed
        .iter()
        .zip(op.after(ir).arguments(ir))
        .filter(move |(passed, _)| **passed == value)
        .map(|(_, &argument)| argument)
}

/// The second region runs only if the condition is true.
fn passed_condition_is_true(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let condition = op.condition_op(rewriter)?.condition(rewriter);
    let arguments: Vec<Value> =
        receivers(rewriter, op, condition).filter(|argument| !argument.is_unused(rewriter)).collect();
    let truth = (!arguments.is_empty()).then(|| constant(rewriter, true))?;
    for argument in arguments {
        rewriter.replace_all_uses(argument, truth);
    }
    Some(())
}

/// The second region need not repeat the comparison that let it run, nor its inverse.
fn repeated_comparison_is_known(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let test = op.condition_op(ir)?.condition(ir).defined_by::<CmpIOp>(ir)?;
    let predicate = test.predicate(ir);
    let mut known = Vec::new();
    for (side, &value) in test.operands(ir).iter().enumerate() {
        for again in
            receivers(ir, op, value).flat_map(|argument| argument.users(ir)).filter_map(|user| user.cast::<CmpIOp>(ir))
        {
            let is_related = again.predicate(ir) == predicate || again.predicate(ir) == predicate.inverted();
            if is_related && again.operands(ir)[1 - side] == test.operands(ir)[1 - side] {
                known.push((again, again.predicate(ir) == predicate));
            }
        }
    }
    if known.is_empty() {
        return None;
    }
    for (again, answer) in known {
        let answer = constant(rewriter, answer);
        rewriter.replace(again, answer)?;
    }
    Some(())
}

/// If the first region passes on its own arguments in another order, the second takes them in their order.
fn pass_arguments_in_order(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let last = op.condition_op(ir)?;
    let first = op.before(ir).entry(ir)?;
    let second = op.after(ir).entry(ir)?;
    let own = first.arguments(ir);
    let passed = last.args(ir);
    if own.len() != passed.len() || own == passed {
        return None;
    }
    let positions = passed.iter().map(|value| match value.definition(ir) {
        Definition::Argument(block, index) if block == first => Some(index),
        _ => None,
    });
    let positions: Vec<usize> = positions.collect::<Option<_>>()?;
    if positions.iter().collect::<HashSet<_>>().len() != own.len() {
        return None;
    }
    let own = own.to_vec();
    let types = first.argument_types(ir).collect::<Vec<_>>();

    last.set_args(rewriter, own);
    let new = rewriter.create(WhileOp::build(op.inits(rewriter)).returning(&types));
    let before = op.before(rewriter);
    let target = new.before(rewriter);
    let after = new.after(rewriter);
    rewriter.move_blocks(before, target, None)?;
    let body = rewriter.append_block(after, types);
    let reorder = |values: &[Value]| positions.iter().map(|&index| values[index]).collect::<Vec<_>>();
    let arguments = reorder(body.arguments(rewriter));
    let results = reorder(new.results(rewriter));
    rewriter.inline_block(second, InsertPoint::End(body), &arguments)?;
    rewriter.replace(op, results)
}

/// What an `scf.if` does last in the first region, under the loop's own condition, belongs in the second region.
fn move_guarded_ops_down(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let last = op.condition_op(ir)?;
    let guard = last.previous(ir)?.cast::<IfOp>(ir)?;
    if guard.condition(ir) != last.condition(ir) || !does_nothing(ir, guard.else_region(ir)) {
        return None;
    }
    let guarded = guard.then_region(ir);
    let body = op.after(ir).entry(ir)?;
    let count = op.results(ir).len();
    let guarded_block = guarded.entry(ir)?;
    let guarded_yield = terminator(ir, guarded)?;

    // What the guarded ops use from the first region has to be passed along.
    let mut seen = HashSet::new();
    let before = Some(op.before(ir));
    let used = guarded.ops(ir).flat_map(|op| op.walk_post_order(ir)).flat_map(|op| op.operands(ir)).copied();
    let extra: Vec<Value> = used.filter(|&value| value.region(ir) == before && seen.insert(value)).collect();
    let mut passed = [last.args(ir), &extra].concat();
    for value in extra {
        let ty = value.ty(rewriter);
        let location = op.location(rewriter);
        let argument = rewriter.add_argument(body, ty, location);
        replace_inside(rewriter, guarded, value, argument);
    }
    for (index, value) in passed.iter_mut().enumerate() {
        if let Definition::Result(definer, position) = value.definition(rewriter)
            && definer == *guard
        {
            let argument = body.arguments(rewriter)[index];
            let computed = guarded_yield.operands(rewriter)[position];
            rewriter.replace_all_uses(argument, computed);
            *value = yielded(rewriter, guard.else_region(rewriter))[position];
        }
    }
    let types: Vec<Type> = rewriter.types_of(&passed).collect();
    let new = rewriter.create(WhileOp::build(op.inits(rewriter)).returning(types));
    rewriter.move_regions(op, new)?;
    last.set_args(rewriter, passed);
    rewriter.erase(guarded_yield)?;
    rewriter.inline_block(guarded_block, InsertPoint::Start(body), &[])?;
    rewriter.erase(guard)?;
    rewriter.replace(op, new.results(rewriter)[..count].to_vec())
}
