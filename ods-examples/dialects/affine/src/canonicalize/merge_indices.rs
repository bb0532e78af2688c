//! Linearizing coordinates that have just been delinearized.

use std::collections::HashSet;
use std::ops::Range;

use opdef::affine::AffineExpr;
use opdef::analysis::Dominance;
use opdef::ir::Definition;
use opdef::prelude::*;

use super::delinearize;
use crate::validity::Scope;
use crate::{ApplyOp, DelinearizeIndexOp, LinearizeIndexOp, Sizes, ValueMap};

/// Neighboring coordinates of a linearization that are neighboring results of one delinearization.
struct Run {
    coordinates: Range<usize>,
    source: DelinearizeIndexOp,
    first_result: usize,
    /// The size that goes with each coordinate.
    sizes: Vec<Option<Mixed>>,
}

/// Makes each [`Run`] one coordinate, which its source no longer splits.
pub(super) fn merge_adjacent_coordinates(op: LinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let mut coordinates = op.multi_index(rw).to_vec();
    let mut sizes = op.sizes(rw);
    let mut runs = Vec::new();
    let mut sources = HashSet::new();
    let mut start = 0;
    while start < coordinates.len() {
        let run = run_from(rw, op, &sizes, start).filter(|run| sources.insert(*run.source));
        start = run.as_ref().map_or(start + 1, |run| run.coordinates.end);
        runs.extend(run);
    }
    if runs.is_empty() {
        return None;
    }

    let mut replacements = Vec::new();
    for Run { coordinates: range, source, first_result, sizes: parts } in runs.into_iter().rev() {
        let position = source.linear_index(rw);
        let mut split = source.sizes(rw);
        let builder = &mut rw.at(InsertPoint::Before(*source));
        let size = product(builder, &parts);
        let mut merged = position;
        if parts.len() < split.len() {
            split.splice(first_result..first_result + parts.len(), [size]);
            let mut results = delinearize(builder, position, &split);
            merged = results[first_result];
            // Other ops may still need the parts.
            results.splice(first_result..=first_result, delinearize(builder, merged, &parts));
            replacements.push((source, results));
        }
        coordinates.splice(range.clone(), [merged]);
        sizes.splice(range, [size]);
    }
    rw.replace(op, LinearizeIndexOp::with_sizes(&coordinates, &sizes).disjoint(op.disjoint(rw)))?;
    replacements.into_iter().rev().try_for_each(|(source, results)| rw.replace(source, results))
}

fn run_from(ir: &Ir, op: LinearizeIndexOp, sizes: &Sizes, start: usize) -> Option<Run> {
    let Definition::Result(source, first_result) = op.multi_index(ir)[start].definition(ir) else { return None };
    let source = source.cast::<DelinearizeIndexOp>(ir)?;
    let theirs = source.sizes(ir);
    let own_pairs = op.multi_index(ir).iter().zip(sizes).skip(start + 1);
    let their_pairs = source.multi_index(ir).iter().zip(&theirs).skip(first_result + 1);
    let more = own_pairs.zip(their_pairs).take_while(|(own, theirs)| own == theirs).count();
    if more == 0 {
        return None;
    }
    let coordinates = start..start + 1 + more;
    let sizes = sizes[coordinates.clone()].to_vec();
    let run = Run { coordinates, source, first_result, sizes };
    // The outermost size takes no part in the arithmetic of the source, so it may differ.
    let may_differ = first_result == 0 && (start == 0 || op.disjoint(ir) && theirs[0].is_none());
    let first_fits = run.sizes[0] == theirs[first_result] || may_differ && can_move_first_size(ir, op, &run);
    // The product of the sizes takes them as symbols.
    let varies = |size: &Option<Mixed>| matches!(*size, Some(Mixed::Dynamic(size)) if Scope::around(ir, *source).is_only_dim(size));
    (first_fits && !run.sizes.iter().any(varies)).then_some(run)
}

/// Whether the source of `run` can take over the first size of the run, with what that size promises.
fn can_move_first_size(ir: &Ir, op: LinearizeIndexOp, run: &Run) -> bool {
    let Some(size) = run.sizes[0] else { return true };
    if let Mixed::Dynamic(size) = size
        && !Dominance::new().value_dominates(ir, size, *run.source)
    {
        return false;
    }
    let source_stays = run.sizes.len() == run.source.multi_index(ir).len();
    source_stays || op.disjoint(ir) && run.source.users(ir).all(|user| user == *op)
}

/// The size of several dimensions together, unless one is unknown.
fn product(builder: &mut Builder, sizes: &Sizes) -> Option<Mixed> {
    let mut expr = AffineExpr::constant(1);
    let mut symbols = Vec::new();
    for size in sizes {
        expr = match (*size)?.folded(builder) {
            Mixed::Static(size) => expr * size,
            Mixed::Dynamic(size) => {
                symbols.push(size);
                expr * AffineExpr::symbol(symbols.len() as u32 - 1)
            }
        };
    }
    let ValueMap { map, operands } = ValueMap::new(&[expr], &[], &symbols);
    Some(expr.as_constant().map_or_else(|| builder.create_value(ApplyOp::build(map, operands)).into(), Mixed::Static))
}
