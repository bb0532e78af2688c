//! Patterns for `scf.for`.

use opdef::prelude::*;

use super::shape::always_has_shape;
use super::{Blur, does_nothing};
use crate::{ForOp, terminator, yielded};

impl Canonicalize for ForOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(remove_trivial_loop).add(carry_uncast_tensor).add_region_branch::<Self>();
    }
}

/// Removes a loop that runs at most once, or that only yields the same values again and again.
fn remove_trivial_loop(op: ForOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir = &***rewriter;
    let region = op.region(rewriter);
    let results = match op.trip_count(ir)? {
        0 => op.init_args(ir),
        1 => {
            let body = region.entry(ir)?;
            let arguments = [&[op.lower_bound(ir)], op.init_args(ir)].concat();
            return rewriter.replace_with_block(op, body, &arguments);
        }
        _ if does_nothing(ir, region) && yielded(ir, region).iter().all(|&value| op.is_defined_outside(ir, value)) => {
            yielded(ir, region)
        }
        _ => return None,
    };
    rewriter.replace(op, results.to_vec())
}

/// Carries a tensor with the sizes that a cast before the loop forgets, if every iteration keeps those sizes. The
/// casts move into the body and after the loop.
fn carry_uncast_tensor(op: ForOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let blur_at = |index: usize| {
        let blur = Blur::defining(ir, op.init_args(ir)[index]).filter(|_| op.results(ir)[index].has_one_use(ir))?;
        always_has_shape(ir, op.carried_values(ir)[index], blur.source.ty(ir)).then_some((index, blur))
    };
    let (index, blur) = (0..op.results(ir).len()).find_map(blur_at)?;
    let last = terminator(ir, op.region(ir))?;
    let argument = op.carried_values(ir)[index];
    let sharp = blur.source.ty(ir);
    let mut types: Vec<Type> = op.result_types(ir).collect();
    let blurred = std::mem::replace(&mut types[index], sharp);

    let new = rewriter.rebuild(op, &types)?;
    rewriter.set_operand(new, 3 + index, blur.source);
    blur.sharpen(rewriter, argument)?;
    let next = last.operands(rewriter)[index];
    let next = blur.apply(rewriter, InsertPoint::Before(last), next, sharp);
    rewriter.set_operand(last, index, next);
    let mut results = new.results(rewriter).to_vec();
    results[index] = blur.apply(rewriter, InsertPoint::After(new), results[index], blurred);
    rewriter.replace(op, results)
}
