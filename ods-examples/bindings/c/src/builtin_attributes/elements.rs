//! What all constants of a shaped type have, and sparse ones.

use opdef::attributes::{AttrKind, DenseElementsAttr, ElementsAttr};
use opdef::{Attribute, Location};

use crate::prelude::*;

/// The row-major position of the element at `indices`, if there is one.
fn flat_index(attr: ElementsAttr, indices: &[u64]) -> Option<u64> {
    let shape = attr.ty().shape();
    if shape.is_empty() && indices == [0] {
        return Some(0);
    }
    if shape.len() != indices.len() {
        return None;
    }
    shape.iter().zip(indices).try_fold(0, |flat: u64, (&size, &index)| {
        let size = u64::try_from(size).ok().filter(|&size| index < size)?;
        flat.checked_mul(size)?.checked_add(index)
    })
}

impl MlirAttribute {
    fn sparse_parts(self) -> (DenseElementsAttr, DenseElementsAttr) {
        let AttrKind::SparseElements { indices, values, .. } = self.get().kind() else { self.wrong_kind() };
        (indices, values)
    }
}

attr_kinds! {
    "sparse_elements": mlirAttributeIsASparseElements, mlirSparseElementsAttrGetTypeID;
}

export!(
    /// Whether it is a dense or sparse constant, or one in a resource.
    fn mlirAttributeIsAElements(attr: MlirAttribute) -> bool {
        attr.get().is::<ElementsAttr>()
    }

    fn mlirElementsAttrGetNumElements(attr: MlirAttribute) -> i64 {
        attr.view::<ElementsAttr>().ty().num_elements().unwrap_or(0).cast_signed()
    }

    fn mlirElementsAttrIsValidIndex(attr: MlirAttribute, rank: isize, indices: Mut<u64>) -> bool {
        flat_index(attr.view(), &indices.to_vec(rank)).is_some()
    }

    /// Not for a resource, or a sparse constant of strings or of over 16 MiB.
    fn mlirElementsAttrGetValue(attr: MlirAttribute, rank: isize, indices: Mut<u64>) -> MlirAttribute {
        let Some(position) = flat_index(attr.view(), &indices.to_vec(rank)) else {
            misuse!("the index is out of range")
        };
        let Some(dense) = attr.view::<ElementsAttr>().to_dense() else {
            misuse!("the elements cannot be read one by one")
        };
        // The dense form of a sparse constant is freed with its last holder.
        attr.wrap_optional(opdef::attributes::Hold::new(dense).get().get(position))
    }

    /// Returns null after a diagnostic if the parts do not fit.
    fn mlirSparseElementsAttribute(ty: MlirType, indices: MlirAttribute, values: MlirAttribute) -> MlirAttribute {
        let sparse = Attribute::sparse(ty.view(), indices.view(), values.view());
        ty.wrap_optional(ty.context().report(Location::UNKNOWN, sparse))
    }

    fn mlirSparseElementsAttrGetIndices(attr: MlirAttribute) -> MlirAttribute {
        attr.wrap(attr.sparse_parts().0)
    }

    fn mlirSparseElementsAttrGetValues(attr: MlirAttribute) -> MlirAttribute {
        attr.wrap(attr.sparse_parts().1)
    }
);
