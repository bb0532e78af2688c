//! The builtin types that can be built, but have no text that reads back.

use super::{BaseMemRefType, DYNAMIC, IntegerType, TensorType, TypeKind, VectorType};
use crate::Attribute;
use crate::attributes::{AttrKind, encoding_fault};

impl TypeKind<'_> {
    /// What is wrong with a builtin type itself, apart from the types and attributes in it.
    pub(crate) fn fault(self) -> Option<String> {
        let is_size = |&size: &i64| size >= 0 || size == DYNAMIC;
        let fault = match self {
            Self::Integer { width, .. } if width > IntegerType::MAX_WIDTH => {
                "integer bitwidth is limited to 16777215 bits"
            }
            Self::Complex(element) if !element.is_int_or_float() => "invalid element type for complex",
            Self::Vector { shape, .. } if shape.iter().any(|&size| size <= 0) => {
                "vector types must have positive constant sizes"
            }
            Self::Vector { element, .. } if !VectorType::is_valid_element(element) => "invalid vector element type",
            Self::RankedTensor { shape, .. } | Self::MemRef { shape, .. } if !shape.iter().all(is_size) => {
                "a size is negative; one that is not known is `DYNAMIC`"
            }
            Self::RankedTensor { element, .. } | Self::UnrankedTensor { element }
                if !TensorType::is_valid_element(element) =>
            {
                "invalid tensor element type"
            }
            Self::MemRef { element, .. } | Self::UnrankedMemRef { element, .. }
                if !BaseMemRefType::is_valid_element(element) =>
            {
                "invalid memref element type"
            }
            Self::MemRef { memory_space: Some(space), .. } | Self::UnrankedMemRef { memory_space: Some(space), .. }
                if !BaseMemRefType::is_valid_memory_space(space) =>
            {
                "unsupported memory space Attribute"
            }
            Self::MemRef { shape, layout: Some(layout), .. } => return layout_fault(layout, shape.len()),
            Self::RankedTensor { shape, element, encoding: Some(encoding) } => {
                return encoding_fault(encoding, shape, element);
            }
            _ => return None,
        };
        Some(fault.into())
    }
}

/// Why `layout` does not suit a memref of `rank`, if it does not.
pub(crate) fn layout_fault(layout: Attribute, rank: usize) -> Option<String> {
    match layout.kind() {
        AttrKind::AffineMap(map) if map.num_dims() as usize != rank => {
            Some(format!("memref layout mismatch between rank and affine map: {rank} != {}", map.num_dims()))
        }
        AttrKind::StridedLayout { strides, .. } if strides.len() != rank => {
            Some("expected the number of strides to match the rank".into())
        }
        AttrKind::AffineMap(_) | AttrKind::StridedLayout { .. } => None,
        _ => Some("a memref layout is an affine map or a strided layout".into()),
    }
}
