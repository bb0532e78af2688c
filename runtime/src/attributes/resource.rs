//! Large data that is kept beside the IR.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{AttrKind, Attribute};
use crate::Str;
use crate::types::ShapedType;

/// What `dense_resource<name>` refers to. Its data comes at the end of the file, or not at all.
///
/// Two resources are equal only if they come from the same call of [`Resource::new`].
#[derive(Clone, Copy)]
pub struct Resource(&'static Slot);

struct Slot {
    name: Str,
    blob: OnceLock<Blob>,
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
        Self(Box::leak(Box::new(Slot { name, blob: OnceLock::new() })))
    }

    /// The key under which the data is printed.
    pub fn name(self) -> Str {
        self.0.name
    }

    /// The data, once it has been provided.
    pub fn blob(self) -> Option<&'static Blob> {
        self.0.blob.get()
    }

    /// Provides the data, unless there is some already.
    pub fn provide(self, blob: Blob) {
        self.0.blob.get_or_init(|| blob);
    }

    /// `dense_resource<self> : ty`
    pub fn to_attr(self, ty: ShapedType) -> Attribute {
        Attribute::intern(AttrKind::DenseResource { ty, resource: self })
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resource").field(&self.name()).finish()
    }
}
