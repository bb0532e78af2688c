//! The canonicalization patterns of `tensor.pad`.

use opdef::affine::AffineExpr;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType};
use opdef_affine::{ApplyOp, ValueMap};
use opdef_shaped::Slice;
use opdef_shaped::sizes::{common_shape, fold_constants, statics};

use crate::cast::{cast_to, more_static_source};
use crate::extract_slice::check_slice;
use crate::{CastOp, ExtractSliceOp, PadOp, with_shape};

impl Canonicalize for PadOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(drop_empty_padding).add(pad_before_cast).add(absorb_refining_cast);
        patterns.add(merge_padded_tiles).add(absorb_constant_amounts).add(merge_paddings);
    }
}

fn is_zero(ir: &Ir, amount: Mixed) -> bool {
    amount.constant(ir) == Some(0)
}

/// Whether the region of `op` may run for more elements than it does.
fn has_pure_body(ir: &Ir, op: PadOp) -> bool {
    op.region(ir).ops(ir).all(|step| step.is_pure(ir))
}

/// Whether `later` is known to run whenever `earlier` does, unless behaviour is undefined on the way.
fn always_follows(ir: &Ir, earlier: Op, later: Op) -> bool {
    /// Bounds the search, so that its cost does not grow with the block.
    const MAX_DISTANCE: usize = 64;
    let continues = |op: Op| op.is_speculatable(ir) || op.regions(ir).is_empty() && op.is_effect_free(ir);
    let following = std::iter::successors(earlier.next(ir), |op| op.next(ir));
    following.take(MAX_DISTANCE).take_while(|&op| continues(op)).any(|op| op == later)
}

/// Creates an op with the region and the attributes of `op`, and returns its result.
fn rebuild(
    rewriter: &mut Rewriter,
    op: PadOp,
    source: Value,
    amounts: &[Vec<Mixed>; 2],
    ty: RankedTensorType,
) -> Option<Value> {
    let draft = PadOp::build_padding(source, amounts, op.nofold(rewriter), ty);
    let new = rewriter.create(draft.with_attrs(op.discardable_attrs(rewriter)));
    rewriter.move_regions(op, new)?;
    Some(new.result(rewriter))
}

/// Replaces `op` with one that has a more static type, and a cast back.
fn refine(
    rewriter: &mut Rewriter,
    op: PadOp,
    source: Value,
    amounts: &[Vec<Mixed>; 2],
    ty: RankedTensorType,
) -> Option<()> {
    let new = rebuild(rewriter, op, source, amounts, ty)?;
    let old_type = op.result_type(rewriter);
    let new = cast_to(rewriter, new, old_type);
    rewriter.replace(op, new)
}

/// The type with all that a `source`, the `amounts` and the `result` say, if they agree on a valid one.
fn refined_type(
    source: RankedTensorType,
    [low, high]: &[Vec<Mixed>; 2],
    result: RankedTensorType,
) -> Option<RankedTensorType> {
    let shape = common_shape(PadOp::padded_type(source, &statics(low), &statics(high))?.shape(), result.shape())?;
    shape.iter().all(|&size| size >= 0 || size == DYNAMIC).then(|| with_shape(result, &shape))
}

fn drop_empty_padding(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let adds_nothing = op.amounts(ir).iter().flatten().all(|&amount| is_zero(ir, amount));
    let can_cast = op.source(ir).ty(ir).has_shape_compatible_with(op.result(ir).ty(ir));
    if op.nofold(ir) || !adds_nothing || !can_cast {
        return None;
    }
    rewriter.replace(op, CastOp::build(op.source(rewriter)))
}

/// Pads the source of a cast that only forgets.
fn pad_before_cast(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let (source, known) = more_static_source(rewriter, op.source(rewriter))?;
    let amounts = op.amounts(rewriter);
    let ty = refined_type(known, &amounts, op.result_type(rewriter))?;
    if ty == op.result_type(rewriter) {
        op.set_source(rewriter, source);
        return Some(());
    }
    refine(rewriter, op, source, &amounts, ty)
}

/// Gives the result the type of a cast that is its only user and says more.
fn absorb_refining_cast(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let user = op.users(ir).next().filter(|_| op.result(ir).has_one_use(ir))?;
    let cast = user.cast::<CastOp>(ir).filter(|cast| cast.only_refines(ir))?;
    // What a cast promises holds only on the paths that reach it.
    if !always_follows(ir, *op, user) {
        return None;
    }
    let source = op.source(ir);
    let amounts = op.amounts(ir);
    let ty = cast.dest_type(ir).cast()?;
    let new = rebuild(rewriter, op, source, &amounts, ty)?;
    rewriter.replace(cast, new)?;
    rewriter.erase(op)
}

/// Makes constant amounts static, if that reveals a size of the result.
fn absorb_constant_amounts(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let source = op.source(ir);
    let old = op.result_type(ir);
    let mut amounts = op.amounts(ir);
    for list in &mut amounts {
        fold_constants(ir, list, |_| true);
    }
    let ty = refined_type(op.source_type(ir), &amounts, old).filter(|ty| ty.shape() != old.shape())?;
    refine(rewriter, op, source, &amounts, ty)
}

/// A slice with unit strides that keeps every dimension, padded at the ends with a constant.
struct PaddedTile {
    source: Value,
    slice: Slice,
    high: Vec<Mixed>,
    element: Attribute,
}

impl PaddedTile {
    fn of(ir: &Ir, op: PadOp) -> Option<Self> {
        let extract = op.source(ir).defined_by::<ExtractSliceOp>(ir)?;
        let slice = Slice::of(ir, extract);
        let [low, high] = op.amounts(ir);
        let element = op.uniform_element(ir)?.constant(ir)?;
        (slice.sizes.len() == low.len() && slice.has_unit_strides(ir) && low.iter().all(|&amount| is_zero(ir, amount)))
            .then(|| Self { source: extract.source(ir), slice, high, element })
    }
}

/// Turns a padded tile of a padded tile into one, if they pad different dimensions.
fn merge_padded_tiles(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let mut tile = PaddedTile::of(ir, op).filter(|_| has_pure_body(ir, op))?;
    let producer = tile.source.defined_by::<PadOp>(ir).filter(|producer| !producer.nofold(ir))?;
    let outer = PaddedTile::of(ir, producer).filter(|outer| outer.element == tile.element)?;
    for (dim, &padded_size) in producer.result_type(ir).shape().iter().enumerate() {
        let is_padded = !is_zero(ir, tile.high[dim]);
        let was_padded = !is_zero(ir, outer.high[dim]);
        if !is_padded && is_zero(ir, tile.slice.offsets[dim]) {
            tile.slice.offsets[dim] = outer.slice.offsets[dim];
        } else if was_padded || !is_zero(ir, outer.slice.offsets[dim]) {
            return None;
        }
        if was_padded {
            // The earlier padding carries over only if the tile holds all of it.
            if tile.slice.sizes[dim].constant(ir) != Some(padded_size) {
                return None;
            }
            (tile.slice.sizes[dim], tile.high[dim]) = (outer.slice.sizes[dim], outer.high[dim]);
        } else if !is_padded {
            tile.high[dim] = 0.into();
        }
    }
    let whole = outer.source.ty(ir).cast()?;
    let result = op.result_type(ir);
    let [low, _] = op.amounts(ir);
    let part = with_shape(op.source_type(ir), &statics(&tile.slice.sizes));
    let amounts = [low, tile.high];
    check_slice(whole, &tile.slice, part).ok()?;
    refined_type(part, &amounts, result).filter(|ty| ty.shape() == result.shape())?;

    let source = rewriter.create_value(ExtractSliceOp::build_slice(outer.source, &tile.slice, part));
    refine(rewriter, op, source, &amounts, result)
}

/// Turns two paddings with the same element into one.
fn merge_paddings(op: PadOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let producer = op.source(ir).defined_by::<PadOp>(ir).filter(|&producer| producer != op)?;
    if op.nofold(ir) || producer.nofold(ir) || op.uniform_element(ir)? != producer.uniform_element(ir)? {
        return None;
    }
    if producer.has_negative_amount(ir) || !has_pure_body(ir, op) {
        return None;
    }
    let source = producer.source(ir);
    let result = op.result_type(ir);
    let own = op.amounts(ir);
    let earlier = producer.amounts(ir);

    let mut sums = |side: usize| own[side].iter().zip(&earlier[side]).map(|(&a, &b)| sum(rewriter, a, b)).collect();
    let high = sums(1);
    let low = sums(0);
    let amounts = [low, high];
    let ty = refined_type(producer.source_type(rewriter), &amounts, result).filter(|ty| ty.shape() != result.shape());
    refine(rewriter, op, source, &amounts, ty.unwrap_or(result))
}

/// `a + b`, as one `affine.apply` at most.
fn sum(builder: &mut Builder, a: Mixed, b: Mixed) -> Mixed {
    let mut dims = Vec::new();
    let [a, b] = [a, b].map(|term| match term {
        Mixed::Static(constant) => AffineExpr::constant(constant),
        Mixed::Dynamic(value) => {
            dims.push(value);
            AffineExpr::dim(dims.len() as u32 - 1)
        }
    });
    let ValueMap { map, operands } = ValueMap::new(&[a + b], &dims, &[]).composed(builder);
    let constant = map.results()[0].as_constant().filter(|&constant| constant != DYNAMIC);
    constant.map_or_else(|| builder.create_or_fold(ApplyOp::build(map, operands)).into(), Mixed::Static)
}
