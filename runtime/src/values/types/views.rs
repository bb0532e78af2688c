//! Views of the builtin types that have no shape.

use super::{Signedness, Type, TypeKind};
use crate::num::FloatKind;
use crate::values::view::view;

view! {
    /// `i32`, `si8`, `ui1`
    IntegerType(Type) matches TypeKind::Integer { width, signedness }, placeholder Self(Type::I1);
    /// The number of bits.
    width: u32,
    /// How the top bit is read.
    signedness: Signedness,
}

impl IntegerType {
    /// The widest type that the parser accepts.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The integer type of `width` bits.
    pub fn new(width: u32, signedness: Signedness) -> Self {
        Self(match signedness {
            Signedness::Signless => Type::integer(width),
            _ => Type::intern(TypeKind::Integer { width, signedness }),
        })
    }
}

view! {
    /// `index`
    IndexType(Type) matches TypeKind::Index, placeholder Self(Type::INDEX);
}

view! {
    /// `f32`, `bf16`, `f8E5M2`
    FloatType(Type) matches TypeKind::Float(format), placeholder Self(Type::F32);
    /// Which float type this is.
    format: FloatKind,
}

impl FloatType {
    /// The type of floats in `format`.
    pub fn new(format: FloatKind) -> Self {
        Self(Type::float(format))
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.format().width()
    }
}

view! {
    /// `complex<f32>`
    ComplexType(Type) matches TypeKind::Complex(element), placeholder Self::new(Type::F32);
    /// The type of each of the two parts.
    element: Type,
}

impl ComplexType {
    /// `complex<element>`
    pub fn new(element: Type) -> Self {
        Self(Type::intern(TypeKind::Complex(element)))
    }
}

view! {
    /// `tuple<i32, f32>`
    TupleType(Type) matches TypeKind::Tuple(types), placeholder Self::new(&[]);
    /// The members.
    types: &'static [Type],
}

impl TupleType {
    /// `tuple<types>`
    pub fn new(types: &[Type]) -> Self {
        Self(Type::intern(TypeKind::Tuple(types)))
    }
}

view! {
    /// `(i32, i32) -> i1`
    FunctionType(Type) matches TypeKind::Function { inputs, results }, placeholder Self::new(&[], &[]);
    /// The argument types.
    inputs: &'static [Type],
    /// The result types.
    results: &'static [Type],
}

impl FunctionType {
    /// `(inputs) -> results`
    pub fn new(inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::function(inputs, results))
    }
}
