//! The builtin types.

use opdef::affine::AffineMap;
use opdef::types::TypeKind;
use opdef::{Attribute, Type};

use super::Encoder;
use crate::format::{FLOATS, SIGNEDNESS, type_code};

impl Encoder<'_> {
    /// Returns `None` for a type that is stored as text.
    pub(super) fn builtin_type(&mut self, ty: Type) -> Option<&mut Self> {
        Some(match ty.kind() {
            TypeKind::Integer { width, signedness } => {
                let signedness = SIGNEDNESS.iter().position(|&known| known == signedness)?;
                self.unsigned(type_code::INTEGER).unsigned(u64::from(width) << 2 | signedness as u64)
            }
            TypeKind::Index => self.unsigned(type_code::INDEX),
            TypeKind::None => self.unsigned(type_code::NONE),
            TypeKind::Float(kind) => {
                self.unsigned(type_code::FIRST_FLOAT + FLOATS.iter().position(|&known| known == kind)? as u64)
            }
            TypeKind::Function { inputs, results } => self.unsigned(type_code::FUNCTION).types(inputs).types(results),
            TypeKind::Complex(element) => self.unsigned(type_code::COMPLEX).ty(element),
            TypeKind::Tuple(types) => self.unsigned(type_code::TUPLE).types(types),
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                let layout = layout.unwrap_or_else(|| AffineMap::identity(shape.len() as u32).into());
                self.variant(type_code::MEMREF, type_code::MEMREF_IN_SPACE, memory_space);
                self.shape(shape).ty(element).attr(layout)
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.variant(type_code::UNRANKED_MEMREF, type_code::UNRANKED_MEMREF_IN_SPACE, memory_space).ty(element)
            }
            TypeKind::RankedTensor { shape, element, encoding } => {
                self.variant(type_code::TENSOR, type_code::ENCODED_TENSOR, encoding).shape(shape).ty(element)
            }
            TypeKind::UnrankedTensor { element } => self.unsigned(type_code::UNRANKED_TENSOR).ty(element),
            TypeKind::Vector { shape, scalable, element } if scalable.contains(&true) => self
                .unsigned(type_code::SCALABLE_VECTOR)
                .list(scalable, |e, &flag| e.bool(flag))
                .shape(shape)
                .ty(element),
            TypeKind::Vector { shape, element, .. } => self.unsigned(type_code::VECTOR).shape(shape).ty(element),
            _ => return None,
        })
    }

    /// The code `without`, or the code `with` and then `attr`.
    fn variant(&mut self, without: u64, with: u64, attr: Option<Attribute>) -> &mut Self {
        match attr {
            Some(attr) => self.unsigned(with).attr(attr),
            None => self.unsigned(without),
        }
    }

    fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types, |e, &ty| e.ty(ty))
    }

    fn shape(&mut self, shape: &[i64]) -> &mut Self {
        self.list(shape, |e, &size| e.signed(size))
    }
}
