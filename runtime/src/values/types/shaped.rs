//! Views of vectors, tensors and memrefs.

use smallvec::{SmallVec, smallvec};

use super::{MemRefElement, Type, TypeKind, VectorElement};
use crate::Attribute;
use crate::attributes::{AttrKind, IntegerAttr};
use crate::values::view::view;

/// Stands for a size, stride or offset that is known only at run time: `?`.
pub const DYNAMIC: i64 = i64::MIN;

view! {
    /// A vector, tensor or memref.
    ShapedType(Type) matches TypeKind::Vector { element, .. }
        | TypeKind::RankedTensor { element, .. }
        | TypeKind::UnrankedTensor { element }
        | TypeKind::MemRef { element, .. }
        | TypeKind::UnrankedMemRef { element, .. },
    placeholder RankedTensorType::new(&[], Type::I1).into();
    /// The type of the elements.
    element: Type,
}

impl ShapedType {
    /// The size of each dimension, or `None` if the type is unranked.
    pub fn ranked_shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } | TypeKind::RankedTensor { shape, .. } | TypeKind::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// The size of each dimension. An unranked type has none.
    pub fn shape(self) -> &'static [i64] {
        self.ranked_shape().unwrap_or_default()
    }

    /// The number of dimensions, if it is known.
    pub fn rank(self) -> Option<usize> {
        self.ranked_shape().map(<[_]>::len)
    }

    /// Whether the rank and every size are known.
    pub fn has_static_shape(self) -> bool {
        self.ranked_shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// How many sizes are [`DYNAMIC`].
    pub fn num_dynamic_dims(self) -> usize {
        self.shape().iter().filter(|&&size| size == DYNAMIC).count()
    }

    /// The number of elements of a static shape, saturating at `u64::MAX`.
    pub fn num_elements(self) -> Option<u64> {
        self.ranked_shape()?.iter().try_fold(1, |count: u64, &size| Some(count.saturating_mul(size.try_into().ok()?)))
    }

    /// The same type with other elements.
    #[must_use]
    pub fn with_element(self, new_element: Type) -> Self {
        let mut kind = self.kind();
        if let TypeKind::Vector { element, .. }
        | TypeKind::RankedTensor { element, .. }
        | TypeKind::UnrankedTensor { element }
        | TypeKind::MemRef { element, .. }
        | TypeKind::UnrankedMemRef { element, .. } = &mut kind
        {
            *element = new_element;
        }
        Self(Type::intern(kind))
    }

    /// The same sort of type, ranked, with another shape.
    #[must_use]
    pub fn with_shape(self, shape: &[i64]) -> Self {
        match self.kind() {
            TypeKind::Vector { scalable, element, .. } => {
                VectorType::with_scalable_dims(shape, scalable, element).into()
            }
            TypeKind::RankedTensor { element, encoding, .. } => {
                RankedTensorType::with_encoding(shape, element, encoding).into()
            }
            TypeKind::MemRef { element, layout, memory_space, .. } => {
                MemRefType::with_layout(shape, element, layout, memory_space).into()
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                MemRefType::with_layout(shape, element, None, memory_space).into()
            }
            _ => RankedTensorType::new(shape, self.element()).into(),
        }
    }
}

view! {
    /// `vector<2x[4]xf32>`
    VectorType(Type) matches TypeKind::Vector { shape, scalable, element }, placeholder Self::new(&[], Type::I1);
    /// The size of each dimension.
    shape: &'static [i64],
    /// For each dimension, whether its size is a multiple that only the hardware knows.
    scalable: &'static [bool],
    /// The type of the elements.
    element: Type,
}

impl VectorType {
    /// A vector with no scalable dimension.
    pub fn new(shape: &[i64], element: Type) -> Self {
        Self::with_scalable_dims(shape, &[], element)
    }

    /// A vector with the given dimensions scalable. Missing flags are `false`.
    pub fn with_scalable_dims(shape: &[i64], scalable: &[bool], element: Type) -> Self {
        let mut flags: SmallVec<[bool; 16]> = smallvec![false; shape.len()];
        flags.iter_mut().zip(scalable).for_each(|(flag, &given)| *flag = given);
        Self(Type::intern(TypeKind::Vector { shape, scalable: &flags, element }))
    }

    /// Whether a vector may have elements of type `element`.
    pub fn is_valid_element(element: Type) -> bool {
        element.is_int_or_index_or_float() || element.interface::<dyn VectorElement>().is_some()
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self) -> bool {
        self.scalable().contains(&true)
    }
}

view! {
    /// A ranked or unranked tensor.
    TensorType(Type) matches TypeKind::RankedTensor { element, .. } | TypeKind::UnrankedTensor { element },
    placeholder Self(RankedTensorType::new(&[], Type::I1).0);
    /// The type of the elements.
    element: Type,
}

impl TensorType {
    /// Whether a tensor may have elements of type `element`.
    pub fn is_valid_element(element: Type) -> bool {
        use TypeKind::{Complex, Opaque, Parametric, Vector};
        element.is_int_or_index_or_float()
            || matches!(element.kind(), Complex(_) | Vector { .. } | Opaque { .. } | Parametric { .. })
    }
}

view! {
    /// `tensor<2x?xf32>`
    RankedTensorType(Type) matches TypeKind::RankedTensor { shape, element, encoding },
    placeholder Self::new(&[], Type::I1);
    /// The size of each dimension, which may be [`DYNAMIC`].
    shape: &'static [i64],
    /// The type of the elements.
    element: Type,
    /// The attribute after the element type.
    encoding: Option<Attribute>,
}

impl RankedTensorType {
    /// A tensor with no encoding.
    pub fn new(shape: &[i64], element: Type) -> Self {
        Self::with_encoding(shape, element, None)
    }

    /// `tensor<shape x element, encoding>`
    pub fn with_encoding(shape: &[i64], element: Type, encoding: Option<Attribute>) -> Self {
        Self(Type::intern(TypeKind::RankedTensor { shape, element, encoding }))
    }
}

view! {
    /// `tensor<*xf32>`
    UnrankedTensorType(Type) matches TypeKind::UnrankedTensor { element }, placeholder Self::new(Type::I1);
    /// The type of the elements.
    element: Type,
}

impl UnrankedTensorType {
    /// `tensor<*x element>`
    pub fn new(element: Type) -> Self {
        Self(Type::intern(TypeKind::UnrankedTensor { element }))
    }
}

view! {
    /// A ranked or unranked memref.
    BaseMemRefType(Type) matches TypeKind::MemRef { element, memory_space, .. }
        | TypeKind::UnrankedMemRef { element, memory_space },
    placeholder Self(MemRefType::new(&[], Type::I1).0);
    /// The type of the elements.
    element: Type,
    /// Where the memory lies; `None` is the default space.
    memory_space: Option<Attribute>,
}

impl BaseMemRefType {
    /// Whether a memref may have elements of type `element`.
    pub fn is_valid_element(element: Type) -> bool {
        element.is_int_or_index_or_float()
            || element.is::<Self>()
            || matches!(element.kind(), TypeKind::Complex(_) | TypeKind::Vector { .. })
            || element.interface::<dyn MemRefElement>().is_some()
    }

    /// Whether `space` may be a memory space.
    pub fn is_valid_memory_space(space: Attribute) -> bool {
        use AttrKind::{Dictionary, Integer, Parametric, String};
        matches!(space.kind(), Integer { .. } | String { .. } | Dictionary(_) | Parametric { .. })
    }
}

view! {
    /// `memref<2x?xf32, strided<[?, 1]>, 3>`
    MemRefType(Type) matches TypeKind::MemRef { shape, element, layout, memory_space },
    placeholder Self::new(&[], Type::I1);
    /// The size of each dimension, which may be [`DYNAMIC`].
    shape: &'static [i64],
    /// The type of the elements.
    element: Type,
    /// An affine map or a strided layout; `None` is the identity.
    layout: Option<Attribute>,
    /// Where the memory lies; `None` is the default space.
    memory_space: Option<Attribute>,
}

impl MemRefType {
    /// A memref with the identity layout in the default memory space.
    pub fn new(shape: &[i64], element: Type) -> Self {
        Self::with_layout(shape, element, None, None)
    }

    /// `memref<shape x element, layout, memory_space>`
    pub fn with_layout(
        shape: &[i64],
        element: Type,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Self {
        let layout = layout.filter(|layout| !matches!(layout.kind(), AttrKind::AffineMap(map) if map.is_identity()));
        let memory_space = memory_space.filter(|&space| !is_default_memory_space(space));
        Self(Type::intern(TypeKind::MemRef { shape, element, layout, memory_space }))
    }
}

view! {
    /// `memref<*xf32>`
    UnrankedMemRefType(Type) matches TypeKind::UnrankedMemRef { element, memory_space },
    placeholder Self::new(Type::I1, None);
    /// The type of the elements.
    element: Type,
    /// Where the memory lies; `None` is the default space.
    memory_space: Option<Attribute>,
}

impl UnrankedMemRefType {
    /// `memref<*x element, memory_space>`
    pub fn new(element: Type, memory_space: Option<Attribute>) -> Self {
        let memory_space = memory_space.filter(|&space| !is_default_memory_space(space));
        Self(Type::intern(TypeKind::UnrankedMemRef { element, memory_space }))
    }
}

fn is_default_memory_space(space: Attribute) -> bool {
    space.cast::<IntegerAttr>().is_some_and(|space| space.value().is_zero())
}

macro_rules! shaped {
    ($($view:ident),*) => {$(
        impl $view {
            /// This type as any shaped type.
            pub fn shaped(self) -> ShapedType {
                ShapedType(self.0)
            }
        }

        impl From<$view> for ShapedType {
            fn from(view: $view) -> Self {
                view.shaped()
            }
        }
    )*};
}
shaped!(VectorType, TensorType, RankedTensorType, UnrankedTensorType, BaseMemRefType, MemRefType, UnrankedMemRefType);

macro_rules! ranked {
    ($($view:ident),*) => {$(
        impl $view {
            /// The number of dimensions.
            pub fn rank(self) -> usize {
                self.shape().len()
            }
        }
    )*};
}
ranked!(VectorType, RankedTensorType, MemRefType);
