//! The names by which IRDL knows the kinds of types and attributes.

use crate::attributes::AttrKind;
use crate::num::FloatKind;
use crate::types::TypeKind;
use crate::{Attribute, Context, LocationKind, Type};

const BUILTIN_TYPES: [&str; 12] = [
    "integer",
    "index",
    "none",
    "complex",
    "tuple",
    "function",
    "vector",
    "tensor",
    "unranked_tensor",
    "memref",
    "unranked_memref",
    "opaque",
];

const BUILTIN_ATTRS: [&str; 23] = [
    "unit",
    "integer",
    "float",
    "string",
    "type",
    "array",
    "dictionary",
    "symbol_ref",
    "affine_map",
    "integer_set",
    "strided_layout",
    "dense_array",
    "dense_int_or_fp_elements",
    "dense_string_elements",
    "sparse_elements",
    "dense_resource_elements",
    "distinct",
    "opaque",
    "unknown_loc",
    "file_line_range",
    "name_loc",
    "call_site_loc",
    "fused_loc",
];

/// The dialect and the mnemonic of a type's kind.
fn of_type(ty: Type) -> (&'static str, &'static str) {
    let mnemonic = match ty.kind() {
        TypeKind::Parametric { def, .. } => return (def.dialect, def.mnemonic),
        TypeKind::Float(kind) => kind.name(),
        TypeKind::Integer { .. } => "integer",
        TypeKind::Index => "index",
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Function { .. } => "function",
        TypeKind::Vector { .. } => "vector",
        TypeKind::RankedTensor { .. } => "tensor",
        TypeKind::UnrankedTensor { .. } => "unranked_tensor",
        TypeKind::MemRef { .. } => "memref",
        TypeKind::UnrankedMemRef { .. } => "unranked_memref",
        TypeKind::Opaque { .. } => "opaque",
    };
    ("builtin", mnemonic)
}

/// The dialect and the mnemonic of an attribute's kind.
fn of_attr(attr: Attribute) -> (&'static str, &'static str) {
    let mnemonic = match attr.kind() {
        AttrKind::Parametric { def, .. } => return (def.dialect, def.mnemonic),
        AttrKind::Unit => "unit",
        AttrKind::Integer { .. } => "integer",
        AttrKind::Float(_) => "float",
        AttrKind::String { .. } => "string",
        AttrKind::Type(_) => "type",
        AttrKind::Array(_) => "array",
        AttrKind::Dictionary(_) => "dictionary",
        AttrKind::SymbolRef { .. } => "symbol_ref",
        AttrKind::AffineMap(_) => "affine_map",
        AttrKind::IntegerSet(_) => "integer_set",
        AttrKind::StridedLayout { .. } => "strided_layout",
        AttrKind::DenseArray(_) => "dense_array",
        AttrKind::DenseElements { .. } => "dense_int_or_fp_elements",
        AttrKind::DenseStrings { .. } => "dense_string_elements",
        AttrKind::SparseElements { .. } => "sparse_elements",
        AttrKind::DenseResource { .. } => "dense_resource_elements",
        AttrKind::Distinct { .. } => "distinct",
        AttrKind::Opaque { .. } => "opaque",
        AttrKind::Location(LocationKind::Unknown) => "unknown_loc",
        AttrKind::Location(LocationKind::Named { .. }) => "name_loc",
        AttrKind::Location(LocationKind::CallSite { .. }) => "call_site_loc",
        AttrKind::Location(LocationKind::Fused { .. }) => "fused_loc",
        AttrKind::Location(_) => "file_line_range",
    };
    ("builtin", mnemonic)
}

/// The name that [`Matcher::base`](crate::dynamic::Matcher::base) takes for the kind of an attribute, or of the type that it
/// holds: `#builtin.string`, `!builtin.integer`.
pub fn base_name(value: Attribute) -> String {
    let (sigil, (dialect, mnemonic)) = match value.cast() {
        Some(ty) => ('!', of_type(ty)),
        None => ('#', of_attr(value)),
    };
    format!("{sigil}{dialect}.{mnemonic}")
}

/// The parameters of `value`, if it is of the kind called `name`. A builtin kind has none.
pub(super) fn params_if_of(name: &str, value: Attribute) -> Option<&'static [Attribute]> {
    let (base, params) = match name.split_at_checked(1)? {
        ("!", _) => {
            let ty: Type = value.cast()?;
            (of_type(ty), if let TypeKind::Parametric { params, .. } = ty.kind() { params } else { &[] })
        }
        _ => (of_attr(value), if let AttrKind::Parametric { params, .. } = value.kind() { params } else { &[] }),
    };
    if name[1..].split_once('.') == Some(base) { Some(params) } else { None }
}

/// Says that `value` is not of the kind called `name`.
pub(super) fn complaint(name: &str, value: Attribute) -> String {
    let (noun, (dialect, mnemonic)) = match value.cast() {
        _ if !name.starts_with('!') => ("attribute", of_attr(value)),
        Some(ty) => ("type", of_type(ty)),
        None => return format!("expected type, got attribute '{value}'"),
    };
    format!("expected base {noun} '{}' but got '{dialect}.{mnemonic}'", name.get(1..).unwrap_or_default())
}

/// Whether `context` knows a kind of type or attribute by this name.
pub(crate) fn exists(context: &Context, name: &str) -> bool {
    let Some((sigil, qualified_name)) = name.split_at_checked(1) else { return false };
    let Some((dialect, mnemonic)) = qualified_name.split_once('.') else { return false };
    match (sigil, dialect) {
        ("!", "builtin") => {
            BUILTIN_TYPES.contains(&mnemonic) || FloatKind::ALL.iter().any(|kind| kind.name() == mnemonic)
        }
        ("#", "builtin") => BUILTIN_ATTRS.contains(&mnemonic),
        ("!", _) => context.type_def(dialect, mnemonic).is_some(),
        ("#", _) => context.attr_def(dialect, mnemonic).is_some(),
        _ => false,
    }
}
