//! Lowering to `arith`, `memref` and `scf`.

mod control;
mod expand;
mod linearize;
mod parallel;

use opdef::builtin::UnrealizedConversionCastOp;
use opdef::convert::{Conversion, Target};
use opdef::prelude::*;
use opdef_memref as memref;
use opdef_ub::PoisonAttr;

use self::control::{lower_for, lower_if, lower_yield};
use self::expand::{expand_all, expand_extremum};
use self::linearize::{lower_delinearize, lower_linearize};
use self::parallel::lower_parallel;
use crate::value_map::Extremum;
use crate::{
    AppliesMap, ApplyOp, DelinearizeIndexOp, DmaStartOp, DmaWaitOp, LinearizeIndexOp, LoadOp, MaxOp, MinOp, PrefetchOp,
    StoreOp,
};

/// Replaces affine ops with arithmetic, `memref` accesses and `scf` control flow.
///
/// It fails on vector loads and stores, and on a division by a constant that is not positive. A reduction
/// over signed or unsigned integers computes on signless ones, through `builtin.unrealized_conversion_cast`.
#[derive(Debug, Pass)]
#[pass(name = "lower-affine")]
#[non_exhaustive]
pub struct LowerAffine;

impl Run for LowerAffine {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let patterns = lowering_patterns();
        // Folders look at the ops that compute their operands, so those ops go last, and users first.
        let target = Target::new()
            .legal_dialects(["arith", "memref", "scf", "ub"])
            .legal::<UnrealizedConversionCastOp>()
            .dialect_legal_if("affine", computes_indices);
        Conversion::new(&target, &patterns).partial(ir, root)?;
        let rest: Vec<Op> = root.walk(ir).filter(|&op| op != root && computes_indices(ir, op)).collect();
        for op in rest.into_iter().rev() {
            if !folds_to_poison(ir, op) {
                ir.fold_op(op)?;
            }
        }
        let target = Target::new().illegal_dialects(["affine"]).others_legal_if(|_, _| true);
        Conversion::new(&target, &patterns).fold(false).partial(ir, root)
    }
}

/// Such an op is expanded, so that a division by zero is still reported.
fn folds_to_poison(ir: &Ir, op: Op) -> bool {
    op.try_fold(ir).is_some_and(|folded| folded.results() == [PoisonAttr.into()])
}

fn computes_indices(ir: &Ir, op: Op) -> bool {
    [ApplyOp::NAME, MinOp::NAME, MaxOp::NAME, DelinearizeIndexOp::NAME, LinearizeIndexOp::NAME].contains(&op.name(ir))
}

/// The patterns of [`LowerAffine`].
pub fn lowering_patterns() -> Patterns {
    let mut patterns = Patterns::new();
    patterns.add(lower_apply).add(lower_min).add(lower_max).add(lower_delinearize).add(lower_linearize);
    patterns.add(lower_load).add(lower_store).add(lower_prefetch).add(lower_dma_start).add(lower_dma_wait);
    patterns.add(lower_for).add(lower_if).add(lower_parallel).add(lower_yield);
    patterns
}

fn lower_apply(op: ApplyOp, rw: &mut Rewriter) -> Option<()> {
    let results = expand_all(&op.value_map(rw), rw)?;
    rw.replace(op, results)
}

fn lower_min(op: MinOp, rw: &mut Rewriter) -> Option<()> {
    let least = expand_extremum(&op.value_map(rw), Extremum::Min, rw)?;
    rw.replace(op, least)
}

fn lower_max(op: MaxOp, rw: &mut Rewriter) -> Option<()> {
    let greatest = expand_extremum(&op.value_map(rw), Extremum::Max, rw)?;
    rw.replace(op, greatest)
}

fn lower_load(op: LoadOp, rw: &mut Rewriter) -> Option<()> {
    let indices = expand_all(&op.value_map(rw), rw)?;
    rw.replace(op, memref::LoadOp::build(op.memref(rw), indices))
}

fn lower_store(op: StoreOp, rw: &mut Rewriter) -> Option<()> {
    let indices = expand_all(&op.value_map(rw), rw)?;
    rw.replace(op, memref::StoreOp::build(op.value(rw), op.memref(rw), indices))
}

fn lower_prefetch(op: PrefetchOp, rw: &mut Rewriter) -> Option<()> {
    let indices = expand_all(&op.value_map(rw), rw)?;
    let is_write = op.is_write(rw);
    let locality = op.locality_hint(rw);
    let is_data = op.is_data_cache(rw);
    rw.replace(op, memref::PrefetchOp::build(op.memref(rw), indices, is_write, locality, is_data))
}

fn lower_dma_start(op: DmaStartOp, rw: &mut Rewriter) -> Option<()> {
    let (elements, counts) = op.parts(rw).ok()?;
    let count = counts[0];
    let stride = counts[1..].try_into().ok();
    let indices = elements.iter().map(|element| expand_all(&element.subscripts, rw)).collect::<Option<Vec<_>>>()?;
    let [source, destination, tag] =
        [0, 1, 2].map(|n| memref::Subscripted { memref: elements[n].memref, indices: &indices[n] });
    rw.replace(op, memref::Transfer { source, destination, count, tag, stride }.build())
}

fn lower_dma_wait(op: DmaWaitOp, rw: &mut Rewriter) -> Option<()> {
    let (tag, count) = op.parts(rw).ok()?;
    let indices = expand_all(&tag.subscripts, rw)?;
    rw.replace(op, memref::DmaWaitOp::build(tag.memref, indices, count))
}
