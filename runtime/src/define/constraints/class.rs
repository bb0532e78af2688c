//! Sets of kinds of types and attributes, as bit masks.

use crate::attributes::{AttrKind, DenseArray};
use crate::types::{Signedness, TypeKind};
use crate::{Attribute, Type};

/// Declares a set of flags with `const` operations.
macro_rules! flag_set {
    ($(#[$doc:meta])* $name:ident { $($(#[$flag_doc:meta])* $flag:ident = $bits:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The empty set.
            pub const EMPTY: Self = Self(0);
            /// The full set.
            pub const ALL: Self = Self(u32::MAX);
            $($(#[$flag_doc])* pub const $flag: Self = Self($bits);)*

            /// The union.
            #[must_use]
            pub const fn or(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// The intersection.
            #[must_use]
            pub const fn and(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }

            /// Whether the two have a member in common.
            pub const fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }
    };
}
pub(super) use flag_set;

flag_set! {
    /// A set of kinds of types.
    TypeClass {
        /// `i32`
        SIGNLESS = 1,
        /// `si32`
        SIGNED = 1 << 1,
        /// `ui32`
        UNSIGNED = 1 << 2,
        /// An integer type of any signedness.
        INTEGER = 0b111,
        /// `index`
        INDEX = 1 << 3,
        /// `f32`
        FLOAT = 1 << 4,
        /// `none`
        NONE = 1 << 5,
        /// `complex<f32>`
        COMPLEX = 1 << 6,
        /// `tuple<i32>`
        TUPLE = 1 << 7,
        /// `() -> ()`
        FUNCTION = 1 << 8,
        /// `vector<4xf32>`
        VECTOR = 1 << 9,
        /// `tensor<4xf32>`
        RANKED_TENSOR = 1 << 10,
        /// `tensor<*xf32>`
        UNRANKED_TENSOR = 1 << 11,
        /// A ranked or unranked tensor.
        TENSOR = 0b11 << 10,
        /// `memref<4xf32>`
        RANKED_MEMREF = 1 << 12,
        /// `memref<*xf32>`
        UNRANKED_MEMREF = 1 << 13,
        /// A ranked or unranked memref.
        MEMREF = 0b11 << 12,
        /// A vector, tensor or memref.
        SHAPED = 0b11111 << 9,
        /// A type of a dialect that is not registered.
        OPAQUE = 1 << 14,
        /// A type that a dialect defines.
        PARAMETRIC = 1 << 15,
    }
}

impl TypeClass {
    /// The kind of `ty`.
    #[inline]
    pub fn of(ty: Type) -> Self {
        match ty.kind() {
            TypeKind::Integer { signedness, .. } => Self::of_integers(signedness),
            TypeKind::Index => Self::INDEX,
            TypeKind::Float(_) => Self::FLOAT,
            TypeKind::None => Self::NONE,
            TypeKind::Complex(_) => Self::COMPLEX,
            TypeKind::Tuple(_) => Self::TUPLE,
            TypeKind::Function { .. } => Self::FUNCTION,
            TypeKind::Vector { .. } => Self::VECTOR,
            TypeKind::RankedTensor { .. } => Self::RANKED_TENSOR,
            TypeKind::UnrankedTensor { .. } => Self::UNRANKED_TENSOR,
            TypeKind::MemRef { .. } => Self::RANKED_MEMREF,
            TypeKind::UnrankedMemRef { .. } => Self::UNRANKED_MEMREF,
            TypeKind::Opaque { .. } => Self::OPAQUE,
            TypeKind::Parametric { .. } => Self::PARAMETRIC,
        }
    }

    pub(super) const fn of_integers(signedness: Signedness) -> Self {
        match signedness {
            Signedness::Signless => Self::SIGNLESS,
            Signedness::Signed => Self::SIGNED,
            Signedness::Unsigned => Self::UNSIGNED,
        }
    }
}

flag_set! {
    /// A set of kinds of attributes.
    AttrClass {
        /// `unit`
        UNIT = 1,
        /// `true` or `false`
        BOOL = 1 << 1,
        /// An integer of any type, `i1` too.
        INTEGER = 0b11 << 1,
        /// `1.5 : f32`
        FLOAT = 1 << 3,
        /// `"text"`
        STRING = 1 << 4,
        /// A type.
        TYPE = 1 << 5,
        /// `[a, b]`
        ARRAY = 1 << 6,
        /// `{name = value}`
        DICTIONARY = 1 << 7,
        /// `@name`
        FLAT_SYMBOL_REF = 1 << 8,
        /// `@name` or `@root::@nested`
        SYMBOL_REF = 0b11 << 8,
        /// `affine_map<..>`
        AFFINE_MAP = 1 << 10,
        /// `affine_set<..>`
        INTEGER_SET = 1 << 11,
        /// `strided<..>`
        STRIDED_LAYOUT = 1 << 12,
        /// `array<i32: ..>`
        DENSE_I32_ARRAY = 1 << 13,
        /// `array<i64: ..>`
        DENSE_I64_ARRAY = 1 << 14,
        /// `array<..>` of any element type.
        DENSE_ARRAY = 0b111 << 13,
        /// `dense<..>` of numbers.
        DENSE_NUMBERS = 1 << 16,
        /// `dense<..>` of strings.
        DENSE_STRINGS = 1 << 17,
        /// `dense<..>`, `sparse<..>` or `dense_resource<..>`
        ELEMENTS = 0b111 << 16,
        /// `distinct[0]<..>`
        DISTINCT = 1 << 19,
        /// `loc(..)`
        LOCATION = 1 << 20,
        /// An attribute of a dialect that is not registered.
        OPAQUE = 1 << 21,
        /// An attribute that a dialect defines.
        PARAMETRIC = 1 << 22,
    }
}

impl AttrClass {
    /// The kinds that may have a type.
    pub(super) const TYPED: Self =
        Self::INTEGER.or(Self::FLOAT).or(Self::STRING).or(Self::ELEMENTS).or(Self::OPAQUE).or(Self::PARAMETRIC);
    const WIDE_INTEGER: Self = Self(1 << 2);
    const NESTED_SYMBOL_REF: Self = Self(1 << 9);
    const OTHER_DENSE_ARRAY: Self = Self(1 << 15);
    const OTHER_ELEMENTS: Self = Self(1 << 18);

    /// The kind of `attr`.
    #[inline]
    pub fn of(attr: Attribute) -> Self {
        match attr.kind() {
            AttrKind::Unit => Self::UNIT,
            AttrKind::Integer { ty, .. } if ty == Type::I1 => Self::BOOL,
            AttrKind::Integer { .. } => Self::WIDE_INTEGER,
            AttrKind::Float(_) => Self::FLOAT,
            AttrKind::String { .. } => Self::STRING,
            AttrKind::Type(_) => Self::TYPE,
            AttrKind::Array(_) => Self::ARRAY,
            AttrKind::Dictionary(_) => Self::DICTIONARY,
            AttrKind::SymbolRef { nested: [], .. } => Self::FLAT_SYMBOL_REF,
            AttrKind::SymbolRef { .. } => Self::NESTED_SYMBOL_REF,
            AttrKind::AffineMap(_) => Self::AFFINE_MAP,
            AttrKind::IntegerSet(_) => Self::INTEGER_SET,
            AttrKind::StridedLayout { .. } => Self::STRIDED_LAYOUT,
            AttrKind::DenseArray(DenseArray::I32(_)) => Self::DENSE_I32_ARRAY,
            AttrKind::DenseArray(DenseArray::I64(_)) => Self::DENSE_I64_ARRAY,
            AttrKind::DenseArray(_) => Self::OTHER_DENSE_ARRAY,
            AttrKind::DenseElements { .. } => Self::DENSE_NUMBERS,
            AttrKind::DenseStrings { .. } => Self::DENSE_STRINGS,
            AttrKind::SparseElements { .. } | AttrKind::DenseResource { .. } => Self::OTHER_ELEMENTS,
            AttrKind::Distinct { .. } => Self::DISTINCT,
            AttrKind::Location(_) => Self::LOCATION,
            AttrKind::Opaque { .. } => Self::OPAQUE,
            AttrKind::Parametric { .. } => Self::PARAMETRIC,
        }
    }
}
