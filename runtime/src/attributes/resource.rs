//! Large data that is kept beside the IR.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{AttrKind, Attribute};
use crate::Str;
use crate::types::ShapedType;

/// What `dense_resource<name>` refers to. Its data comes at the end of the file, or not at all.
///
/// Two resources are equal only if they come from the same call of [`Resource::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    name: Str,
    index: usize,
}

/// The data of every resource. It is kept apart so that attributes hold nothing that can change.
fn blobs() -> MutexGuard<'static, Vec<Option<&'static Blob>>> {
    static BLOBS: Mutex<Vec<Option<&'static Blob>>> = Mutex::new(Vec::new());
    BLOBS.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut blobs = blobs();
        blobs.push(None);
        Self { name, index: blobs.len() - 1 }
    }

    /// The key under which the data is printed.
    pub fn name(self) -> Str {
        self.name
    }

    /// The data, once it has been provided.
    pub fn blob(self) -> Option<&'static Blob> {
        blobs()[self.index]
    }

    /// Provides the data, unless there is some already.
    pub fn provide(self, blob: Blob) {
        blobs()[self.index].get_or_insert_with(|| Box::leak(Box::new(blob)));
    }

    /// `dense_resource<self> : ty`
    pub fn to_attr(self, ty: ShapedType) -> Attribute {
        Attribute::intern(AttrKind::DenseResource { ty, resource: self })
    }
}
