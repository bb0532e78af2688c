//! The canonicalization patterns. Within an op, they are tried in the order in which MLIR tries them.

mod execute_region;
mod for_op;
mod forall;
mod if_op;
mod index_switch;
mod merge_ifs;
mod parallel;
mod shape;
mod while_op;

use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_arith::{ConstantOp, XOrIOp, index_value};

use self::shape::tells_sizes_of;
use crate::bounds::Sign;

/// The `x` of a `value` that is `x ^ true`.
fn negated(ir: &Ir, value: Value) -> Option<Value> {
    value.defined_by::<XOrIOp>(ir).filter(|xor| xor.rhs(ir).is_constant_int(ir, 1)).map(|xor| xor.lhs(ir))
}

fn constant(builder: &mut Builder<'_>, value: bool) -> Value {
    builder.create_value(ConstantOp::build(Attribute::bool(value)))
}

/// Whether a region holds nothing but a terminator, if that.
fn does_nothing(ir: &Ir, region: Region) -> bool {
    region.ops(ir).nth(1).is_none()
}

/// The one op that a region holds before its terminator, if it is a `T`.
fn only_op<T: TypedOp>(ir: &Ir, region: Region) -> Option<T> {
    let first = region.ops(ir).next()?;
    first.cast::<T>(ir).filter(|_| first.next(ir).is_some_and(|next| next.next(ir).is_none()))
}

/// Makes the ops inside `region` use `new` in place of `old`.
fn replace_inside(ir: &mut Ir, region: Region, old: Value, new: Value) {
    ir.replace_uses_if(old, new, |ir, usage| region.ancestor_of(ir, usage.op).is_some());
}

/// A cast that only forgets sizes of a tensor, as `tensor.cast` can.
#[derive(Clone, Copy)]
struct Blur {
    name: OpName,
    source: Value,
}

impl Blur {
    fn defining(ir: &Ir, value: Value) -> Option<Self> {
        let cast = value.defined_by::<dyn CastLike>(ir)?;
        let &[source] = cast.operands(ir) else { return None };
        let from = source.ty(ir).cast::<RankedTensorType>()?;
        let to = value.ty(ir).cast::<RankedTensorType>()?;
        let only_forgets = from != to
            && (from.element(), from.encoding()) == (to.element(), to.encoding())
            && tells_sizes_of(from.into(), to.into());
        only_forgets.then_some(Self { name: cast.name(ir), source })
    }

    /// Creates a cast of the same kind at `point`.
    fn apply(self, builder: &mut Builder<'_>, point: InsertPoint, value: Value, ty: Type) -> Value {
        let mut state = OpState::new(self.name, builder.location());
        state.add_operands([value]).add_result_types([ty]);
        builder.create_op(point, state).results(builder)[0]
    }

    /// Gives a block argument the type of the source, and casts it back for its users. Returns that cast.
    fn sharpen(self, builder: &mut Builder<'_>, argument: Value) -> Option<Value> {
        let block = argument.block(builder)?;
        let blurred = argument.ty(builder);
        let sharp = self.source.ty(builder);
        builder.set_type(argument, sharp);
        let cast = self.apply(builder, InsertPoint::Start(block), argument, blurred);
        builder.replace_uses_if(argument, cast, |ir, usage| Some(usage.op) != cast.defining_op(ir));
        Some(cast)
    }
}

/// What is left of the grid of a parallel loop without the dimensions that have one iteration.
enum Shrunk {
    /// Some dimension has no iteration.
    Empty,
    /// The bounds that remain. The induction variables of the others are gone.
    To(Vec<LoopBounds>),
}

/// Replaces each induction variable that takes only one value with that value, if there is one such.
fn shrink(rewriter: &mut Rewriter, op: impl LoopLike, body: Block) -> Option<Shrunk> {
    let bounds = op.bounds(rewriter)?;
    let counts: Vec<Option<u64>> = bounds.iter().map(|&bounds| Sign::Signed.trip_count(rewriter, bounds)).collect();
    if counts.contains(&Some(0)) {
        return Some(Shrunk::Empty);
    }
    let is_single = |index: usize| counts.get(index) == Some(&Some(1));
    if !bounds.is_empty() && !counts.contains(&Some(1)) {
        return None;
    }
    for index in (0..bounds.len()).filter(|&index| is_single(index)) {
        let variable = body.arguments(rewriter)[index];
        let only = index_value(rewriter, bounds[index].lower);
        rewriter.replace_all_uses(variable, only);
    }
    rewriter.erase_arguments(body, is_single)?;
    Some(Shrunk::To(
        bounds.into_iter().zip(&counts).filter(|(_, count)| **count != Some(1)).map(|(kept, _)| kept).collect(),
    ))
}
