//! Turning parallel loops into nests of `scf.for`.

use opdef::prelude::*;
use opdef_arith::index_value;

use crate::bounds::unzip;
use crate::{ForOp, ForallOp, ParallelOp, ReduceOp, YieldOp};

pub(super) fn lower_forall(op: ForallOp, rewriter: &mut Rewriter) -> Option<()> {
    let last = op.in_parallel(rewriter).filter(|_| op.outputs(rewriter).is_empty())?;
    let bounds = op.bounds(rewriter)?;
    let [lower, upper, steps] =
        unzip(&bounds).map(|list| list.map(|entry| index_value(rewriter, entry)).collect::<Vec<_>>());
    let parallel = rewriter.create(ParallelOp::build(lower, upper, steps, []).returning([]));
    rewriter.move_regions(op, parallel)?;
    rewriter.at(InsertPoint::Before(*last)).create(ReduceOp::build([], 0));
    rewriter.erase(last)?;
    rewriter.erase(op)
}

pub(super) fn lower_parallel(op: ParallelOp, rewriter: &mut Rewriter) -> Option<()> {
    let body = op.region(rewriter).entry(rewriter)?;
    let reduce = body.last_op(rewriter)?;
    let types = op.result_types(rewriter).collect::<Vec<_>>();
    let mut carried = op.init_values(rewriter).to_vec();
    let mut variables = Vec::new();
    let mut loops = Vec::new();
    for LoopBounds { lower, upper, step } in op.bounds(rewriter)? {
        let [lower, upper, step] = [lower, upper, step].map(|entry| index_value(rewriter, entry));
        let nested = rewriter.create(ForOp::build(lower, upper, step, &carried).returning(&types));
        let region = nested.region(rewriter);
        let block = rewriter.append_block(region, [Type::INDEX].into_iter().chain(types.iter().copied()));
        variables.push(block.arguments(rewriter)[0]);
        carried = nested.carried_values(rewriter).to_vec();
        loops.push((nested, block));
        rewriter.set_point(InsertPoint::End(block));
    }
    let innermost = rewriter.point();
    rewriter.inline_block(body, innermost, &variables)?;
    let mut results = inline_reductions(rewriter, reduce, &carried)?;
    for (nested, block) in loops.into_iter().rev() {
        rewriter.at(InsertPoint::End(block)).create(YieldOp::build(results));
        results = nested.results(rewriter).to_vec();
    }
    rewriter.replace(op, results)
}

/// Replaces an `scf.reduce` with its regions, which combine its values with those `so_far`. Returns what comes out.
pub(crate) fn inline_reductions(rewriter: &mut Rewriter, reduce: Op, so_far: &[Value]) -> Option<Vec<Value>> {
    let mut results = Vec::new();
    for (index, &earlier) in so_far.iter().enumerate() {
        let block = reduce.regions(rewriter)[index].entry(rewriter)?;
        let last = block.last_op(rewriter)?;
        let part = reduce.operands(rewriter)[index];
        rewriter.inline_block(block, InsertPoint::Before(reduce), &[earlier, part])?;
        results.extend(last.operands(rewriter));
        rewriter.erase(last)?;
    }
    rewriter.erase(reduce)?;
    Some(results)
}
