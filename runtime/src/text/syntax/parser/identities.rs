//! What a name stands for throughout a file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::attributes::Resource;
use crate::{Attribute, Str};

/// The distinct attributes, resources and named types of a file. Each is created at its first mention, and later
/// mentions share its identity. Clones are the same table. See [`Parser::sharing`](super::Parser::sharing).
#[derive(Clone, Debug, Default)]
pub struct Identities(Arc<Mutex<Table>>);

#[derive(Debug, Default)]
pub(super) struct Table {
    pub(super) distinct: FxHashMap<u64, Attribute>,
    pub(super) resources: FxHashMap<Str, Resource>,
    pub(super) definitions: FxHashMap<Attribute, Attribute>,
}

impl Identities {
    pub(super) fn lock(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the name of `resource` stand for it, unless it stands for another already.
    pub fn add_resource(&self, resource: Resource) {
        self.lock().resources.entry(resource.name()).or_insert(resource);
    }

    /// Makes each `distinct[N]` a new attribute at its next mention.
    pub fn forget_distinct(&self) {
        self.lock().distinct = FxHashMap::default();
    }
}
