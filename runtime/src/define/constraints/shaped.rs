//! Constraints on vectors, tensors and memrefs.

use super::declare::{UNUSED, type_constraints, used};
use super::scalars::{all_of, any_of, class, such_that};
use super::wording::join;
use super::{
    AnyFloat, AnySignlessInteger, AnySignlessIntegerOrIndex, AnyType, AnyTypeOf, I1, TypeClass, TypeConstraint,
    TypeConstraintDef, TypeForm,
};
use crate::Type;
use crate::types::{
    BaseMemRefType, MemRefType, RankedTensorType, ShapedType, TensorType, UnrankedMemRefType, UnrankedTensorType,
    VectorType,
};

/// The descriptor of containers of some kinds, of elements that meet `E`, that pass a test.
macro_rules! container {
    ($noun:literal, $class:expr $(, $test:expr)?) => {
        all_of(&[&class($class), &TypeConstraintDef::new(TypeForm::Elements(E::DEF)) $(, &such_that(&$test))?])
            .described_by(&|| format!(concat!($noun, " of {} values"), E::DEF.summary()))
    };
}

fn rank(ty: Type) -> Option<usize> {
    ty.cast().and_then(ShapedType::rank)
}

fn has_dimensions(ty: Type) -> bool {
    rank(ty) > Some(0)
}

fn is_static(ty: Type) -> bool {
    ty.cast().is_some_and(ShapedType::has_static_shape)
}

fn is_strided(ty: Type) -> bool {
    ty.cast().is_some_and(|memref: MemRefType| memref.layout().is_none() || memref.strides_and_offset().is_some())
}

fn is_scalable(ty: Type) -> bool {
    ty.cast().is_some_and(VectorType::is_scalable)
}

fn is_trailing_scalable(ty: Type) -> bool {
    matches!(ty.cast().map(VectorType::scalable), Some([leading @ .., true]) if !leading.contains(&true))
}

fn has_rank(ty: Type, ranks: [usize; 4]) -> bool {
    used(ranks).any(|allowed| rank(ty) == Some(allowed))
}

fn length(ty: Type) -> Option<usize> {
    ty.cast().and_then(ShapedType::num_elements)?.try_into().ok()
}

fn dimensions(ranks: [usize; 4]) -> String {
    join(used(ranks).map(|rank| format!("{rank}D")), "/")
}

type_constraints! {
    /// A vector, tensor or memref of elements that meet `E`.
    ShapedOf<E> -> ShapedType = container!("shaped", TypeClass::SHAPED);
    /// A tensor or ranked memref of elements that meet `E`.
    TensorOrMemRef<E> -> ShapedType = container!("Tensor or MemRef", TypeClass::TENSOR.or(TypeClass::RANKED_MEMREF));
    /// A vector or tensor of elements that meet `E`.
    ValueSemanticsContainerOf<E> -> ShapedType =
        container!("container with value semantics", TypeClass::VECTOR.or(TypeClass::TENSOR));
    /// What meets `E`, or a vector or tensor of such elements.
    TypeOrValueSemanticsContainer<E> -> Type = any_of(&[E::DEF, ValueSemanticsContainerOf::<E>::DEF]);
    /// `i1`, or a vector or tensor of it.
    BoolLike -> Type = TypeOrValueSemanticsContainer::<I1>::DEF.described("bool-like");
    /// An `iN`, or a vector or tensor of it.
    SignlessIntegerLike -> Type = TypeOrValueSemanticsContainer::<AnySignlessInteger>::DEF.described("signless-integer");
    /// An `iN` or `index`, or a vector or tensor of it.
    SignlessIntegerOrIndexLike -> Type =
        TypeOrValueSemanticsContainer::<AnySignlessIntegerOrIndex>::DEF.described("signless-integer-like");
    /// A float type, or a vector or tensor of it.
    FloatLike -> Type = TypeOrValueSemanticsContainer::<AnyFloat>::DEF.described("floating-point-like");
    /// An `iN` or a float type, or a vector or tensor of it.
    SignlessIntegerOrFloatLike -> Type =
        any_of(&[SignlessIntegerLike::DEF, FloatLike::DEF]).described("signless-integer-like or floating-point-like");
    /// An `iN`, `index` or a float type, or a vector or tensor of it.
    SignlessIntegerOrIndexOrFloatLike -> Type = any_of(&[SignlessIntegerOrIndexLike::DEF, FloatLike::DEF])
        .described("signless-integer-or-index-like or floating-point-like");

    /// A vector of elements that meet `E`.
    VectorOfAnyRankOf<E> -> VectorType = container!("vector", TypeClass::VECTOR);
    /// A vector with at least one dimension, of elements that meet `E`.
    VectorOfNonZeroRankOf<E> -> VectorType = container!("vector", TypeClass::VECTOR, has_dimensions);
    /// A vector with no scalable dimension, of elements that meet `E`.
    FixedVectorOfAnyRank<E> -> VectorType = container!("fixed-length vector", TypeClass::VECTOR, |ty| !is_scalable(ty));
    /// A vector with at least one dimension and no scalable one, of elements that meet `E`.
    FixedVectorOfNonZeroRankOf<E> -> VectorType =
        container!("fixed-length vector", TypeClass::VECTOR, |ty| has_dimensions(ty) && !is_scalable(ty));
    /// A vector with a scalable dimension, of elements that meet `E`.
    ScalableVectorOfAnyRank<E> -> VectorType = container!("scalable vector", TypeClass::VECTOR, is_scalable);
    /// A vector of which only the last dimension is scalable, of elements that meet `E`.
    VectorWithTrailingDimScalableOf<E> -> VectorType =
        container!("trailing scalable vector", TypeClass::VECTOR, is_trailing_scalable);
    /// A shaped type that meets `T` and has one of up to four ranks.
    OfRanks<T>[A: usize, B: usize = UNUSED, C: usize = UNUSED, D: usize = UNUSED] -> T::View =
        all_of(&[T::DEF, &such_that(&|ty| has_rank(ty, [A, B, C, D]))])
            .described_by(&|| format!("{} of ranks {}", T::DEF.summary(), join(used([A, B, C, D]), "/")));
    /// A shaped type that meets `T` and has one of up to four numbers of elements.
    OfLengths<T>[A: usize, B: usize = UNUSED, C: usize = UNUSED, D: usize = UNUSED] -> T::View =
        all_of(&[T::DEF, &such_that(&|ty| used([A, B, C, D]).any(|allowed| length(ty) == Some(allowed)))])
            .described_by(&|| format!("{} of length {}", T::DEF.summary(), join(used([A, B, C, D]), "/")));
    /// A shaped type that meets `T` and has from `MIN` to `MAX` elements.
    OfLengthBetween<T>[MIN: usize, MAX: usize] -> T::View =
        all_of(&[T::DEF, &such_that(&|ty| length(ty).is_some_and(|length| (MIN..=MAX).contains(&length)))])
            .described_by(&|| format!("{} of at least length {MIN} of at most length {MAX}", T::DEF.summary()));

    /// A ranked or unranked tensor of elements that meet `E`.
    TensorOf<E> -> TensorType = container!("tensor", TypeClass::TENSOR);
    /// A ranked tensor of elements that meet `E`.
    RankedTensorOf<E> -> RankedTensorType = container!("ranked tensor", TypeClass::RANKED_TENSOR);
    /// An unranked tensor of elements that meet `E`.
    UnrankedTensorOf<E> -> UnrankedTensorType = container!("unranked tensor", TypeClass::UNRANKED_TENSOR);
    /// A tensor with at least one dimension, of elements that meet `E`.
    Non0RankedTensorOf<E> -> RankedTensorType =
        container!("non-0-ranked.tensor", TypeClass::RANKED_TENSOR, has_dimensions);
    /// A tensor whose sizes are all known, of elements that meet `E`.
    StaticShapeTensorOf<E> -> RankedTensorType =
        container!("statically shaped tensor", TypeClass::RANKED_TENSOR, is_static);
    /// A tensor with one of up to four ranks, of elements that meet `E`.
    TensorRankOf<E>[A: usize, B: usize = UNUSED, C: usize = UNUSED, D: usize = UNUSED] -> RankedTensorType =
        OfRanks::<RankedTensorOf<E>, A, B, C, D>::DEF
            .described_by(&|| format!("{} {}", dimensions([A, B, C, D]), TensorOf::<E>::DEF.summary()));
    /// A tensor that is not of rank 0.
    AnyNon0RankedOrUnrankedTensor -> TensorType =
        all_of(&[AnyTensor::DEF, &any_of(&[AnyUnrankedTensor::DEF, AnyNon0RankedTensor::DEF])])
            .described("non-0-ranked or unranked tensor");

    /// A ranked memref of elements that meet `E`.
    MemRefOf<E> -> MemRefType = container!("memref", TypeClass::RANKED_MEMREF);
    /// An unranked memref of elements that meet `E`.
    UnrankedMemRefOf<E> -> UnrankedMemRefType = container!("unranked.memref", TypeClass::UNRANKED_MEMREF);
    /// A ranked or unranked memref of elements that meet `E`.
    RankedOrUnrankedMemRefOf<E> -> BaseMemRefType = container!("ranked or unranked memref", TypeClass::MEMREF);
    /// A memref with at least one dimension, of elements that meet `E`.
    Non0RankedMemRefOf<E> -> MemRefType = container!("non-0-ranked.memref", TypeClass::RANKED_MEMREF, has_dimensions);
    /// A memref whose sizes are all known, of elements that meet `E`.
    StaticShapeMemRefOf<E> -> MemRefType = container!("statically shaped memref", TypeClass::RANKED_MEMREF, is_static);
    /// A memref whose layout has strides, of elements that meet `E`.
    StridedMemRefOf<E> -> MemRefType = container!("strided memref", TypeClass::RANKED_MEMREF, is_strided);
    /// A memref with one of up to four ranks, of elements that meet `E`.
    MemRefRankOf<E>[A: usize, B: usize = UNUSED, C: usize = UNUSED, D: usize = UNUSED] -> MemRefType =
        OfRanks::<MemRefOf<E>, A, B, C, D>::DEF
            .described_by(&|| format!("{} {}", dimensions([A, B, C, D]), MemRefOf::<E>::DEF.summary()));
    /// A memref that is not of rank 0.
    AnyNon0RankedOrUnrankedMemRef -> BaseMemRefType = *AnyTypeOf::<AnyUnrankedMemRef, AnyNon0RankedMemRef>::DEF;
}

macro_rules! of_any_type {
    ($($name:ident = $family:ident,)*) => {$(
        #[doc = concat!("[`", stringify!($family), "`] with any element type.")]
        pub type $name = $family<AnyType>;
    )*};
}

of_any_type! {
    AnyShaped = ShapedOf,
    AnyVectorOfAnyRank = VectorOfAnyRankOf,
    AnyVectorOfNonZeroRank = VectorOfNonZeroRankOf,
    AnyFixedVectorOfAnyRank = FixedVectorOfAnyRank,
    AnyFixedVectorOfNonZeroRank = FixedVectorOfNonZeroRankOf,
    AnyScalableVectorOfAnyRank = ScalableVectorOfAnyRank,
    AnyTensor = TensorOf,
    AnyRankedTensor = RankedTensorOf,
    AnyUnrankedTensor = UnrankedTensorOf,
    AnyNon0RankedTensor = Non0RankedTensorOf,
    AnyStaticShapeTensor = StaticShapeTensorOf,
    AnyMemRef = MemRefOf,
    AnyUnrankedMemRef = UnrankedMemRefOf,
    AnyRankedOrUnrankedMemRef = RankedOrUnrankedMemRefOf,
    AnyNon0RankedMemRef = Non0RankedMemRefOf,
    AnyStaticShapeMemRef = StaticShapeMemRefOf,
    AnyStridedMemRef = StridedMemRefOf,
}
