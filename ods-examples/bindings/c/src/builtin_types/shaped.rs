//! Vectors, tensors and memrefs.

use opdef::Attribute;
use opdef::affine::{AffineExpr, AffineMap};
use opdef::attributes::AttrKind;
use opdef::types::{
    DYNAMIC, MemRefType, RankedTensorType, ShapedType, TensorType, UnrankedMemRefType, UnrankedTensorType, VectorType,
};

use crate::affine::MlirAffineMap;
use crate::prelude::*;

/// Declares a constructor, and its twin that checks the type. `$element` is the parameter that gives the context.
macro_rules! constructors {
    ($(
        $(#[doc = $doc:literal])*
        $get:ident, $checked:ident($($parameter:ident: $ty:ty),*) in $element:ident => $make:expr;
    )*) => {
        export! {$(
            $(#[doc = $doc])*
            fn $get($($parameter: $ty),*) -> MlirType { $element.wrap($make) }
            /// Returns null after a diagnostic if the type is invalid.
            fn $checked(location: MlirLocation, $($parameter: $ty),*) -> MlirType { location.checked($make) }
        )*}
    };
}

impl MlirType {
    fn shape(self) -> &'static [i64] {
        self.view::<ShapedType>().ranked_shape().unwrap_or_else(|| misuse!("'{}' has no rank", self.get()))
    }
}

fn layout(memref: MemRefType) -> Attribute {
    memref.layout().unwrap_or_else(|| AffineMap::identity(memref.rank() as u32).into())
}

/// The offset plus each index times its stride, with a new symbol for each number that is dynamic.
fn strided_map(strides: &[i64], offset: i64) -> AffineMap {
    let mut symbols = 0;
    let mut term = |value: i64| {
        if value != DYNAMIC {
            return AffineExpr::constant(value);
        }
        symbols += 1;
        AffineExpr::symbol(symbols - 1)
    };
    let mut address = term(offset);
    for (dim, &stride) in (0..).zip(strides) {
        address = address + AffineExpr::dim(dim) * term(stride);
    }
    AffineMap::new(strides.len() as u32, symbols, &[address])
}

type_kinds! {
    "vector": mlirTypeIsAVector, mlirVectorTypeGetTypeID, mlirVectorTypeGetName;
    "tensor": mlirTypeIsARankedTensor, mlirRankedTensorTypeGetTypeID, mlirRankedTensorTypeGetName;
    "unranked_tensor": mlirTypeIsAUnrankedTensor, mlirUnrankedTensorTypeGetTypeID, mlirUnrankedTensorTypeGetName;
    "memref": mlirTypeIsAMemRef, mlirMemRefTypeGetTypeID, mlirMemRefTypeGetName;
    "unranked_memref": mlirTypeIsAUnrankedMemRef, mlirUnrankedMemRefTypeGetTypeID, mlirUnrankedMemRefTypeGetName;
}

constructors! {
    mlirVectorTypeGet, mlirVectorTypeGetChecked(rank: isize, shape: Const<i64>, element: MlirType) in element
        => VectorType::new(shape.slice(rank), element.get());
    mlirVectorTypeGetScalable, mlirVectorTypeGetScalableChecked(
        rank: isize, shape: Const<i64>, scalable: Const<bool>, element: MlirType
    ) in element => VectorType::with_scalable_dims(shape.slice(rank), scalable.slice(rank), element.get());
    /// `encoding` may be null.
    mlirRankedTensorTypeGet, mlirRankedTensorTypeGetChecked(
        rank: isize, shape: Const<i64>, element: MlirType, encoding: MlirAttribute
    ) in element => RankedTensorType::with_encoding(shape.slice(rank), element.get(), encoding.optional());
    mlirUnrankedTensorTypeGet, mlirUnrankedTensorTypeGetChecked(element: MlirType) in element
        => UnrankedTensorType::new(element.get());
    /// A layout or a memory space may be null, here and below.
    mlirMemRefTypeGet, mlirMemRefTypeGetChecked(
        element: MlirType, rank: isize, shape: Const<i64>, layout: MlirAttribute, space: MlirAttribute
    ) in element => MemRefType::with_layout(shape.slice(rank), element.get(), layout.optional(), space.optional());
    mlirMemRefTypeContiguousGet, mlirMemRefTypeContiguousGetChecked(
        element: MlirType, rank: isize, shape: Const<i64>, space: MlirAttribute
    ) in element => MemRefType::with_layout(shape.slice(rank), element.get(), None, space.optional());
    mlirUnrankedMemRefTypeGet, mlirUnrankedMemRefTypeGetChecked(element: MlirType, space: MlirAttribute) in element
        => UnrankedMemRefType::new(element.get(), space.optional());
}

export!(
    /// Whether it is a vector, a tensor or a memref.
    fn mlirTypeIsAShaped(ty: MlirType) -> bool {
        ty.get().is::<ShapedType>()
    }

    fn mlirShapedTypeGetElementType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<ShapedType>().element())
    }

    fn mlirShapedTypeHasRank(ty: MlirType) -> bool {
        ty.view::<ShapedType>().rank().is_some()
    }

    fn mlirShapedTypeGetRank(ty: MlirType) -> i64 {
        ty.shape().len() as i64
    }

    fn mlirShapedTypeHasStaticShape(ty: MlirType) -> bool {
        ty.view::<ShapedType>().has_static_shape()
    }

    fn mlirShapedTypeGetDimSize(ty: MlirType, dim: isize) -> i64 {
        at(ty.shape(), dim)
    }

    fn mlirShapedTypeIsDynamicDim(ty: MlirType, dim: isize) -> bool {
        at(ty.shape(), dim) == DYNAMIC
    }

    fn mlirShapedTypeIsStaticDim(ty: MlirType, dim: isize) -> bool {
        at(ty.shape(), dim) != DYNAMIC
    }

    /// The number that stands for `?`.
    fn mlirShapedTypeGetDynamicSize() -> i64 {
        DYNAMIC
    }

    fn mlirShapedTypeIsDynamicSize(size: i64) -> bool {
        size == DYNAMIC
    }

    fn mlirShapedTypeIsStaticSize(size: i64) -> bool {
        size != DYNAMIC
    }

    fn mlirShapedTypeGetDynamicStrideOrOffset() -> i64 {
        DYNAMIC
    }

    fn mlirShapedTypeIsDynamicStrideOrOffset(value: i64) -> bool {
        value == DYNAMIC
    }

    fn mlirShapedTypeIsStaticStrideOrOffset(value: i64) -> bool {
        value != DYNAMIC
    }

    /// Whether any dimension is scalable.
    fn mlirVectorTypeIsScalable(ty: MlirType) -> bool {
        ty.view::<VectorType>().is_scalable()
    }

    fn mlirVectorTypeIsDimScalable(ty: MlirType, dim: isize) -> bool {
        at(ty.view::<VectorType>().scalable(), dim)
    }

    /// Whether it is a ranked or an unranked tensor.
    fn mlirTypeIsATensor(ty: MlirType) -> bool {
        ty.get().is::<TensorType>()
    }

    fn mlirRankedTensorTypeGetEncoding(ty: MlirType) -> MlirAttribute {
        ty.wrap_optional(ty.view::<RankedTensorType>().encoding())
    }

    /// The default layout is the identity map.
    fn mlirMemRefTypeGetLayout(ty: MlirType) -> MlirAttribute {
        ty.wrap(layout(ty.view()))
    }

    fn mlirMemRefTypeGetAffineMap(ty: MlirType) -> MlirAffineMap {
        match layout(ty.view()).kind() {
            AttrKind::AffineMap(map) => ty.wrap(map),
            AttrKind::StridedLayout { strides, offset } => ty.wrap(strided_map(strides, offset)),
            _ => misuse!("'{}' has an invalid layout", ty.get()),
        }
    }

    /// `strides` needs room for one number for each dimension. Fails if the layout is not strided.
    fn mlirMemRefTypeGetStridesAndOffset(ty: MlirType, strides: Mut<i64>, offset: Mut<i64>) -> MlirLogicalResult {
        let Some((found_strides, found_offset)) = ty.view::<MemRefType>().strides_and_offset() else {
            return false.into();
        };
        require!(found_strides.len() == ty.shape().len(), "'{}' has an invalid layout", ty.get());
        strides.write(&found_strides);
        offset.write(&[found_offset]);
        true.into()
    }

    /// The default memory space is null.
    fn mlirMemRefTypeGetMemorySpace(ty: MlirType) -> MlirAttribute {
        ty.wrap_optional(ty.view::<MemRefType>().memory_space())
    }

    fn mlirUnrankedMemrefGetMemorySpace(ty: MlirType) -> MlirAttribute {
        ty.wrap_optional(ty.view::<UnrankedMemRefType>().memory_space())
    }
);
