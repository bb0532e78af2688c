//! The forms of an attribute.

use super::bulk::{self, BulkId};
use super::{Attribute, DenseElementsAttr, Element, Payload, Resource};
use crate::affine::{AffineMap, IntegerSet};
use crate::num::{ApFloat, ApInt};
use crate::parametric::ParametricDef;
use crate::types::ShapedType;
use crate::values::dialect_set::DialectSet;
use crate::values::intern::{Summary, leak};
use crate::{LocationKind, Str, Type};

/// The forms of an [`Attribute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum AttrKind<'a> {
    /// `unit`
    Unit,
    /// `value : ty`, or `true` and `false`.
    Integer { ty: Type, value: &'a ApInt },
    /// `1.5 : f32`
    Float(ApFloat),
    /// `"value" : ty`, where the type is usually `none` and not written.
    String { value: Str, ty: Type },
    /// A type.
    Type(Type),
    /// `[a, b]`
    Array(&'a [Attribute]),
    /// `{name = value}`, sorted by name.
    Dictionary(&'a [(Str, Attribute)]),
    /// `@root::@nested`
    SymbolRef { root: Str, nested: &'a [Str] },
    /// `affine_map<(d0) -> (d0)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `strided<[strides], offset: offset>`
    StridedLayout { strides: &'a [i64], offset: i64 },
    /// `array<i32: 1, 2>`
    DenseArray(DenseArray<'a>),
    /// `dense<[1, 2]> : ty`. If all elements are equal, only one is stored.
    DenseElements { ty: ShapedType, data: Payload<'a> },
    /// `dense<["a", "b"]> : ty`. If all elements are equal, only one is stored.
    DenseStrings { ty: ShapedType, strings: &'a [Str] },
    /// `sparse<indices, values> : ty`
    SparseElements { ty: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr },
    /// `dense_resource<resource> : ty`
    DenseResource { ty: ShapedType, resource: Resource },
    /// `distinct[0]<referenced>`. The `id` only tells one from another; it is not what is printed.
    Distinct { id: u64, referenced: Attribute },
    /// `loc(...)`
    Location(LocationKind<'a>),
    /// `#dialect<data> : ty`, of a dialect that is not registered.
    Opaque { dialect: Str, data: Str, ty: Type },
    /// An attribute that a dialect defines.
    Parametric { def: &'static ParametricDef, params: &'a [Attribute] },
}

/// The contents of an `array<...>` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DenseArray<'a> {
    /// `array<i1: ...>`
    Bool(&'a [bool]),
    /// `array<i32: ...>`
    I32(&'a [i32]),
    /// `array<i64: ...>`
    I64(&'a [i64]),
    /// An array of any other integer or float type.
    Other {
        /// The type of the elements.
        element: Type,
        /// The number of elements.
        len: usize,
        /// The elements, little-endian.
        data: &'a [u8],
    },
}

impl DenseArray<'_> {
    /// The type of the elements.
    pub fn element(self) -> Type {
        match self {
            Self::Bool(_) => Type::I1,
            Self::I32(_) => Type::I32,
            Self::I64(_) => Type::I64,
            Self::Other { element, .. } => element,
        }
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        match self {
            Self::Bool(values) => values.len(),
            Self::I32(values) => values.len(),
            Self::I64(values) => values.len(),
            Self::Other { len, .. } => len,
        }
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    fn leak(self) -> DenseArray<'static> {
        match self {
            Self::Bool(values) => DenseArray::Bool(leak(values)),
            Self::I32(values) => DenseArray::I32(leak(values)),
            Self::I64(values) => DenseArray::I64(leak(values)),
            Self::Other { element, len, data } => DenseArray::Other { element, len, data: leak(data) },
        }
    }
}

impl AttrKind<'_> {
    pub(super) fn leak(self) -> AttrKind<'static> {
        match self {
            Self::Unit => AttrKind::Unit,
            Self::Integer { ty, value } => AttrKind::Integer { ty, value: Box::leak(Box::new(value.clone())) },
            Self::Float(value) => AttrKind::Float(value),
            Self::String { value, ty } => AttrKind::String { value, ty },
            Self::Type(ty) => AttrKind::Type(ty),
            Self::Array(elements) => AttrKind::Array(leak(elements)),
            Self::Dictionary(entries) => AttrKind::Dictionary(leak(entries)),
            Self::SymbolRef { root, nested } => AttrKind::SymbolRef { root, nested: leak(nested) },
            Self::AffineMap(map) => AttrKind::AffineMap(map),
            Self::IntegerSet(set) => AttrKind::IntegerSet(set),
            Self::StridedLayout { strides, offset } => AttrKind::StridedLayout { strides: leak(strides), offset },
            Self::DenseArray(array) => AttrKind::DenseArray(array.leak()),
            Self::DenseElements { ty, data } => AttrKind::DenseElements { ty, data: data.leak() },
            Self::DenseStrings { ty, strings } => AttrKind::DenseStrings { ty, strings: leak(strings) },
            Self::SparseElements { ty, indices, values } => AttrKind::SparseElements { ty, indices, values },
            Self::DenseResource { ty, resource } => AttrKind::DenseResource { ty, resource },
            Self::Distinct { id, referenced } => AttrKind::Distinct { id, referenced },
            Self::Opaque { dialect, data, ty } => AttrKind::Opaque { dialect, data, ty },
            Self::Parametric { def, params } => AttrKind::Parametric { def, params: leak(params) },
            Self::Location(location) => AttrKind::Location(match location {
                LocationKind::Unknown => LocationKind::Unknown,
                LocationKind::File { file, line, column, end_line, end_column } => {
                    LocationKind::File { file, line, column, end_line, end_column }
                }
                LocationKind::Named { name, child } => LocationKind::Named { name, child },
                LocationKind::CallSite { callee, caller } => LocationKind::CallSite { callee, caller },
                LocationKind::Fused { locations, metadata } => {
                    LocationKind::Fused { locations: leak(locations), metadata }
                }
            }),
        }
    }

    pub(crate) fn summary(self) -> Summary {
        let mut summary = Summary::LEAF;
        summary.needs_names = match self {
            Self::AffineMap(_) | Self::IntegerSet(_) | Self::Location(_) => true,
            Self::Distinct { .. } | Self::DenseResource { .. } => true,
            Self::Parametric { def, .. } => def.alias.is_some(),
            _ => false,
        };
        summary.has_bulk = self.bulk_id().is_some();
        summary.has_symbols = matches!(self, Self::SymbolRef { .. });
        summary.dialects = match self {
            Self::Parametric { def, params } => def.dialects_needed(params),
            Self::Opaque { .. } => DialectSet::UNREGISTERED,
            _ if self.fault().is_some() => DialectSet::UNCERTAIN,
            _ => DialectSet::EMPTY,
        };
        summary.add_size(self.own_size());
        let summary_of = if matches!(self, Self::Location(_)) { Element::summary } else { Element::summary_as_part };
        self.for_each_child(|child| summary.add_child(summary_of(child)));
        // Nobody holds a location.
        if let Self::Location(LocationKind::Fused { metadata: Some(metadata), .. }) = self {
            bulk::pin(metadata);
            summary.has_bulk = false;
        }
        if matches!(self, Self::Location(_)) { summary } else { summary.finish() }
    }

    /// The bulk data that is not in a child.
    pub(super) fn bulk_id(self) -> Option<BulkId> {
        match self {
            Self::DenseElements { data, .. } => data.bulk_id(),
            Self::DenseResource { resource, .. } => Some(resource.bulk_id()),
            _ => None,
        }
    }

    /// What keeps the text of a builtin attribute from reading back, apart from the types and attributes in it.
    pub(crate) fn fault(self) -> Option<String> {
        let fault = match self {
            Self::Integer { ty, .. } if !ty.is_int_or_index() => "an integer needs an integer type or index",
            Self::AffineMap(map) => map.fault()?,
            Self::IntegerSet(set) => set.to_map().fault()?,
            Self::Dictionary([(name, _), ..]) if name.is_empty() => "a name is empty",
            _ => return None,
        };
        Some(fault.into())
    }

    /// The amount of data that is not in a child.
    fn own_size(self) -> usize {
        let total_len = |strings: &[Str]| strings.iter().map(|string| string.len() + 1).sum::<usize>();
        match self {
            Self::Integer { value, .. } => value.significant_bits() as usize / 8,
            Self::String { value: text, .. }
            | Self::Location(LocationKind::File { file: text, .. } | LocationKind::Named { name: text, .. }) => {
                text.len()
            }
            Self::Dictionary(entries) => entries.iter().map(|(name, _)| name.len()).sum(),
            Self::SymbolRef { root, nested } => root.len() + total_len(nested),
            Self::AffineMap(map) => map.size(),
            Self::IntegerSet(set) => set.to_map().size(),
            Self::StridedLayout { strides, .. } => strides.len(),
            Self::DenseArray(array) => array.len(),
            Self::DenseElements { data, .. } => data.len(),
            Self::DenseStrings { strings, .. } => total_len(strings),
            Self::DenseResource { resource, .. } => resource.name().len(),
            Self::Opaque { dialect, data, .. } => dialect.len() + data.len(),
            _ => 0,
        }
    }

    /// Visits the types and attributes directly inside, in the order of the text.
    pub(crate) fn for_each_child(self, mut visit: impl FnMut(Element)) {
        match self {
            Self::Unit
            | Self::SymbolRef { .. }
            | Self::AffineMap(_)
            | Self::IntegerSet(_)
            | Self::StridedLayout { .. }
            | Self::DenseArray(_)
            | Self::Location(LocationKind::Unknown | LocationKind::File { .. }) => {}
            Self::Float(value) => visit(Type::float(value.kind()).into()),
            Self::Integer { ty, .. } | Self::String { ty, .. } | Self::Type(ty) | Self::Opaque { ty, .. } => {
                visit(ty.into());
            }
            Self::DenseElements { ty, .. } | Self::DenseStrings { ty, .. } | Self::DenseResource { ty, .. } => {
                visit(Element::Type(ty.into()));
            }
            Self::SparseElements { ty, indices, values } => {
                visit(Element::Attribute(indices.into()));
                visit(Element::Attribute(values.into()));
                visit(Element::Type(ty.into()));
            }
            Self::Array(attrs) | Self::Parametric { params: attrs, .. } => {
                attrs.iter().for_each(|&attr| visit(attr.into()));
            }
            Self::Dictionary(entries) => entries.iter().for_each(|&(_, value)| visit(value.into())),
            Self::Distinct { referenced, .. } => visit(referenced.into()),
            Self::Location(LocationKind::Named { child, .. }) => visit(child.into()),
            Self::Location(LocationKind::CallSite { callee, caller }) => {
                visit(callee.into());
                visit(caller.into());
            }
            Self::Location(LocationKind::Fused { locations, metadata }) => {
                metadata.into_iter().for_each(|attr| visit(attr.into()));
                locations.iter().for_each(|&location| visit(location.into()));
            }
        }
    }
}
