//! Replacing the attributes that are nested in others.

use super::{AttrKind, Attribute, Dictionary};
use crate::types::{MemRefType, RankedTensorType, TupleType, TypeKind, UnrankedMemRefType};
use crate::{Type, stack};

type Replace<'a> = &'a mut dyn FnMut(Attribute) -> Option<Attribute>;

impl Attribute {
    /// What `replace` gives for this attribute, or else this attribute with the same done to those inside it.
    #[must_use]
    pub fn replace(self, replace: &mut dyn FnMut(Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| stack::grow(|| self.replace_inside(replace)))
    }

    fn replace_inside(self, replace: Replace<'_>) -> Self {
        match self.kind() {
            AttrKind::Array(elements) => Self::array(&in_attrs(elements, replace)),
            AttrKind::Dictionary(entries) => {
                Dictionary::new(entries.iter().map(|&(name, value)| (name, value.replace(replace)))).into()
            }
            AttrKind::Parametric { def, params } => Self::parametric(def, &in_attrs(params, replace)),
            AttrKind::Type(ty) => in_type(ty, replace).into(),
            _ => self,
        }
    }
}

fn in_attrs(attrs: &[Attribute], replace: Replace<'_>) -> Vec<Attribute> {
    attrs.iter().map(|attr| attr.replace(replace)).collect()
}

fn in_types(types: &[Type], replace: Replace<'_>) -> Vec<Type> {
    types.iter().map(|&ty| stack::grow(|| in_type(ty, replace))).collect()
}

fn in_type(ty: Type, replace: Replace<'_>) -> Type {
    let mut in_optional = |attr: Option<Attribute>| attr.map(|attr| attr.replace(replace));
    let ty: Type = match ty.kind() {
        TypeKind::Tuple(types) => return TupleType::new(&in_types(types, replace)).into(),
        TypeKind::Function { inputs, results } => {
            return Type::function(&in_types(inputs, replace), &in_types(results, replace));
        }
        TypeKind::Parametric { def, params } => return Type::parametric(def, &in_attrs(params, replace)),
        TypeKind::RankedTensor { shape, element, encoding } => {
            RankedTensorType::with_encoding(shape, element, in_optional(encoding)).into()
        }
        TypeKind::MemRef { shape, element, layout, memory_space } => {
            MemRefType::with_layout(shape, element, in_optional(layout), in_optional(memory_space)).into()
        }
        TypeKind::UnrankedMemRef { element, memory_space } => {
            UnrankedMemRefType::new(element, in_optional(memory_space)).into()
        }
        TypeKind::Vector { .. } | TypeKind::UnrankedTensor { .. } => ty,
        _ => return ty,
    };
    ty.with_element_type(in_type(ty.element_type_or_self(), replace))
}
