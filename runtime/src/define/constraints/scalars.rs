//! Constraints on types without a shape, and the ways to combine type constraints.

use super::declare::{UNUSED, type_constraints, used};
use super::widths::{describe_widths, has_width};
use super::{Scalar, TypeClass, TypeConstraint, TypeConstraintDef, TypeForm};
use crate::Type;
use crate::num::FloatKind;
use crate::types::{ComplexType, FloatType, FunctionType, IndexType, IntegerType, Signedness, TupleType};

pub(super) const fn class(class: TypeClass) -> TypeConstraintDef {
    TypeConstraintDef::new(TypeForm::Class(class))
}

pub(super) const fn all_of(parts: &'static [&'static TypeConstraintDef]) -> TypeConstraintDef {
    TypeConstraintDef::new(TypeForm::AllOf(parts))
}

pub(super) const fn any_of(parts: &'static [&'static TypeConstraintDef]) -> TypeConstraintDef {
    TypeConstraintDef::new(TypeForm::AnyOf(parts))
}

pub(super) const fn such_that(test: &'static (dyn Fn(Type) -> bool + Sync)) -> TypeConstraintDef {
    TypeConstraintDef::new(TypeForm::Predicate(test))
}

const fn scalar(scalar: Scalar) -> TypeConstraintDef {
    TypeConstraintDef::new(TypeForm::Scalar(scalar))
}

/// `parts` without the places at its end that were left at `()`.
const fn given(mut parts: &'static [&'static TypeConstraintDef]) -> &'static [&'static TypeConstraintDef] {
    while let [rest @ .., last] = parts
        && matches!(last.form(), TypeForm::AnyOf([]))
    {
        parts = rest;
    }
    parts
}

/// An unused place in a list of constraints.
impl TypeConstraint for () {
    type View = Type;
    const DEF: &'static TypeConstraintDef = &any_of(&[]);
}

impl TypeConstraint for FunctionType {
    type View = Self;
    const DEF: &'static TypeConstraintDef = &class(TypeClass::FUNCTION).described("function type");
}

type_constraints! {
    /// Any type.
    AnyType -> Type = class(TypeClass::ALL).described("any type");
    /// What meets at least one of up to eight constraints. Nest it for more.
    AnyTypeOf<A, B, C = (), D = (), E = (), F = (), G = (), H = ()> -> Type =
        any_of(given(&[A::DEF, B::DEF, C::DEF, D::DEF, E::DEF, F::DEF, G::DEF, H::DEF]));
    /// What meets all of up to four constraints. The first gives the view.
    AllOfType<A, B, C = (), D = ()> -> A::View = all_of(given(&[A::DEF, B::DEF, C::DEF, D::DEF]));
    /// `none`
    NoneType -> Type = scalar(Scalar::None).described("none type");
    /// `index`
    Index -> IndexType = scalar(Scalar::Index);

    /// An integer type of any width and signedness.
    AnyInteger -> IntegerType = class(TypeClass::INTEGER).described("integer");
    /// Any `iN`.
    AnySignlessInteger -> IntegerType = class(TypeClass::SIGNLESS).described("signless integer");
    /// Any `siN`.
    AnySignedInteger -> IntegerType = class(TypeClass::SIGNED).described("signed integer");
    /// Any `uiN`.
    AnyUnsignedInteger -> IntegerType = class(TypeClass::UNSIGNED).described("unsigned integer");
    /// Any `iN`, or `index`.
    AnySignlessIntegerOrIndex -> Type =
        any_of(&[AnySignlessInteger::DEF, Index::DEF]).described("signless integer or index");
    /// The signless integer type of `N` bits.
    I[N: u32] -> IntegerType =
        scalar(Scalar::Integer(N, Signedness::Signless)).described_by(&|| format!("{N}-bit signless integer"));
    /// The signed integer type of `N` bits.
    SI[N: u32] -> IntegerType =
        scalar(Scalar::Integer(N, Signedness::Signed)).described_by(&|| format!("{N}-bit signed integer"));
    /// The unsigned integer type of `N` bits.
    UI[N: u32] -> IntegerType =
        scalar(Scalar::Integer(N, Signedness::Unsigned)).described_by(&|| format!("{N}-bit unsigned integer"));
    /// An integer type of `N` bits and any signedness.
    AnyI[N: u32] -> IntegerType =
        any_of(&[I::<N>::DEF, SI::<N>::DEF, UI::<N>::DEF]).described_by(&|| format!("{N}-bit integer"));
    /// A type that meets `T` and has one of up to eight widths: ODS's `SignlessIntOfWidths` and its kin. For more, derive
    /// a constraint with `widths`.
    OfWidths<T>[
        A: usize, B: usize = UNUSED, C: usize = UNUSED, D: usize = UNUSED,
        E: usize = UNUSED, F: usize = UNUSED, G: usize = UNUSED, H: usize = UNUSED
    ] -> T::View = all_of(&[T::DEF, &such_that(&|ty| has_width(T::DEF, ty, used([A, B, C, D, E, F, G, H])))])
        .described_by(&|| describe_widths(T::DEF, used([A, B, C, D, E, F, G, H])));

    /// Any float type.
    AnyFloat -> FloatType = class(TypeClass::FLOAT).described("floating-point");
    /// `f16`
    F16 -> FloatType = scalar(Scalar::Float(FloatKind::F16)).described("16-bit float");
    /// `f32`
    F32 -> FloatType = scalar(Scalar::Float(FloatKind::F32)).described("32-bit float");
    /// `f64`
    F64 -> FloatType = scalar(Scalar::Float(FloatKind::F64)).described("64-bit float");
    /// `f80`
    F80 -> FloatType = scalar(Scalar::Float(FloatKind::F80)).described("80-bit float");
    /// `f128`
    F128 -> FloatType = scalar(Scalar::Float(FloatKind::F128)).described("128-bit float");
    /// `bf16`
    BF16 -> FloatType = scalar(Scalar::Float(FloatKind::BF16)).described("bfloat16 type");
    /// `tf32`
    TF32 -> FloatType = scalar(Scalar::Float(FloatKind::TF32)).described("tf32 type");
    /// `f8E5M2`
    F8E5M2 -> FloatType = scalar(Scalar::Float(FloatKind::F8E5M2)).described("f8E5M2 type");
    /// `f8E4M3`
    F8E4M3 -> FloatType = scalar(Scalar::Float(FloatKind::F8E4M3)).described("f8E4M3 type");
    /// `f8E3M4`
    F8E3M4 -> FloatType = scalar(Scalar::Float(FloatKind::F8E3M4)).described("f8E3M4 type");
    /// `f8E4M3FN`
    F8E4M3FN -> FloatType = scalar(Scalar::Float(FloatKind::F8E4M3FN)).described("f8E4M3FN type");
    /// `f8E8M0FNU`
    F8E8M0FNU -> FloatType = scalar(Scalar::Float(FloatKind::F8E8M0FNU)).described("f8E8M0FNU type");
    /// `f8E5M2FNUZ`
    F8E5M2FNUZ -> FloatType = scalar(Scalar::Float(FloatKind::F8E5M2FNUZ)).described("f8E5M2FNUZ type");
    /// `f8E4M3FNUZ`
    F8E4M3FNUZ -> FloatType = scalar(Scalar::Float(FloatKind::F8E4M3FNUZ)).described("f8E4M3FNUZ type");
    /// `f8E4M3B11FNUZ`
    F8E4M3B11FNUZ -> FloatType = scalar(Scalar::Float(FloatKind::F8E4M3B11FNUZ)).described("f8E4M3B11FNUZ type");
    /// `f6E2M3FN`
    F6E2M3FN -> FloatType = scalar(Scalar::Float(FloatKind::F6E2M3FN)).described("f6E2M3FN type");
    /// `f6E3M2FN`
    F6E3M2FN -> FloatType = scalar(Scalar::Float(FloatKind::F6E3M2FN)).described("f6E3M2FN type");
    /// `f4E2M1FN`
    F4E2M1FN -> FloatType = scalar(Scalar::Float(FloatKind::F4E2M1FN)).described("f4E2M1FN type");

    /// Any complex type.
    AnyComplex -> ComplexType = class(TypeClass::COMPLEX).described("complex-type");
    /// A complex type whose parts meet `E`.
    Complex<E> -> ComplexType = all_of(
        [
            AnyComplex::DEF,
            &TypeConstraintDef::new(TypeForm::Elements(E::DEF)),
            &TypeConstraintDef::new(TypeForm::Exact(&|| ComplexType::new(E::DEF.exact().unwrap_or(Type::F32)).into())),
        ]
        .split_at(2 + E::DEF.is_exact() as usize)
        .0,
    )
    .described_by(&|| format!("complex type with {} elements", E::DEF.summary()));
    /// Any tuple.
    AnyTuple -> TupleType = class(TypeClass::TUPLE).described("tuple");
    /// A tuple whose members all meet `E`.
    TupleOf<E> -> TupleType =
        all_of(&[AnyTuple::DEF, &such_that(&|ty| members(ty).iter().all(|&member| E::DEF.accepts(member)))])
            .described_by(&|| format!("tuple with any combination of {} values", E::DEF.summary()));
    /// A tuple of tuples, to any depth, whose innermost members all meet `E`.
    NestedTupleOf<E> -> TupleType = all_of(&[AnyTuple::DEF, &such_that(&|ty| leaves_meet(ty, E::DEF))])
        .described_by(&|| format!("nested tuple with any combination of {} values", E::DEF.summary()));
}

fn members(tuple: Type) -> &'static [Type] {
    tuple.cast().map_or(&[], TupleType::types)
}

fn leaves_meet(tuple: Type, leaf: &TypeConstraintDef) -> bool {
    // Aliases can repeat a tuple exponentially often, so each is visited once.
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending = vec![tuple];
    while let Some(ty) = pending.pop() {
        if ty.is::<TupleType>() {
            pending.extend(members(ty).iter().filter(|&&member| seen.insert(member)));
        } else if !leaf.accepts(ty) {
            return false;
        }
    }
    true
}

macro_rules! widths {
    ($($family:ident: $($name:ident $width:literal),*;)*) => {$($(
        #[doc = concat!("[`", stringify!($family), "`] of width ", $width, ".")]
        pub type $name = $family<$width>;
    )*)*};
}

widths! {
    I: I1 1, I8 8, I16 16, I32 32, I64 64, I128 128;
    SI: SI1 1, SI8 8, SI16 16, SI32 32, SI64 64;
    UI: UI1 1, UI8 8, UI16 16, UI32 32, UI64 64;
    AnyI: AnyI1 1, AnyI8 8, AnyI16 16, AnyI32 32, AnyI64 64;
}
