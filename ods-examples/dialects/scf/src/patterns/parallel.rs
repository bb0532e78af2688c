//! Patterns for `scf.parallel`.

use opdef::prelude::*;
use opdef_arith::index_value;

use super::{Shrunk, only_op, shrink};
use crate::ParallelOp;
use crate::bounds::unzip;
use crate::lower::inline_reductions;

impl Canonicalize for ParallelOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(remove_trivial_dimensions).add(merge_nested);
    }
}

/// Creates a loop like `op` with other bounds, and gives it the blocks of `body`.
fn with_bounds(rewriter: &mut Rewriter, op: ParallelOp, bounds: &[LoopBounds], body: Region) -> Option<ParallelOp> {
    let [lower, upper, steps] =
        unzip(bounds).map(|list| list.map(|entry| index_value(rewriter, entry)).collect::<Vec<_>>());
    let types: Vec<Type> = op.result_types(rewriter).collect();
    let new = rewriter.create(ParallelOp::build(lower, upper, steps, op.init_values(rewriter)).returning(types));
    let region = new.region(rewriter);
    rewriter.move_blocks(body, region, None)?;
    Some(new)
}

fn remove_trivial_dimensions(op: ParallelOp, rewriter: &mut Rewriter) -> Option<()> {
    let region = op.region(rewriter);
    let body = region.entry(rewriter)?;
    let results = match shrink(rewriter, op, body)? {
        Shrunk::Empty => op.init_values(rewriter).to_vec(),
        Shrunk::To(bounds) if bounds.is_empty() => {
            let reduce = body.last_op(rewriter)?;
            let initial = op.init_values(rewriter).to_vec();
            rewriter.inline_block(body, InsertPoint::Before(*op), &[])?;
            inline_reductions(rewriter, reduce, &initial)?
        }
        Shrunk::To(bounds) => with_bounds(rewriter, op, &bounds, region)?.results(rewriter).to_vec(),
    };
    rewriter.replace(op, results)
}

/// A loop that holds only another, whose bounds are the same in every iteration, is one with more dimensions.
fn merge_nested(outer: ParallelOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let inner = only_op::<ParallelOp>(ir, outer.region(ir))?;
    let is_rectangular = inner.operands(ir).iter().all(|&value| outer.is_defined_outside(ir, value));
    if !is_rectangular || !outer.results(ir).is_empty() || !inner.results(ir).is_empty() {
        return None;
    }
    let bounds = [outer.bounds(ir)?, inner.bounds(ir)?].concat();
    let variables = outer.induction_variables(ir).to_vec();
    let region = inner.region(ir);
    let body = inner.region(ir).entry(ir)?;

    for (index, old) in variables.into_iter().enumerate() {
        let location = old.location(rewriter);
        let new = rewriter.insert_argument(body, index, Type::INDEX, location);
        rewriter.replace_all_uses(old, new);
    }
    with_bounds(rewriter, outer, &bounds, region)?;
    rewriter.erase(outer)
}
