//! A map that seldom has more than a few keys.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const FEW: usize = 8;

/// Allocates nothing for the usual few keys, and stays quick for very many.
pub(crate) struct SmallMap<K, V> {
    first: SmallVec<[(K, V); FEW]>,
    rest: FxHashMap<K, V>,
}

impl<K: Eq + Hash, V: Copy> SmallMap<K, V> {
    pub(crate) fn new() -> Self {
        Self { first: SmallVec::new(), rest: FxHashMap::default() }
    }

    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.first.iter().find(|(own, _)| own == key).map(|(_, value)| value).or_else(|| self.rest.get(key)).copied()
    }

    /// `key` must be new.
    pub(crate) fn insert(&mut self, key: K, value: V) {
        if self.first.len() < FEW {
            self.first.push((key, value));
        } else {
            self.rest.insert(key, value);
        }
    }
}
