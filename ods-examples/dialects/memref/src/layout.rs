//! The layouts that views of a buffer get.

use opdef::affine::{AffineExpr, AffineMap};
use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_shaped::Reassociation;
use opdef_shaped::sizes::{are_compatible, mul};

/// A type with the elements and the memory space of `like`.
pub(crate) fn with_layout(like: MemRefType, shape: &[i64], layout: Option<Attribute>) -> MemRefType {
    MemRefType::with_layout(shape, like.element(), layout, like.memory_space())
}

/// A strided type with the elements and the memory space of `like`.
pub(crate) fn strided(like: MemRefType, shape: &[i64], strides: &[i64], offset: i64) -> MemRefType {
    with_layout(like, shape, Some(StridedLayoutAttr::new(strides, offset).into()))
}

/// How many values the layout needs at run time.
pub(crate) fn symbol_count(ty: MemRefType) -> usize {
    match ty.layout() {
        Some(layout) if let Some(map) = layout.cast::<AffineMap>() => map.num_symbols() as usize,
        Some(layout) if let Some(layout) = layout.cast::<StridedLayoutAttr>() => {
            layout.strides().iter().chain([&layout.offset()]).filter(|&&entry| entry == DYNAMIC).count()
        }
        _ => 0,
    }
}

/// The strides and then the offset.
pub(crate) fn strides_then_offset(ty: MemRefType) -> Option<Vec<i64>> {
    let (mut entries, offset) = ty.strides_and_offset()?;
    entries.push(offset);
    Some(entries)
}

/// Whether the type says where every element is, so that two views of it at one allocation are the same view.
pub(crate) fn is_fully_static(ty: MemRefType) -> bool {
    ty.shaped().has_static_shape() && strides_then_offset(ty).is_some_and(|entries| !entries.contains(&DYNAMIC))
}

/// One spelling for all types that place their elements as `ty` does: no layout if that will do, or else a map.
pub(crate) fn canonical(ty: MemRefType) -> MemRefType {
    let plain = with_layout(ty, ty.shape(), None);
    let Some((strides, offset)) = ty.strides_and_offset() else { return ty };
    if ty.strides_and_offset() == plain.strides_and_offset() {
        return plain;
    }
    let mut symbols = 0;
    let mut expr_of = |entry: i64| {
        symbols += u32::from(entry == DYNAMIC);
        if entry == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { entry.into() }
    };
    let start = expr_of(offset);
    let mut terms: Vec<_> =
        strides.iter().zip(0..).map(|(&stride, dim)| AffineExpr::dim(dim) * expr_of(stride)).collect();
    // MLIR sorts the terms by the position of their first variable once any has two.
    terms.insert(if offset == DYNAMIC && strides.contains(&DYNAMIC) { 1 } else { terms.len() }, start);
    let address = terms.into_iter().reduce(|sum, term| sum + term);
    with_layout(ty, ty.shape(), Some(AffineMap::new(strides.len() as u32, symbols, address.as_slice()).into()))
}

/// The type of `source` with its dimensions split to make `shape`.
pub(crate) fn expanded(source: MemRefType, shape: &[i64], groups: &Reassociation) -> Option<MemRefType> {
    if source.has_identity_layout() {
        return Some(with_layout(source, shape, None));
    }
    let (source_strides, offset) = source.strides_and_offset()?;
    let mut strides = vec![1; shape.len()];
    for (group, mut stride) in groups.groups().iter().zip(source_strides) {
        for dim in group.clone().rev() {
            *strides.get_mut(dim)? = stride;
            stride = mul(stride, shape[dim]);
        }
    }
    Some(strided(source, shape, &strides, offset))
}

/// The type of `source` with its dimensions merged, unless those of a group are known not to be contiguous.
pub(crate) fn collapsed(source: MemRefType, groups: &Reassociation) -> Option<MemRefType> {
    let shape = groups.collapse(source.shape());
    if source.has_identity_layout() {
        return Some(with_layout(source, &shape, None));
    }
    let (strides, offset) = source.strides_and_offset()?;
    let merge =
        |group: &std::ops::Range<usize>| merged_stride(source.shape().get(group.clone())?, &strides[group.clone()]);
    Some(strided(source, &shape, &groups.groups().iter().map(merge).collect::<Option<Vec<_>>>()?, offset))
}

fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let stride = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut span = stride;
    let is_contiguous = (1..sizes.len()).rev().all(|dim| {
        span = mul(span, sizes[dim]);
        sizes[dim - 1] == 1 || are_compatible(span, strides[dim - 1])
    });
    is_contiguous.then_some(stride)
}
