//! Large data that is kept beside the IR.

use std::sync::Arc;

use super::bulk::BulkId;
use super::{AttrKind, Attribute};
use crate::Str;
use crate::types::ShapedType;

/// What `dense_resource<name>` refers to. Its data comes at the end of the file, or not at all.
///
/// Two resources are equal only if they come from the same call of [`Resource::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    name: Str,
    id: BulkId,
}

/// The data of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment that the data asks for, in bytes.
    pub alignment: u32,
    /// The data.
    pub bytes: Vec<u8>,
}

impl Resource {
    /// A resource with no data yet.
    pub fn new(name: Str) -> Self {
        Self { name, id: BulkId::reserve() }
    }

    /// The key under which the data is printed.
    pub fn name(self) -> Str {
        self.name
    }

    /// The data, once it has been provided.
    ///
    /// # Panics
    ///
    /// If it was [freed](super::Hold).
    pub fn blob(self) -> Option<Arc<Blob>> {
        self.id.read()
    }

    pub(super) fn bulk_id(self) -> BulkId {
        self.id
    }

    /// Provides the data, unless there is some already.
    pub fn provide(self, blob: Blob) {
        self.id.provide(blob);
    }

    /// `dense_resource<self> : ty`
    pub fn to_attr(self, ty: ShapedType) -> Attribute {
        Attribute::intern(AttrKind::DenseResource { ty, resource: self })
    }
}
