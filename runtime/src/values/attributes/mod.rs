//! Attributes: [`Attribute`], its [kinds](AttrKind), and a typed view of each builtin one.

pub(crate) mod bulk;
mod dense;
mod dense_array;
mod dictionary;
mod element;
mod encoding;
mod external;
mod kind;
mod payload;
mod replace;
mod resource;
mod scalar;
mod views;

use std::sync::atomic::{AtomicU64, Ordering};

pub use self::bulk::Hold;
pub(crate) use self::dense::DenseLayout;
pub use self::dense::{DenseElementsAttr, ElementsAttr};
pub(crate) use self::dense_array::dense_array_of;
pub use self::dictionary::Dictionary;
pub use self::element::Element;
pub use self::encoding::TensorEncoding;
pub(crate) use self::encoding::encoding_fault;
pub use self::external::{ExternalResources, ResourceValue};
pub use self::kind::{AttrKind, DenseArray};
pub(crate) use self::payload::Bytes;
pub use self::payload::Payload;
pub use self::resource::{Blob, Resource};
pub use self::scalar::Scalar;
pub use self::views::{
    AffineMapAttr, ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FlatSymbolRefAttr,
    FloatAttr, IntegerAttr, IntegerSetAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::affine::{AffineMap, IntegerSet};
use crate::num::ApInt;
use crate::parametric::ParametricDef;
use crate::values::intern::{Interned, Node, Summary, interner};
use crate::{Location, LocationKind, Str, Type};

/// A constant: one pointer to interned data, so it is `Copy` and compares by address.
///
/// ```
/// use opdef::attributes::IntegerAttr;
/// use opdef::{Attribute, Type};
///
/// let attr = Attribute::integer(Type::I8, -1);
/// assert_eq!(attr.to_string(), "-1 : i8");
/// assert_eq!(attr.cast::<IntegerAttr>().and_then(|int| int.value().to_u64()), Some(255));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute(Interned<AttrKind<'static>>);

/// A Rust type that stands for some of the [`Attribute`]s.
pub trait AttrView: Sized {
    /// Views `attr`, if it is one of them.
    fn from_attr(attr: Attribute) -> Option<Self>;

    /// A harmless value, which accessors return on invalid IR in place of a panic.
    fn placeholder() -> Self;
}

type AttrNode = Node<AttrKind<'static>>;

interner!(static ATTRIBUTES: AttrKind<'static>);
static UNIT: AttrNode = Node::leaf(AttrKind::Unit);
static BITS: [ApInt; 2] = [ApInt::from_bool(false), ApInt::from_bool(true)];
static FALSE: AttrNode = Node::leaf(AttrKind::Integer { ty: Type::I1, value: &BITS[0] });
static TRUE: AttrNode = Node::leaf(AttrKind::Integer { ty: Type::I1, value: &BITS[1] });
static EMPTY_DICTIONARY: AttrNode = Node::leaf(AttrKind::Dictionary(&[]));
static UNKNOWN_LOCATION: AttrNode = Node::leaf(AttrKind::Location(LocationKind::Unknown)).needing_names();

impl Attribute {
    const EMPTY_DICTIONARY: Self = Self(Interned(&EMPTY_DICTIONARY));
    pub(crate) const UNKNOWN_LOCATION: Self = Self(Interned(&UNKNOWN_LOCATION));

    /// `unit`
    pub const fn unit() -> Self {
        Self(Interned(&UNIT))
    }

    /// `true` or `false`: an integer of type `i1`.
    pub const fn bool(value: bool) -> Self {
        Self(Interned(if value { &TRUE } else { &FALSE }))
    }

    /// An integer of an integer type or `index`, wrapped to the type's width.
    pub fn integer(ty: Type, value: i64) -> Self {
        IntegerAttr::from_i64(ty, value).into()
    }

    /// An integer of type `index`.
    pub fn index(value: i64) -> Self {
        Self::integer(Type::INDEX, value)
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    ///
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn float(ty: Type, value: f64) -> Self {
        FloatAttr::from_f64(ty, value).into()
    }

    /// `"value"`
    pub fn string(value: impl Into<Str>) -> Self {
        StringAttr::new(value).into()
    }

    /// `[elements]`
    pub fn array(elements: &[Self]) -> Self {
        ArrayAttr::new(elements).into()
    }

    /// `@name`
    pub fn symbol_ref(name: impl Into<Str>) -> Self {
        FlatSymbolRefAttr::new(name).into()
    }

    /// `array<i32: values>`
    pub fn dense_i32_array(values: &[i32]) -> Self {
        Self::dense_array(DenseArray::I32(values))
    }

    /// `array<i64: values>`
    pub fn dense_i64_array(values: &[i64]) -> Self {
        Self::dense_array(DenseArray::I64(values))
    }

    /// `array<i1: values>`
    pub fn dense_bool_array(values: &[bool]) -> Self {
        Self::dense_array(DenseArray::Bool(values))
    }

    pub(crate) fn dense_array(array: DenseArray<'_>) -> Self {
        Self::intern(AttrKind::DenseArray(array))
    }

    /// An attribute that holds `referenced` and is equal to no other.
    pub fn distinct(referenced: Self) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let kind = AttrKind::Distinct { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), referenced };
        Self(Interned::unique(kind, kind.summary()))
    }

    /// An attribute of a dialect that is not registered, kept as text. `ty` may be `none`.
    pub fn opaque(dialect: Str, data: Str, ty: Type) -> Self {
        Self::intern(AttrKind::Opaque { dialect, data, ty })
    }

    /// An instance of a dialect's attribute, or what the definition normalizes that to.
    ///
    /// The parameters are verified with the op that has the attribute.
    pub fn parametric(def: &'static ParametricDef, params: &[Self]) -> Self {
        def.normal_form(params).unwrap_or_else(|| Self::intern(AttrKind::Parametric { def, params }))
    }

    /// `kind` must be in normal form, and none of those that have a `static`.
    pub(crate) fn intern(kind: AttrKind<'_>) -> Self {
        Self(ATTRIBUTES.intern(kind, |stored| *stored == kind, || (kind.leak(), kind.summary())))
    }

    /// What to match on.
    #[inline]
    pub fn kind(self) -> AttrKind<'static> {
        *self.0
    }

    #[inline]
    pub(crate) fn rank_in_memory(self) -> usize {
        self.0.rank_in_memory()
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary()
    }

    /// This attribute as a `V`, if it is one.
    pub fn cast<V: AttrView>(self) -> Option<V> {
        V::from_attr(self)
    }

    /// Whether this attribute is a `V`.
    pub fn is<V: AttrView>(self) -> bool {
        self.cast::<V>().is_some()
    }

    /// The parameters, if this is an instance of `def`.
    #[doc(hidden)]
    pub fn params_of(self, def: &ParametricDef) -> Option<&'static [Self]> {
        match self.kind() {
            AttrKind::Parametric { def: own, params } if own == def => Some(params),
            _ => None,
        }
    }

    /// The type of a typed attribute. It is `none` for a string or opaque one written without.
    pub fn ty(self) -> Option<Type> {
        match self.kind() {
            AttrKind::Integer { ty, .. } | AttrKind::String { ty, .. } | AttrKind::Opaque { ty, .. } => Some(ty),
            AttrKind::Float(value) => Some(Type::float(value.kind())),
            AttrKind::Parametric { def, params } => params.get(def.self_type?)?.cast(),
            _ => self.cast().map(|elements: ElementsAttr| elements.ty().into()),
        }
    }

    /// The value of an integer attribute; see [`IntegerAttr::to_i64`].
    pub fn as_i64(self) -> Option<i64> {
        self.cast().map(IntegerAttr::to_i64)
    }

    /// The value of a string attribute.
    pub fn as_str(self) -> Option<Str> {
        self.cast()
    }
}

/// Lets a plain value be the view of the attribute that holds it.
macro_rules! held_by_attribute {
    ($($value:ty: $view:ident,)*) => {$(
        impl AttrView for $value {
            fn from_attr(attr: Attribute) -> Option<Self> {
                attr.cast().map($view::value)
            }

            fn placeholder() -> Self {
                $view::placeholder().value()
            }
        }

        impl From<$value> for Attribute {
            fn from(value: $value) -> Self {
                $view::new(value).into()
            }
        }
    )*};
}

held_by_attribute! {
    bool: BoolAttr,
    Str: StringAttr,
    Type: TypeAttr,
    AffineMap: AffineMapAttr,
    IntegerSet: IntegerSetAttr,
}

impl AttrView for Attribute {
    fn from_attr(attr: Attribute) -> Option<Self> {
        Some(attr)
    }

    fn placeholder() -> Self {
        Self::unit()
    }
}

impl AttrView for Location {
    fn from_attr(attr: Attribute) -> Option<Self> {
        Self::from_attr(attr)
    }

    fn placeholder() -> Self {
        Self::UNKNOWN
    }
}
