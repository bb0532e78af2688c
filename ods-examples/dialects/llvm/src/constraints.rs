//! What the operands, results and attributes of this dialect's ops may be.

use opdef::prelude::*;

use crate::types::{self, is};
use crate::{
    AccessGroupAttr, AliasScopeAttr, DiGlobalVariableExpressionAttr, FuncType, PointerType, StructType, TbaaTagAttr,
    VoidType,
};

/// Declares constraints that are a summary and a test.
macro_rules! type_constraints {
    ($($(#[$doc:meta])* $name:ident: $summary:literal = $check:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, TypeConstraint)]
        #[constraint(summary = $summary, check = $check)]
        pub struct $name;
    )*};
}

type_constraints! {
    /// Any type of LLVM IR.
    LlvmType: "LLVM dialect-compatible type" = types::is_compatible_outer;
    /// A type that a value may have.
    Primitive: "primitive LLVM type" = |ty| types::is_compatible_outer(ty) && !is::<VoidType>(ty) && !is::<FuncType>(ty);
    /// A type that memory can hold.
    Loadable: "LLVM type with size" = types::is_loadable;
    /// An array or a struct.
    Aggregate: "LLVM aggregate type" = types::is_aggregate;
    /// Any type of LLVM IR but an array or a struct.
    NonAggregate: "LLVM-compatible non-aggregate type" = |ty| types::is_compatible_outer(ty) && !types::is_aggregate(ty);
    /// A struct.
    AnyStruct: "LLVM structure type" = is::<StructType>;
    /// A float of LLVM IR.
    Float: "floating point LLVM type" = types::is_float;
    /// A vector whose length is a constant.
    FixedVector: "LLVM dialect-compatible fixed-length vector type" = |ty| types::is_vector(ty) && !types::is_scalable(ty);
    /// A vector of `i1`.
    Mask: "LLVM dialect-compatible vector of 1-bit signless integer" = is_vector_of::<I1>;
    /// A vector of integers.
    IntVector: "LLVM dialect-compatible vector of signless integer" = is_vector_of::<AnySignlessInteger>;
    /// A vector of floats.
    FloatVector: "LLVM dialect-compatible vector of floating point LLVM type" = is_vector_of::<Float>;
    /// A vector of pointers.
    PointerVector: "LLVM dialect-compatible vector of LLVM pointer type" = is_vector_of::<Pointer>;
}

fn is_vector_of<Element: TypeConstraint>(ty: Type) -> bool {
    types::is_vector(ty) && Element::DEF.accepts(ty.element_type_or_self())
}

/// A pointer.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "LLVM pointer type", check = |_| true, view = PointerType, kind)]
pub struct Pointer;

/// A pointer into ordinary memory.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "LLVM pointer in address space 0", exact = PointerType::DEFAULT)]
pub struct DefaultPointer;

/// A vector of one dimension.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "LLVM dialect-compatible vector type", check = |ty| types::is_vector(ty.into()))]
pub struct Vector(AnyVectorOfAnyRank);

/// An `i1`, or a vector of them.
pub type Bools = AnyTypeOf<I1, Mask>;

/// An integer, or a vector of them.
pub type Ints = AnyTypeOf<AnySignlessInteger, IntVector>;

/// A float, or a vector of them.
pub type Floats = AnyTypeOf<Float, FloatVector>;

/// A pointer, or a vector of them.
pub type Pointers = AnyTypeOf<Pointer, PointerVector>;

/// A list of access groups.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "LLVM dialect access group metadata array")]
pub struct AccessGroups(ArrayAttrOf<AccessGroupAttr>);

/// A list of alias scopes.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "LLVM dialect alias scope array")]
pub struct AliasScopes(ArrayAttrOf<AliasScopeAttr>);

/// A list of access tags.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "LLVM dialect TBAA tag metadata array")]
pub struct TbaaTags(ArrayAttrOf<TbaaTagAttr>);

/// The variables of the source that a global holds.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "an array of variable expressions")]
pub struct VariableExpressions(ArrayAttrOf<DiGlobalVariableExpressionAttr>);

/// The number of an address space.
pub type AddressSpace = ConfinedAttr<I32Attr, IntNonNegative>;
