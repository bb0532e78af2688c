//! When an op is known to have no undefined behaviour, so that it may run where it otherwise would not.
//!
//! A proof uses only types, constants and `tensor.dim`, which hold wherever the operands are available.

use std::collections::HashSet;

use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, ShapedType};
use opdef_shaped::sizes::{is_at_least_as_static, selected_dim};
use opdef_shaped::{Reassociation, Slice, dropped_dims};

use crate::{
    BitcastOp, CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
    FromElementsOp, GatherOp, InsertOp, InsertSliceOp, PadOp, ReshapeOp, ScatterOp, SplatOp,
};

/// A number that is known not to be negative. Two that compare equal are equal when the program runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Static(i64),
    /// The dynamic size of a tensor in one dimension.
    Dim(Value, usize),
}

impl Size {
    /// The size that `entry` is, unless it may be negative.
    fn given(ir: &Ir, entry: Mixed) -> Option<Self> {
        if let Some(constant) = entry.constant(ir) {
            return (constant >= 0).then_some(Self::Static(constant));
        }
        let Mixed::Dynamic(value) = entry else { return None };
        let [source, index] = value.defined_by::<dyn ShapedDim>(ir)?.source_and_dimension(ir);
        sizes_of(ir, source).nth(selected_dim(ir, source, index)?)
    }

    fn constant(self) -> Option<i64> {
        if let Self::Static(constant) = self { Some(constant) } else { None }
    }

    /// Whether a type may have `stated` for this size.
    fn fits(self, stated: i64) -> bool {
        stated == DYNAMIC || self == Self::Static(stated)
    }
}

fn shape_of(ir: &Ir, tensor: Value) -> &'static [i64] {
    tensor.ty(ir).cast().map_or(&[], ShapedType::shape)
}

fn sizes_of(ir: &Ir, tensor: Value) -> impl Iterator<Item = Size> {
    let size = move |(dim, &size)| if size == DYNAMIC { Size::Dim(tensor, dim) } else { Size::Static(size) };
    shape_of(ir, tensor).iter().enumerate().map(size)
}

fn given_sizes(ir: &Ir, entries: impl IntoIterator<Item = Mixed>) -> Option<Vec<Size>> {
    entries.into_iter().map(|entry| Size::given(ir, entry)).collect()
}

fn are_sizes(ir: &Ir, values: &[Value]) -> bool {
    values.iter().all(|&value| Size::given(ir, value.into()).is_some())
}

/// The product, if at most one factor is dynamic and then the others are 1.
fn product(factors: impl IntoIterator<Item = Size>) -> Option<Size> {
    factors.into_iter().try_fold(Size::Static(1), |product, factor| match (product, factor) {
        (Size::Static(1), other) | (other, Size::Static(1)) => Some(other),
        _ => product.constant()?.checked_mul(factor.constant()?).map(Size::Static),
    })
}

/// Whether all that the type of `result` says of its shape follows from the type of `source`.
fn shape_follows(ir: &Ir, source: Value, result: Value) -> bool {
    let ranked_shape = |value: Value| value.ty(ir).cast().and_then(ShapedType::ranked_shape);
    let Some(stated) = ranked_shape(result) else { return true };
    ranked_shape(source).is_some_and(|known| is_at_least_as_static(known, stated))
}

fn indices_are_in_bounds(ir: &Ir, ty: RankedTensorType, indices: &[Value]) -> bool {
    let is_in_bounds = |(index, &size): (&Value, _)| index.constant_i64(ir).is_some_and(|at| (0..size).contains(&at));
    indices.iter().zip(ty.shape()).all(is_in_bounds)
}

fn slice_is_in_bounds(ir: &Ir, whole: Value, slice: &Slice) -> bool {
    let is_in_bounds = |(dim, limit): (usize, Size)| {
        let offset = slice.offsets[dim].constant(ir).filter(|&offset| offset >= 0)?;
        let size = Size::given(ir, slice.sizes[dim])?;
        let stride = slice.strides[dim].constant(ir)?;
        if offset == 0 && (size == Size::Static(0) || size == limit && stride == 1) {
            return Some(true);
        }
        let last = offset.checked_add(stride.checked_mul((size.constant()? - 1).max(0))?)?;
        Some(last >= 0 && offset.max(last) < limit.constant()?)
    };
    sizes_of(ir, whole).enumerate().all(|dim| is_in_bounds(dim) == Some(true))
}

fn insertion_is_defined(ir: &Ir, op: InsertSliceOp) -> Option<bool> {
    let slice = Slice::of(ir, op);
    let dropped = dropped_dims(op.static_sizes(ir), op.source_type(ir).shape(), false)?;
    let kept = slice.sizes.iter().zip(dropped).filter(|(_, is_dropped)| !is_dropped).map(|(&size, _)| size);
    let source_fits = given_sizes(ir, kept)?.into_iter().eq(sizes_of(ir, op.source(ir)));
    let repeats = slice.strides.iter().any(|stride| stride.constant(ir) == Some(0));
    Some(source_fits && !repeats && slice_is_in_bounds(ir, op.dest(ir), &slice))
}

/// Whether `indices` is a constant list of coordinates within `dims` of `indexed`, and has none twice if `is_unique`.
fn coordinates_are_valid(ir: &Ir, indexed: Value, indices: Value, dims: &[i64], is_unique: bool) -> Option<bool> {
    let constant = indices.constant_as::<DenseElementsAttr>(ir)?;
    let limits = dims.iter().map(|&dim| shape_of(ir, indexed)[dim as usize]);
    let numbers: Vec<i64> = constant.stored_bits().map(|bits| bits.to_i64()).collect::<Option<_>>()?;
    // A splat stores one number for all coordinates.
    let checked = numbers.iter().cycle().take(numbers.len().max(dims.len()));
    let are_in_bounds = checked.zip(limits.cycle()).all(|(index, limit)| (0..limit).contains(index));
    let distinct = numbers.chunks(dims.len()).collect::<HashSet<_>>().len();
    Some(are_in_bounds && (!is_unique || (distinct * dims.len()) as u64 == constant.len()))
}

fn gather_is_defined(ir: &Ir, op: GatherOp) -> Option<bool> {
    coordinates_are_valid(ir, op.source(ir), op.indices(ir), op.gather_dims(ir), op.unique(ir))
}

fn scatter_is_defined(ir: &Ir, op: ScatterOp) -> Option<bool> {
    let sizes_agree = op.source_type(ir).shaped().has_static_shape() && shape_follows(ir, op.dest(ir), op.result(ir));
    Some(sizes_agree && coordinates_are_valid(ir, op.dest(ir), op.indices(ir), op.scatter_dims(ir), true)?)
}

fn reshape_is_defined(ir: &Ir, op: ReshapeOp) -> Option<bool> {
    let entries: Vec<Mixed> = match op.shape(ir).defined_by::<FromElementsOp>(ir) {
        Some(list) => list.elements(ir).iter().map(|&size| size.into()).collect(),
        None => {
            let constant = op.shape(ir).constant_as::<DenseElementsAttr>(ir)?;
            // The type of a ranked result bounds the length of a splat.
            op.result_type(ir).shaped().rank()?;
            let size = |size: Attribute| size.cast::<IntegerAttr>()?.value().to_i64().map(Mixed::Static);
            constant.iter().map(size).collect::<Option<_>>()?
        }
    };
    let sizes = given_sizes(ir, entries)?;
    let result_fits = sizes.iter().zip(shape_of(ir, op.result(ir))).all(|(size, &stated)| size.fits(stated));
    op.source_type(ir).shaped().rank()?;
    Some(result_fits && product(sizes)? == product(sizes_of(ir, op.source(ir)))?)
}

fn expansion_is_defined(ir: &Ir, op: ExpandShapeOp) -> Option<bool> {
    let sizes = given_sizes(ir, Mixed::join(op.static_output_shape(ir), op.output_shape(ir)))?;
    let result_fits = sizes.iter().zip(shape_of(ir, op.result(ir))).all(|(size, &stated)| size.fits(stated));
    let groups = Reassociation::of(ir, *op);
    if groups.groups().is_empty() {
        return Some(result_fits && product(sizes)? == Size::Static(1));
    }
    let products = groups.groups().iter().map(|group| product(sizes[group.clone()].iter().copied()));
    Some(result_fits && products.eq(sizes_of(ir, op.src(ir)).map(Some)))
}

/// Only a collapse to rank 0 asks anything of its source.
fn collapse_is_defined(ir: &Ir, op: CollapseShapeOp) -> bool {
    !op.reassociation(ir).is_empty() || !shape_of(ir, op.src(ir)).contains(&DYNAMIC)
}

fn concatenation_is_defined(ir: &Ir, op: ConcatOp) -> Option<bool> {
    let dim = op.dim(ir);
    let other_sizes = |&input: &Value| (0..).zip(sizes_of(ir, input)).filter(move |&(other, _)| other != dim);
    let (first, rest) = op.inputs(ir).split_first()?;
    let inputs_agree = rest.iter().all(|input| other_sizes(input).eq(other_sizes(first)));
    let joined = ConcatOp::joined_type(ir, dim, op.inputs(ir))?;
    Some(inputs_agree && is_at_least_as_static(joined.shape(), op.result_type(ir).shape()))
}

fn padding_is_defined(ir: &Ir, op: PadOp) -> Option<bool> {
    let [low, high] = op.amounts(ir);
    let amounts = given_sizes(ir, low)?.into_iter().zip(given_sizes(ir, high)?);
    let fits = |((size, (low, high)), &stated): ((Size, (Size, Size)), &i64)| {
        let total = [size, low, high].into_iter().try_fold(0, |total, size| size.constant()?.checked_add(total));
        // A total that is not known may still overflow, unless it is made of sizes of tensors that exist.
        let is_bounded = [low, high].iter().all(|amount| amount.constant().is_none_or(|amount| amount <= 1 << 32));
        total.map_or(stated == DYNAMIC && is_bounded, |total| Size::Static(total).fits(stated))
    };
    Some(sizes_of(ir, op.source(ir)).zip(amounts).zip(op.result_type(ir).shape()).all(fits))
}

/// Makes each op speculatable under a condition on it.
macro_rules! speculatable_if {
    ($($name:ty: |$ir:ident, $op:ident| $condition:expr;)*) => {$(
        impl ConditionallySpeculatable for $name {
            fn speculatability(&self, $ir: &Ir) -> Speculatability {
                let $op = *self;
                Speculatability::Speculatable.only_if($condition)
            }
        }
    )*};
}

speculatable_if! {
    BitcastOp: |ir, op| shape_follows(ir, op.source(ir), op.dest(ir));
    CastOp: |ir, op| shape_follows(ir, op.source(ir), op.dest(ir));
    CollapseShapeOp: |ir, op| collapse_is_defined(ir, op);
    ConcatOp: |ir, op| concatenation_is_defined(ir, op) == Some(true);
    DimOp: |ir, op| selected_dim(ir, op.source(ir), op.index(ir)).is_some();
    EmptyOp: |ir, op| are_sizes(ir, op.dynamic_sizes(ir));
    ExpandShapeOp: |ir, op| expansion_is_defined(ir, op) == Some(true);
    ExtractOp: |ir, op| indices_are_in_bounds(ir, op.tensor_type(ir), op.indices(ir));
    ExtractSliceOp: |ir, op| slice_is_in_bounds(ir, op.source(ir), &Slice::of(ir, op));
    GatherOp: |ir, op| gather_is_defined(ir, op) == Some(true);
    InsertOp: |ir, op| indices_are_in_bounds(ir, op.dest_type(ir), op.indices(ir));
    InsertSliceOp: |ir, op| insertion_is_defined(ir, op) == Some(true);
    ReshapeOp: |ir, op| reshape_is_defined(ir, op) == Some(true);
    ScatterOp: |ir, op| scatter_is_defined(ir, op) == Some(true);
    SplatOp: |ir, op| are_sizes(ir, op.dynamic_sizes(ir));
}

impl ConditionallySpeculatable for PadOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        Speculatability::RecursivelySpeculatable.only_if(padding_is_defined(ir, *self) == Some(true))
    }
}
