//! Patterns for `scf.forall`.

use opdef::prelude::*;
use opdef_arith::index_value;

use super::{Blur, Shrunk, shrink};
use crate::ForallOp;
use crate::bounds::Sign;

impl Canonicalize for ForallOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(share_uncast_tensors).add(absorb_constant_bounds).add(remove_needless_outputs);
        patterns.add(remove_trivial_dimensions).add(replace_constant_variables);
    }
}

/// Creates a loop with the body and the attributes of `op`.
fn rebuild(rewriter: &mut Rewriter, op: ForallOp, bounds: &[LoopBounds], outputs: &[Value]) -> Option<ForallOp> {
    let types: Vec<Type> = rewriter.types_of(outputs).collect();
    let draft = ForallOp::with_bounds(bounds, outputs).mapping_attr(op.mapping_attr(rewriter)).returning(types);
    let new = rewriter.create(draft.with_attrs(op.discardable_attrs(rewriter)));
    rewriter.move_regions(op, new)?;
    Some(new)
}

/// The ops that write to `shared`, an argument of a loop's body.
fn writes_to(ir: &Ir, shared: Value) -> impl Iterator<Item = Op> {
    let users = shared.users(ir).filter_map(|user| user.cast::<dyn ParallelCombining>(ir));
    users.filter(move |write| write.updated_destinations(ir).contains(&shared)).map(|write| *write)
}

/// Shares tensors with the sizes that casts before the loop forget. The casts move into the body and after it.
fn share_uncast_tensors(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let outputs = op.outputs(ir).iter().enumerate();
    let blurs: Vec<(usize, Blur)> =
        outputs.filter_map(|(index, &value)| Some((index, Blur::defining(ir, value)?))).collect();
    if blurs.is_empty() {
        return None;
    }
    let bounds = op.bounds(ir)?;
    let mut outputs = op.outputs(ir).to_vec();

    for &(index, blur) in blurs.iter().rev() {
        outputs[index] = blur.source;
        let shared = op.carried_values(rewriter)[index];
        let cast = blur.sharpen(rewriter, shared)?;
        let writes: Vec<Op> = writes_to(rewriter, cast).collect();
        rewriter.replace_uses_if(cast, shared, |ir, usage| {
            writes.contains(&usage.op)
                && usage.op.operands(ir).iter().rposition(|&value| value == cast) == Some(usage.index)
        });
    }
    let mut results = rebuild(rewriter, op, &bounds, &outputs)?.results(rewriter).to_vec();
    for (index, blur) in blurs {
        let ty = op.results(rewriter)[index].ty(rewriter);
        results[index] = blur.apply(rewriter, InsertPoint::Before(*op), results[index], ty);
    }
    rewriter.replace(op, results)
}

/// Bounds that are constant ops become part of the loop.
fn absorb_constant_bounds(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let old = op.lists(ir);
    let [lower, upper, steps] =
        old.map(|(statics, values)| Mixed::split(Mixed::join(statics, values).map(|entry| entry.folded(ir))));
    if old.iter().zip([&lower, &upper, &steps]).all(|(old, new)| old.1.len() == new.1.len()) {
        return None;
    }
    op.set_static_lower_bounds(rewriter, &*lower.0);
    op.set_lower_bounds(rewriter, lower.1);
    op.set_static_upper_bounds(rewriter, &*upper.0);
    op.set_upper_bounds(rewriter, upper.1);
    op.set_static_steps(rewriter, &*steps.0);
    op.set_steps(rewriter, steps.1);
    Some(())
}

/// A tensor need not be shared if nothing writes to it, or nothing reads the result.
fn remove_needless_outputs(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let pairs = op.results(ir).iter().zip(op.carried_values(ir));
    let needless: Vec<bool> =
        pairs.map(|(result, &shared)| result.is_unused(ir) || writes_to(ir, shared).next().is_none()).collect();
    if !needless.contains(&true) {
        return None;
    }
    let rank = op.rank(ir);
    let first_output = op.destination_range(ir).start;
    let body = op.region(ir).entry(ir)?;

    for index in (0..needless.len()).filter(|&index| needless[index]) {
        let [shared, result, output] =
            [op.carried_values(rewriter), op.results(rewriter), op.outputs(rewriter)].map(|values| values[index]);
        while let Some(write) = { writes_to(rewriter, shared).next() } {
            rewriter.erase(write)?;
        }
        rewriter.replace_all_uses(shared, output);
        rewriter.replace_all_uses(result, output);
    }
    let after = |start: usize| {
        let needless = &needless;
        move |index: usize| index >= start && needless[index - start]
    };
    rewriter.erase_arguments(body, after(rank))?;
    rewriter.erase_operands(*op, after(first_output));
    rewriter.erase_results(op, after(0)).map(drop)
}

fn remove_trivial_dimensions(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    // A dimension that is assigned to processors has to stay.
    if op.mapping(rewriter).is_some_and(|mapping| !mapping.is_empty()) {
        return None;
    }
    let body = op.region(rewriter).entry(rewriter)?;
    let shrunk = shrink(rewriter, op, body)?;
    let outputs = op.outputs(rewriter).to_vec();
    let results = match shrunk {
        Shrunk::Empty => outputs,
        Shrunk::To(bounds) if bounds.is_empty() => inline_only_iteration(rewriter, op, body, outputs)?,
        Shrunk::To(bounds) => rebuild(rewriter, op, &bounds, &outputs)?.results(rewriter).to_vec(),
    };
    rewriter.replace(op, results)
}

/// Puts a body that has no induction variables left before its loop, and returns the updated `tensors`.
fn inline_only_iteration(
    rewriter: &mut Rewriter,
    op: ForallOp,
    body: Block,
    mut tensors: Vec<Value>,
) -> Option<Vec<Value>> {
    let last = op.in_parallel(rewriter)?;
    let outputs = tensors.clone();
    let mut writes = Vec::new();
    for write in last.region(rewriter).ops(rewriter).filter_map(|op| op.cast::<dyn ParallelCombining>(rewriter)) {
        let shared = write.updated_destinations(rewriter).first()?;
        writes.push((write, body.arguments(rewriter).iter().position(|argument| argument == shared)?));
    }
    rewriter.inline_block(body, InsertPoint::Before(*op), &outputs)?;
    for (write, index) in writes {
        tensors[index] = write.build_sequential(rewriter, tensors[index]);
    }
    rewriter.erase(last)?;
    Some(tensors)
}

/// Even where its dimension has to stay, an induction variable that takes one value is that value.
fn replace_constant_variables(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    let mut changed = None;
    for (index, bounds) in op.bounds(rewriter)?.into_iter().enumerate() {
        let variable = op.induction_variables(rewriter)[index];
        if !variable.is_unused(rewriter) && Sign::Signed.trip_count(rewriter, bounds) == Some(1) {
            let only = index_value(rewriter, bounds.lower);
            rewriter.replace_all_uses(variable, only);
            changed = Some(());
        }
    }
    changed
}
