//! Views of the simple builtin attributes.

use super::{AttrKind, Attribute, DenseArray};
use crate::affine::{AffineMap, IntegerSet};
use crate::num::{ApFloat, ApInt};
use crate::values::view::view;
use crate::{Str, Type};

view! {
    /// `unit`
    UnitAttr(Attribute) matches AttrKind::Unit, placeholder Self(Attribute::unit());
}

view! {
    /// `42 : i32`
    IntegerAttr(Attribute) matches AttrKind::Integer { ty, value }, placeholder Self(Attribute::bool(false));
    /// An integer type or `index`.
    ty: Type,
    /// The bits, as wide as the type.
    value: &'static ApInt,
}

impl IntegerAttr {
    /// An integer of type `ty`. A `value` of another width is truncated or sign-extended.
    pub fn new(ty: Type, value: ApInt) -> Self {
        let value = match ty.storage_width() {
            Some(width) if width != value.width() => value.sext(width),
            _ => value,
        };
        if ty == Type::I1 {
            return Self(Attribute::bool(!value.is_zero()));
        }
        Self(Attribute::intern(AttrKind::Integer { ty, value: &value }))
    }

    /// An integer of type `ty`, wrapped to its width.
    pub fn from_i64(ty: Type, value: i64) -> Self {
        Self::new(ty, ApInt::from_i64(ty.storage_width().unwrap_or(64), value))
    }

    /// The value, sign-extended unless the type is unsigned (so `true` is -1), and wrapped if it is
    /// wider than 64 bits.
    pub fn to_i64(self) -> i64 {
        if self.ty().is_unsigned_integer() { self.value().low_u64().cast_signed() } else { self.value().low_i64() }
    }
}

view! {
    /// `true` or `false`
    BoolAttr(Attribute) matches AttrKind::Integer { ty, .. } if ty == Type::I1, placeholder Self::new(false);
}

impl BoolAttr {
    /// `true` or `false`
    pub const fn new(value: bool) -> Self {
        Self(Attribute::bool(value))
    }

    /// Which of the two it is.
    pub fn value(self) -> bool {
        self == Self::new(true)
    }
}

view! {
    /// `1.5 : f32`
    FloatAttr(Attribute) matches AttrKind::Float(value), placeholder Self::from_f64(Type::F64, 0.0);
    /// The number, in the format of the type.
    value: ApFloat,
}

impl FloatAttr {
    /// A float whose type is the one for `value`'s format.
    pub fn new(value: ApFloat) -> Self {
        Self(Attribute::intern(AttrKind::Float(value)))
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    ///
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn from_f64(ty: Type, value: f64) -> Self {
        let Some(kind) = ty.float_kind() else { panic!("a float attribute cannot have the type '{ty}'") };
        Self::new(ApFloat::from_f64(kind, value))
    }

    /// The float type.
    pub fn ty(self) -> Type {
        Type::float(self.value().kind())
    }
}

view! {
    /// `"text"`
    StringAttr(Attribute) matches AttrKind::String { value, .. }, placeholder Self::new(Str::EMPTY);
    /// The text.
    value: Str,
}

impl StringAttr {
    /// `"value"`
    pub fn new(value: impl Into<Str>) -> Self {
        Self::typed(value.into(), Type::NONE)
    }

    /// `"value" : ty`
    pub fn typed(value: Str, ty: Type) -> Self {
        Self(Attribute::intern(AttrKind::String { value, ty }))
    }
}

view! {
    /// `@root::@nested`
    SymbolRefAttr(Attribute) matches AttrKind::SymbolRef { root, nested }, placeholder Self::new(Str::EMPTY, &[]);
    /// The first name.
    root: Str,
    /// The names after the first.
    nested: &'static [Str],
}

impl SymbolRefAttr {
    /// `@root::@nested`
    pub fn new(root: Str, nested: &[Str]) -> Self {
        Self(Attribute::intern(AttrKind::SymbolRef { root, nested }))
    }

    /// The last name.
    pub fn leaf(self) -> Str {
        self.nested().last().copied().unwrap_or(self.root())
    }
}

view! {
    /// `@name`
    FlatSymbolRefAttr(Attribute) matches AttrKind::SymbolRef { root: name, nested: [] },
    placeholder Self::new(Str::EMPTY);
    /// The name, without the `@`.
    name: Str,
}

impl FlatSymbolRefAttr {
    /// `@name`
    pub fn new(name: impl Into<Str>) -> Self {
        Self(SymbolRefAttr::new(name.into(), &[]).0)
    }
}

impl From<FlatSymbolRefAttr> for SymbolRefAttr {
    fn from(flat: FlatSymbolRefAttr) -> Self {
        Self(flat.0)
    }
}

view! {
    /// `strided<[4, 1], offset: ?>`
    StridedLayoutAttr(Attribute) matches AttrKind::StridedLayout { strides, offset }, placeholder Self::new(&[], 0);
    /// The distance between neighbours in each dimension, in elements.
    strides: &'static [i64],
    /// The position of the first element.
    offset: i64,
}

impl StridedLayoutAttr {
    /// `strided<[strides], offset: offset>`. Any number may be [`DYNAMIC`](crate::types::DYNAMIC).
    pub fn new(strides: &[i64], offset: i64) -> Self {
        Self(Attribute::intern(AttrKind::StridedLayout { strides, offset }))
    }
}

/// Declares views of attributes that hold one thing.
macro_rules! holders {
    ($($(#[$doc:meta])* $name:ident { $field:ident: $given:ty => $held:ty = $empty:expr, $($kind:tt)* })*) => {$(
        view! {
            $(#[$doc])*
            $name(Attribute) matches $($kind)*, placeholder Self::new($empty);
            /// What the attribute holds.
            $field: $held,
        }

        impl $name {
            #[doc = concat!("The attribute that holds `", stringify!($field), "`.")]
            pub fn new($field: $given) -> Self {
                Self(Attribute::intern($($kind)*))
            }
        }
    )*};
}

holders! {
    /// A type as an attribute.
    TypeAttr { value: Type => Type = Type::NONE, AttrKind::Type(value) }
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMapAttr { value: AffineMap => AffineMap = AffineMap::identity(0), AttrKind::AffineMap(value) }
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSetAttr { value: IntegerSet => IntegerSet = IntegerSet::empty(0, 0), AttrKind::IntegerSet(value) }
    /// `[1, "two"]`
    ArrayAttr { elements: &[Attribute] => &'static [Attribute] = &[], AttrKind::Array(elements) }
    /// `array<i1: true, false>`
    DenseBoolArrayAttr { values: &[bool] => &'static [bool] = &[], AttrKind::DenseArray(DenseArray::Bool(values)) }
    /// `array<i32: 1, 2>`
    DenseI32ArrayAttr { values: &[i32] => &'static [i32] = &[], AttrKind::DenseArray(DenseArray::I32(values)) }
    /// `array<i64: 1, 2>`
    DenseI64ArrayAttr { values: &[i64] => &'static [i64] = &[], AttrKind::DenseArray(DenseArray::I64(values)) }
}
