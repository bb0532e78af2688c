//! The sizes above which data is printed in another way, or not at all.

use crate::attributes::{AttrKind, DenseElementsAttr};
use crate::{AttrView, Attribute};

/// Each is `None` if no size is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds {
    /// The most elements of a constant that is printed in decimal.
    pub(crate) decimal_elements: Option<u64>,
    /// The most elements of a constant that is printed at all.
    pub(crate) elements: Option<u64>,
    /// The longest text of a resource that is printed.
    pub(crate) resource_len: Option<u64>,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { decimal_elements: Some(100), elements: None, resource_len: None }
    }
}

impl Thresholds {
    /// A splat is short however many elements it has, so it is always printed.
    pub(super) fn elides(self, attr: Attribute) -> bool {
        let Some(most) = self.elements else { return false };
        let is_large = |dense: DenseElementsAttr| !dense.is_splat() && dense.len() > most;
        match attr.kind() {
            AttrKind::SparseElements { indices, values, .. } => is_large(indices) || is_large(values),
            _ => DenseElementsAttr::from_attr(attr).is_some_and(is_large),
        }
    }

    pub(super) fn wants_hex(self, stored_elements: usize) -> bool {
        stored_elements > 1 && self.decimal_elements.is_some_and(|most| stored_elements as u64 > most)
    }

    pub(super) fn keeps_resource(self, text_len: impl FnOnce() -> usize) -> bool {
        self.resource_len.is_none_or(|most| text_len() as u64 <= most)
    }
}
