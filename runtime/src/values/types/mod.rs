//! Types: [`Type`], its [kinds](TypeKind), and a typed view of each builtin one.

mod elements;
mod faults;
mod shaped;
mod strides;
mod views;

pub use self::elements::{MemRefElement, VectorElement};
pub(crate) use self::faults::layout_fault;
pub use self::shaped::{
    BaseMemRefType, DYNAMIC, MemRefType, RankedTensorType, ShapedType, TensorType, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
pub use self::views::{ComplexType, FloatType, FunctionType, IndexType, IntegerType, TupleType};
use crate::attributes::Element;
use crate::attributes::bulk;
use crate::num::FloatKind;
use crate::parametric::ParametricDef;
use crate::values::dialect_set::DialectSet;
use crate::values::intern::{Interned, Node, Summary, interner, leak};
use crate::{Attribute, Str};

/// The type of a value: one pointer to interned data, so it is `Copy` and compares by address.
///
/// ```
/// use opdef::Type;
/// use opdef::types::{DYNAMIC, RankedTensorType, ShapedType};
///
/// let ty: Type = RankedTensorType::new(&[4, DYNAMIC], Type::F32).into();
/// assert_eq!(ty.to_string(), "tensor<4x?xf32>");
/// assert_eq!(ty.cast::<ShapedType>().and_then(ShapedType::rank), Some(2));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(Interned<TypeKind<'static>>);

/// The forms of a [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui1`
    Integer { width: u32, signedness: Signedness },
    /// `index`
    Index,
    /// `f32`, `bf16`, `f8E5M2`
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<element>`
    Complex(Type),
    /// `tuple<types>`
    Tuple(&'a [Type]),
    /// `(inputs) -> results`
    Function { inputs: &'a [Type], results: &'a [Type] },
    /// `vector<2x[4]xelement>`, with one `scalable` flag for each dimension.
    Vector { shape: &'a [i64], scalable: &'a [bool], element: Type },
    /// `tensor<2x?xelement, encoding>`
    RankedTensor { shape: &'a [i64], element: Type, encoding: Option<Attribute> },
    /// `tensor<*xelement>`
    UnrankedTensor { element: Type },
    /// `memref<2x?xelement, layout, memory_space>`. The identity layout and space 0 are `None`.
    MemRef { shape: &'a [i64], element: Type, layout: Option<Attribute>, memory_space: Option<Attribute> },
    /// `memref<*xelement, memory_space>`
    UnrankedMemRef { element: Type, memory_space: Option<Attribute> },
    /// `!dialect<data>`, of a dialect that is not registered.
    Opaque { dialect: Str, data: Str },
    /// A type that a dialect defines.
    Parametric { def: &'static ParametricDef, params: &'a [Attribute] },
}

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// A Rust type that stands for some of the [`Type`]s.
pub trait TypeView: Sized {
    /// Views `ty`, if it is one of them.
    fn from_type(ty: Type) -> Option<Self>;

    /// A harmless value, which accessors return on invalid IR in place of a panic.
    fn placeholder() -> Self;
}

impl TypeView for Type {
    fn from_type(ty: Type) -> Option<Self> {
        Some(ty)
    }

    fn placeholder() -> Self {
        Self::NONE
    }
}

type TypeNode = Node<TypeKind<'static>>;

interner!(static TYPES: TypeKind<'static>);
static INDEX: TypeNode = Node::leaf(TypeKind::Index);
static NONE: TypeNode = Node::leaf(TypeKind::None);
static SIGNLESS: [TypeNode; 65] = {
    let mut nodes = [const { Node::leaf(TypeKind::None) }; _];
    let mut width = 0;
    while width < nodes.len() {
        nodes[width] = Node::leaf(TypeKind::Integer { width: width as u32, signedness: Signedness::Signless });
        width += 1;
    }
    nodes
};
static FLOATS: [TypeNode; FloatKind::ALL.len()] = {
    let mut nodes = [const { Node::leaf(TypeKind::None) }; _];
    let mut index = 0;
    while index < nodes.len() {
        nodes[index] = Node::leaf(TypeKind::Float(FloatKind::ALL[index]));
        index += 1;
    }
    nodes
};

/// Tuples with more members than this are printed through an alias.
pub(crate) const LONGEST_INLINE_TUPLE: usize = 16;

impl Type {
    /// `i1`
    pub const I1: Self = Self(Interned(&SIGNLESS[1]));
    /// `i8`
    pub const I8: Self = Self(Interned(&SIGNLESS[8]));
    /// `i16`
    pub const I16: Self = Self(Interned(&SIGNLESS[16]));
    /// `i32`
    pub const I32: Self = Self(Interned(&SIGNLESS[32]));
    /// `i64`
    pub const I64: Self = Self(Interned(&SIGNLESS[64]));
    /// `f16`
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `bf16`
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f32`
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatKind::F64);
    /// `index`
    pub const INDEX: Self = Self(Interned(&INDEX));
    /// `none`
    pub const NONE: Self = Self(Interned(&NONE));

    /// The signless integer type of `width` bits.
    #[inline]
    pub fn integer(width: u32) -> Self {
        match SIGNLESS.get(width as usize) {
            Some(node) => Self(Interned(node)),
            None => Self::intern(TypeKind::Integer { width, signedness: Signedness::Signless }),
        }
    }

    /// `index`
    pub const fn index() -> Self {
        Self::INDEX
    }

    /// `none`
    pub const fn none() -> Self {
        Self::NONE
    }

    /// A float type.
    pub const fn float(kind: FloatKind) -> Self {
        Self(Interned(&FLOATS[kind as usize]))
    }

    /// `(inputs) -> results`
    pub fn function(inputs: &[Self], results: &[Self]) -> Self {
        Self::intern(TypeKind::Function { inputs, results })
    }

    /// A type of a dialect that is not registered, kept as text.
    pub fn opaque(dialect: Str, data: Str) -> Self {
        Self::intern(TypeKind::Opaque { dialect, data })
    }

    /// An instance of a dialect's type, or what the definition normalizes that to.
    ///
    /// The parameters are verified with the op that has the type.
    pub fn parametric(def: &'static ParametricDef, params: &[Attribute]) -> Self {
        let normal_form = def.normal_form(params).and_then(Attribute::cast);
        normal_form.unwrap_or_else(|| Self::intern(TypeKind::Parametric { def, params }))
    }

    /// `kind` must be in normal form, and none of those that have a `static`.
    fn intern(kind: TypeKind<'_>) -> Self {
        Self(TYPES.intern(kind, |stored| *stored == kind, || (kind.leak(), kind.summary())))
    }

    /// What to match on.
    #[inline]
    pub fn kind(self) -> TypeKind<'static> {
        *self.0
    }

    pub(crate) fn summary(self) -> Summary {
        self.0.summary()
    }

    /// This type as a `V`, if it is one.
    pub fn cast<V: TypeView>(self) -> Option<V> {
        V::from_type(self)
    }

    /// Whether this type is a `V`.
    pub fn is<V: TypeView>(self) -> bool {
        self.cast::<V>().is_some()
    }

    /// The parameters, if this is an instance of `def`.
    #[doc(hidden)]
    pub fn params_of(self, def: &ParametricDef) -> Option<&'static [Attribute]> {
        match self.kind() {
            TypeKind::Parametric { def: own, params } if own == def => Some(params),
            _ => None,
        }
    }

    /// Whether this is `index`.
    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    /// Whether this is an integer type of any signedness. `index` is not one.
    pub fn is_integer(self) -> bool {
        self.signedness().is_some()
    }

    /// Whether this is an `iN`.
    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is an `siN`.
    pub fn is_signed_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signed)
    }

    /// Whether this is a `uiN`.
    pub fn is_unsigned_integer(self) -> bool {
        self.signedness() == Some(Signedness::Unsigned)
    }

    /// Whether this is a float type.
    pub fn is_float(self) -> bool {
        self.float_kind().is_some()
    }

    /// Whether this is an integer type or `index`.
    pub fn is_int_or_index(self) -> bool {
        self.is_integer() || self.is_index()
    }

    /// Whether this is an integer or float type.
    pub fn is_int_or_float(self) -> bool {
        self.bit_width().is_some()
    }

    /// Whether this is an integer type, `index` or a float type.
    pub fn is_int_or_index_or_float(self) -> bool {
        self.storage_width().is_some()
    }

    fn signedness(self) -> Option<Signedness> {
        self.cast().map(IntegerType::signedness)
    }

    /// The width of an integer type.
    pub fn int_width(self) -> Option<u32> {
        self.cast().map(IntegerType::width)
    }

    /// The format of a float type.
    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        self.cast().map(FloatType::format)
    }

    /// The width of an integer or float type.
    pub fn bit_width(self) -> Option<u32> {
        self.int_width().or_else(|| self.float_kind().map(FloatKind::width))
    }

    /// The width of a constant of this type: [`bit_width`](Self::bit_width), or 64 for `index`.
    #[inline]
    pub fn storage_width(self) -> Option<u32> {
        if self.is_index() { Some(64) } else { self.bit_width() }
    }

    /// The element type of a shaped type, and any other type itself.
    pub fn element_type_or_self(self) -> Self {
        self.cast().map_or(self, ShapedType::element)
    }

    /// A shaped type with `element` for its element type, or `element` for any other type.
    #[must_use]
    pub fn with_element_type(self, element: Self) -> Self {
        self.cast::<ShapedType>().map_or(element, |shaped| shaped.with_element(element).into())
    }
}

impl TypeKind<'_> {
    fn leak(self) -> TypeKind<'static> {
        match self {
            Self::Integer { width, signedness } => TypeKind::Integer { width, signedness },
            Self::Index => TypeKind::Index,
            Self::Float(kind) => TypeKind::Float(kind),
            Self::None => TypeKind::None,
            Self::Complex(element) => TypeKind::Complex(element),
            Self::Tuple(types) => TypeKind::Tuple(leak(types)),
            Self::Function { inputs, results } => TypeKind::Function { inputs: leak(inputs), results: leak(results) },
            Self::Vector { shape, scalable, element } => {
                TypeKind::Vector { shape: leak(shape), scalable: leak(scalable), element }
            }
            Self::RankedTensor { shape, element, encoding } => {
                TypeKind::RankedTensor { shape: leak(shape), element, encoding }
            }
            Self::UnrankedTensor { element } => TypeKind::UnrankedTensor { element },
            Self::MemRef { shape, element, layout, memory_space } => {
                TypeKind::MemRef { shape: leak(shape), element, layout, memory_space }
            }
            Self::UnrankedMemRef { element, memory_space } => TypeKind::UnrankedMemRef { element, memory_space },
            Self::Opaque { dialect, data } => TypeKind::Opaque { dialect, data },
            Self::Parametric { def, params } => TypeKind::Parametric { def, params: leak(params) },
        }
    }

    fn summary(self) -> Summary {
        let mut summary = Summary::LEAF;
        match self {
            Self::Tuple(types) => summary.needs_names = types.len() > LONGEST_INLINE_TUPLE,
            Self::Parametric { def, params } => {
                summary.needs_names = def.alias.is_some();
                summary.dialects = def.dialects_needed(params);
            }
            Self::Opaque { dialect, data } => {
                summary.add_size(dialect.len() + data.len());
                summary.dialects = DialectSet::UNREGISTERED;
            }
            Self::Vector { shape, .. } | Self::RankedTensor { shape, .. } | Self::MemRef { shape, .. } => {
                summary.add_size(shape.len());
            }
            _ => {}
        }
        if self.fault().is_some() {
            summary.dialects = DialectSet::UNCERTAIN;
        }
        self.for_each_child(|child| {
            summary.add_child(child.summary_as_part());
            if let Element::Attribute(attr) = child {
                bulk::pin(attr);
            }
        });
        Summary { has_bulk: false, ..summary }.finish()
    }

    /// Visits the types and attributes directly inside, in the order of the text.
    pub(crate) fn for_each_child(self, mut visit: impl FnMut(Element)) {
        let mut element_then = |element: Type, attrs: &[Option<Attribute>]| {
            visit(element.into());
            attrs.iter().flatten().for_each(|&attr| visit(attr.into()));
        };
        match self {
            Self::Integer { .. } | Self::Index | Self::Float(_) | Self::None | Self::Opaque { .. } => {}
            Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor { element } => {
                visit(element.into());
            }
            Self::RankedTensor { element, encoding, .. } => element_then(element, &[encoding]),
            Self::MemRef { element, layout, memory_space, .. } => element_then(element, &[layout, memory_space]),
            Self::UnrankedMemRef { element, memory_space } => element_then(element, &[memory_space]),
            Self::Tuple(types) => types.iter().for_each(|&ty| visit(ty.into())),
            Self::Function { inputs, results } => inputs.iter().chain(results).for_each(|&ty| visit(ty.into())),
            Self::Parametric { params, .. } => params.iter().for_each(|&param| visit(param.into())),
        }
    }
}
