//! A map for the names in one list.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const FEW: usize = 8;

/// Allocates nothing for the usual few keys, and stays quick for very many.
pub(super) struct SmallMap<K, V> {
    first: SmallVec<[(K, V); FEW]>,
    rest: FxHashMap<K, V>,
}

impl<K: Eq + Hash, V: Copy> SmallMap<K, V> {
    pub(super) fn new() -> Self {
        Self { first: SmallVec::new(), rest: FxHashMap::default() }
    }

    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.first.iter().find(|(own, _)| own == key).map(|(_, value)| value).or_else(|| self.rest.get(key)).copied()
    }

    /// `key` must be new.
    pub(super) fn insert(&mut self, key: K, value: V) {
        if self.first.len() < FEW {
            self.first.push((key, value));
        } else {
            self.rest.insert(key, value);
        }
    }
}
