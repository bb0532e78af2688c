//! Replacing a strided part of a tensor.

use std::ops::Range;

use opdef::ensure;
use opdef::prelude::*;
use opdef::syntax::PrintOptions;
use opdef::types::{DYNAMIC, RankedTensorType};
use opdef_shaped::sizes::statics;
use opdef_shaped::{Slice, dropped_dims};

use crate::ExtractSliceOp;
use crate::cast::{cast_to, more_static_source};
use crate::extract_slice::{adopt_sizes, check_slice, has_constant_index, refine_slice};

#[op_family(
    traits = [AttrSizedOperandSegments],
    interfaces = [OffsetSizeAndStride],
    format = "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) \
              custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
              attr-dict `:` type($source) `into` type($dest)"
)]
struct Insertion {
    /// The new contents of the slice. Its type may leave out dimensions of size 1.
    source: Operand<AnyRankedTensor>,
    dest: Operand<AnyRankedTensor>,
    offsets: Variadic<Operand<Index>>,
    sizes: Variadic<Operand<Index>>,
    strides: Variadic<Operand<Index>>,
    static_offsets: Attr<DenseI64ArrayAttr>,
    static_sizes: Attr<DenseI64ArrayAttr>,
    static_strides: Attr<DenseI64ArrayAttr>,
}

/// The rule that the result of a `tensor.insert_slice` has the type of its destination.
#[derive(Debug)]
pub struct SameAsWhole;

impl TypeTransform for SameAsWhole {
    const SUMMARY: &'static str = "expected result type to match dest type";

    fn apply(ty: Type) -> Option<Type> {
        Some(ty)
    }
}

/// Returns a copy of `dest` with a part replaced: in each dimension, `size` elements from `offset` on, `stride` apart.
///
/// The part must be within bounds, have the sizes of `source`, and hold no element twice.
///
/// ```mlir
/// func.func @set_row(%matrix: tensor<16x8xf32>, %i: index, %row: tensor<8xf32>) -> tensor<16x8xf32> {
///   %updated = tensor.insert_slice %row into %matrix[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<16x8xf32>
///   return %updated : tensor<16x8xf32>
/// }
/// ```
#[op(
    extends = Insertion,
    traits = [NoMemoryEffect, TypesMatchWith<dest, result, SameAsWhole>],
    interfaces = [ConditionallySpeculatable, DestinationStyle],
    result_name = "inserted_slice"
)]
pub struct InsertSliceOp {
    result: OpResult<AnyRankedTensor>,
}

/// Writes one iteration's part of a tensor that the iterations of a parallel loop share.
///
/// It stands in the loop's terminator. Where the parts of two iterations overlap, the result is undefined.
///
/// ```mlir
/// func.func @repeat(%row: tensor<8xf32>, %matrix: tensor<16x8xf32>) -> tensor<16x8xf32> {
///   %rows = scf.forall (%i) in (16) shared_outs(%out = %matrix) -> (tensor<16x8xf32>) {
///     scf.forall.in_parallel {
///       tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<16x8xf32>
///     }
///   }
///   return %rows : tensor<16x8xf32>
/// }
/// ```
#[op(extends = Insertion, interfaces = [ParallelCombining])]
pub struct ParallelInsertSliceOp;

/// What the patterns need of either op.
trait Inserts: TypedOp + OffsetSizeAndStride {
    /// The source and the destination, with their types.
    fn tensors(self, ir: &Ir) -> [(Value, RankedTensorType); 2];

    fn create(builder: &mut Builder, source: Value, dest: Value, slice: &Slice) -> Self;
}

macro_rules! insertions {
    ($($name:ident => $draft:ident),*) => {$(
        impl $name {
            /// An op that puts `source` in place of `slice` of `dest`.
            pub fn build_slice(source: Value, dest: Value, slice: &Slice) -> $draft {
                let ([offsets, sizes, strides], [starts, shape, steps]) = slice.split();
                Self::build(source, dest, &offsets, &sizes, &strides, starts, shape, steps)
            }
        }

        impl Inserts for $name {
            fn tensors(self, ir: &Ir) -> [(Value, RankedTensorType); 2] {
                [(self.source(ir), self.source_type(ir)), (self.dest(ir), self.dest_type(ir))]
            }

            fn create(builder: &mut Builder, source: Value, dest: Value, slice: &Slice) -> Self {
                builder.create(Self::build_slice(source, dest, slice))
            }
        }

        impl OffsetSizeAndStride for $name {
            fn slice_ranks(&self, ir: &Ir) -> [usize; 3] {
                [self.dest_type(ir).rank(); 3]
            }
        }

        impl Canonicalize for $name {
            fn canonicalize(patterns: &mut Patterns) {
                patterns.add(absorb_constant_operands::<Self>).add(insert_before_casts::<Self>);
            }
        }
    )*};
}

insertions!(InsertSliceOp => InsertSliceOpDraft, ParallelInsertSliceOp => ParallelInsertSliceOpDraft);

impl DestinationStyle for InsertSliceOp {
    fn destination_range(&self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl ParallelCombining for ParallelInsertSliceOp {
    fn updated_destinations<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.operands(ir).get(1..2).unwrap_or_default()
    }

    fn build_sequential(&self, builder: &mut Builder, destination: Value) -> Value {
        let slice = Slice::of(builder, *self);
        builder.create_value(InsertSliceOp::build_slice(self.source(builder), destination, &slice))
    }
}

fn verify_insertion(ir: &Ir, op: impl Inserts) -> Result<()> {
    let [(_, part), (_, whole)] = op.tensors(ir);
    check_slice(whole, &Slice::of(ir, op), part).map_err(|message| op.plain_error(ir, message))
}

impl Verify for InsertSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_insertion(ir, self)
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if let Some(parent) = self.parent(ir) {
            let shown = parent.display(ir).with(PrintOptions::new().generic(true).local_scope(true));
            ensure!(parent.is::<dyn InParallel>(ir), self, ir, plain "expected InParallelOpInterface parent, got:\n{shown}");
        }
        verify_insertion(ir, self)
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let [(source, part), (dest, whole)] = self.tensors(ir);
        let slice = Slice::of(ir, self);
        if part == whole && slice.covers(ir, whole.shape()) {
            return Some(source.into());
        }
        let is_overwritten = |&old: &Self| old != self && old.source_type(ir) == part && Slice::of(ir, old) == slice;
        if let Some(earlier) = dest.defined_by::<Self>(ir).filter(is_overwritten) {
            return Some(Folded::in_place(move |ir| self.set_dest(ir, earlier.dest(ir))));
        }
        let is_put_back = |taken: ExtractSliceOp| taken.source(ir) == dest && Slice::of(ir, taken) == slice;
        let is_empty = slice.sizes.iter().any(|size| size.constant(ir) == Some(0));
        (is_empty || source.defined_by::<ExtractSliceOp>(ir).is_some_and(is_put_back)).then(|| dest.into())
    }
}

/// Replaces `op` with one of its kind, and casts the result back if there is one.
fn replace<O: Inserts>(rewriter: &mut Rewriter, op: O, source: Value, dest: Value, slice: &Slice) -> Option<()> {
    let [_, (_, whole)] = op.tensors(rewriter);
    let result = O::create(rewriter, source, dest, slice).results(rewriter).first().copied();
    let result = result.map(|result| cast_to(rewriter, result, whole));
    rewriter.replace(op, result.as_slice())
}

fn absorb_constant_operands<O: Inserts>(op: O, rewriter: &mut Rewriter) -> Option<()> {
    let [(source, part), (dest, whole)] = op.tensors(rewriter);
    let mut slice = has_constant_index(rewriter, *op).then(|| Slice::of(rewriter, op))?;
    let part = refine_slice(rewriter, whole, &mut slice, part, |stride| stride != 0)?;
    // A parallel terminator holds nothing but insertions.
    let user = op.parent(rewriter).filter(|parent| parent.is::<dyn InParallel>(rewriter)).unwrap_or(*op);
    let source = cast_to(&mut rewriter.at(InsertPoint::Before(user)), source, part);
    replace(rewriter, op, source, dest, &slice)
}

/// Works on the sources of casts that only forget, and gives the slice the leading sizes that this reveals.
fn insert_before_casts<O: Inserts>(op: O, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let old = op.tensors(ir);
    let new @ [(source, part), (dest, whole)] = old.map(|tensor| more_static_source(ir, tensor.0).unwrap_or(tensor));
    let mut slice = (new != old && !has_constant_index(ir, *op)).then(|| Slice::of(ir, op))?;
    let sizes = statics(&slice.sizes);
    dropped_dims(&sizes, part.shape(), true)?;
    // Only the old type says which dimensions are dropped: a size that turns out to be 1 looks like one of them.
    let [(_, old_part), _] = old;
    let dropped = dropped_dims(&sizes, old_part.shape(), false)?;
    adopt_sizes(&mut slice, &dropped, part.shape().split(|&size| size == DYNAMIC).next()?);
    check_slice(whole, &slice, part).ok()?;
    replace(rewriter, op, source, dest, &slice)
}
