//! Spelling out the offset, the sizes and the strides of views.

use opdef::convert::{Conversion, Target};
use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_arith::{AddIOp, CmpIOp, CmpIPredicate, ConstantOp, MulIOp, SelectOp, index_value};
use opdef_shaped::{Reassociation, Slice};

use crate::{CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp};

/// Replaces `memref.subview`, `memref.expand_shape` and `memref.collapse_shape` with arithmetic on the metadata of
/// their source, and a `memref.reinterpret_cast`.
#[derive(Debug, Pass)]
#[pass(name = "expand-strided-metadata")]
#[non_exhaustive]
pub struct ExpandStridedMetadata;

impl Run for ExpandStridedMetadata {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        Conversion::new(&Target::new(), &view_expansion_patterns()).fold(false).partial(ir, op)
    }
}

/// The patterns of [`ExpandStridedMetadata`]. A view of a buffer that is not strided stays.
pub fn view_expansion_patterns() -> Patterns {
    let mut patterns = Patterns::new();
    patterns.add(expand_subview).add(expand_expansion).add(expand_collapse);
    patterns
}

/// Where the elements of a view are.
struct Metadata {
    base: Value,
    offset: Mixed,
    sizes: Vec<Mixed>,
    strides: Vec<Mixed>,
}

impl Metadata {
    /// That of `memref`, as static as its type. `None`, with nothing created, if it is not strided.
    fn extract(builder: &mut Builder<'_>, memref: Value) -> Option<Self> {
        let ty = memref.ty(builder).cast::<MemRefType>()?;
        let (strides, offset) = ty.strides_and_offset()?;
        let op = builder.create(ExtractStridedMetadataOp::build(memref));
        let entry = |(&typed, &value): (&i64, &Value)| if typed == DYNAMIC { value.into() } else { typed.into() };
        Some(Self {
            base: op.base_buffer(builder),
            offset: entry((&offset, &op.offset(builder))),
            sizes: ty.shape().iter().zip(op.sizes(builder)).map(entry).collect(),
            strides: strides.iter().zip(op.strides(builder)).map(entry).collect(),
        })
    }

    /// Replaces `op`, whose result has the type `ty`, with the view that this describes.
    fn replace(self, rw: &mut Rewriter<'_>, op: Op, ty: MemRefType) -> Option<()> {
        let (strides, offset) = ty.strides_and_offset()?;
        let mut as_typed = |typed: &[i64], entries: &[Mixed]| {
            let dynamic = typed.iter().zip(entries).filter(|&(&typed, _)| typed == DYNAMIC);
            dynamic.map(|(_, &entry)| index_value(rw, entry)).collect::<Vec<_>>()
        };
        let offsets = as_typed(&[offset], &[self.offset]);
        let sizes = as_typed(ty.shape(), &self.sizes);
        let steps = as_typed(&strides, &self.strides);
        let view = ReinterpretCastOp::build(self.base, offsets, sizes, steps, [offset], ty.shape(), strides);
        rw.replace(op, view.returning(ty))
    }
}

fn add(builder: &mut Builder<'_>, lhs: Mixed, rhs: Mixed) -> Mixed {
    match (lhs, rhs) {
        (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_add(rhs).into(),
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        _ => {
            let sum = AddIOp::build(index_value(builder, lhs), index_value(builder, rhs));
            builder.create_value(sum).into()
        }
    }
}

fn multiply(builder: &mut Builder<'_>, lhs: Mixed, rhs: Mixed) -> Mixed {
    match (lhs, rhs) {
        (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_mul(rhs).into(),
        (Mixed::Static(0), _) | (_, Mixed::Static(0)) => 0.into(),
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
        _ => {
            let product = MulIOp::build(index_value(builder, lhs), index_value(builder, rhs));
            builder.create_value(product).into()
        }
    }
}

fn expand_subview(op: SubViewOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let slice = Slice::of(rw, op);
    let dropped = op.dropped_dims(rw)?;
    let source = op.source(rw);
    let whole = Metadata::extract(rw, source)?;
    let mut part = Metadata { sizes: Vec::new(), strides: Vec::new(), ..whole };
    for (dim, &stride) in whole.strides.iter().enumerate() {
        let skipped = multiply(rw, slice.offsets[dim], stride);
        part.offset = add(rw, part.offset, skipped);
        if !dropped[dim] {
            part.sizes.push(slice.sizes[dim]);
            part.strides.push(multiply(rw, slice.strides[dim], stride));
        }
    }
    part.replace(rw, *op, op.result_type(rw))
}

fn expand_expansion(op: ExpandShapeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let sizes: Vec<Mixed> = Mixed::join(op.static_output_shape(rw), op.output_shape(rw)).collect();
    let source = op.src(rw);
    let source = Metadata::extract(rw, source)?;
    // A source of rank 0 has no groups.
    let mut strides = vec![Mixed::Static(1); sizes.len()];
    for (group, &innermost) in Reassociation::of(rw, *op).groups().iter().zip(&source.strides) {
        strides[group.end - 1] = innermost;
        for dim in (group.start + 1..group.end).rev() {
            strides[dim - 1] = multiply(rw, strides[dim], sizes[dim]);
        }
    }
    Metadata { sizes, strides, ..source }.replace(rw, *op, op.result_type(rw))
}

fn expand_collapse(op: CollapseShapeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.result_type(rw);
    let (typed_strides, _) = ty.strides_and_offset()?;
    let source = op.src(rw);
    let source = Metadata::extract(rw, source)?;
    let mut merged = Metadata { sizes: Vec::new(), strides: Vec::new(), ..source };
    for (group, typed) in Reassociation::of(rw, *op).groups().iter().zip(typed_strides) {
        let sizes = &source.sizes[group.clone()];
        let strides = &source.strides[group.clone()];
        merged.sizes.push(sizes.iter().fold(1.into(), |product, &size| multiply(rw, product, size)));
        merged.strides.push(if typed == DYNAMIC { merged_stride(rw, sizes, strides) } else { typed.into() });
    }
    merged.replace(rw, *op, ty)
}

/// The stride of the innermost dimension whose size is not 1. That of a dimension of size 1 can be anything.
fn merged_stride(builder: &mut Builder<'_>, sizes: &[Mixed], strides: &[Mixed]) -> Mixed {
    let mut merged = strides[0];
    for (&size, &stride) in sizes.iter().zip(strides).skip(1) {
        merged = match size {
            Mixed::Static(1) => merged,
            Mixed::Static(_) => stride,
            Mixed::Dynamic(size) => {
                let is_one = CmpIOp::build(CmpIPredicate::Eq, size, ConstantOp::index(1));
                let choice = SelectOp::build(is_one, index_value(builder, merged), index_value(builder, stride));
                builder.create_value(choice).into()
            }
        };
    }
    merged
}
