//! Process-wide interning: equal values share one leaked allocation, so they compare by address.
//!
//! A lookup tries a per-thread cache, and then one locked shard of a hash table. Nodes are immutable and never freed,
//! so a cache entry cannot go stale. Two threads may make the same value at once, but only the first to insert it is
//! kept.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::values::dialect_set::DialectSet;

/// How deeply types and attributes may nest, through aliases too. A location or an affine map is one level.
pub const MAX_NESTING: usize = 512;

const SHARDS: usize = 64;
pub(crate) const CACHE_SLOTS: usize = 1024;

/// Facts about a value and all it contains, kept so that nobody has to walk it.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// Grows with the length of the value's text, were it written without aliases.
    pub(crate) size: u32,
    pub(crate) depth: u16,
    /// Whether the text of the value, or of a part of it, depends on the rest of the file: it may get
    /// an alias or a number, or it uses a resource.
    pub(crate) needs_names: bool,
    /// Whether the value has [bulk data](crate::attributes::bulk) that whoever stores it must hold.
    pub(crate) has_bulk: bool,
    /// Whether the value is or holds a reference to a symbol.
    pub(crate) has_symbols: bool,
    /// A context that has all of these dialects can read the text of the value.
    pub(crate) dialects: DialectSet,
}

impl Summary {
    pub(crate) const LEAF: Self = Self {
        size: 1,
        depth: 1,
        needs_names: false,
        has_bulk: false,
        has_symbols: false,
        dialects: DialectSet::EMPTY,
    };

    pub(crate) fn add_child(&mut self, child: Self) {
        self.size = self.size.saturating_add(child.size);
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.needs_names |= child.needs_names;
        self.has_bulk |= child.has_bulk;
        self.has_symbols |= child.has_symbols;
        self.dialects |= child.dialects;
    }

    /// Completes the summary of a type or an attribute other than a location.
    pub(crate) fn finish(mut self) -> Self {
        if usize::from(self.depth) > MAX_NESTING {
            self.dialects = DialectSet::UNCERTAIN;
        }
        self.dialects.note_needed();
        self
    }

    pub(crate) fn add_size(&mut self, size: usize) {
        self.size = self.size.saturating_add(u32::try_from(size).unwrap_or(u32::MAX));
    }
}

pub(crate) struct Node<T> {
    hash: u64,
    summary: Summary,
    value: T,
}

impl<T> Node<T> {
    /// A node for a `static`. Its owner must hand it out in place of asking an [`Interner`].
    pub(crate) const fn leaf(value: T) -> Self {
        Self { hash: 0, summary: Summary::LEAF, value }
    }

    pub(crate) const fn needing_names(mut self) -> Self {
        self.summary.needs_names = true;
        self
    }
}

/// A pointer to an interned value, compared and hashed by address.
pub(crate) struct Interned<T: 'static>(pub(crate) &'static Node<T>);

impl<T> Interned<T> {
    /// A value that is equal to no other, and so needs no entry in a table.
    pub(crate) fn unique(value: T, summary: Summary) -> Self {
        Self(Box::leak(Box::new(Node { hash: 0, summary, value })))
    }

    pub(crate) const fn get(self) -> &'static T {
        &self.0.value
    }

    /// A number that differs between values, and is consecutive for those that are adjacent in memory.
    #[inline]
    pub(crate) fn rank_in_memory(self) -> usize {
        std::ptr::from_ref(self.0).addr() / size_of::<Node<T>>()
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.get()
    }
}

/// One thread's most recent hits, which spare it the lock.
pub(crate) type Cache<T> = [Cell<Option<&'static Node<T>>>; CACHE_SLOTS];

#[repr(align(64))]
struct Shard<T: 'static>(Mutex<HashTable<Entry<T>>>);

/// With its hash beside each node, a table grows without visiting nodes all over memory.
type Entry<T> = (u64, &'static Node<T>);

pub(crate) struct Interner<T: 'static> {
    shards: [Shard<T>; SHARDS],
    cache: &'static LocalKey<Cache<T>>,
}

impl<T> Interner<T> {
    pub(crate) const fn new(cache: &'static LocalKey<Cache<T>>) -> Self {
        Self { shards: [const { Shard(Mutex::new(HashTable::new())) }; SHARDS], cache }
    }

    /// Finds the value that `matches` the borrowed `key`, or stores the one that `make` returns.
    #[inline]
    pub(crate) fn intern(
        &self,
        key: impl Hash,
        matches: impl Fn(&T) -> bool,
        make: impl FnOnce() -> (T, Summary),
    ) -> Interned<T> {
        let hash = FxBuildHasher.hash_one(key);
        let is_wanted = |node: &&'static Node<T>| node.hash == hash && matches(&node.value);
        let slot = hash as usize % CACHE_SLOTS;
        if let Some(node) = self.cache.with(|cache| cache[slot].get()).filter(is_wanted) {
            return Interned(node);
        }

        // The table itself uses the lowest and the highest bits.
        let Shard(shard) = &self.shards[(hash >> 40) as usize % SHARDS];
        let lock = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        let is_entry = |(own, node): &Entry<T>| *own == hash && matches(&node.value);
        let found = lock().find(hash, is_entry).map(|&(_, node)| node);
        let node = found.unwrap_or_else(|| {
            // `make` may intern too, so it runs without the lock.
            let (value, summary) = make();
            let new = || (hash, &*Box::leak(Box::new(Node { hash, summary, value })));
            lock().entry(hash, is_entry, |&(hash, _)| hash).or_insert_with(new).get().1
        });
        self.cache.with(|cache| cache[slot].set(Some(node)));
        Interned(node)
    }
}

/// Declares a `static` [`Interner`] with its per-thread cache.
macro_rules! interner {
    (static $name:ident: $value:ty) => {
        static $name: $crate::values::intern::Interner<$value> = {
            thread_local! {
                static CACHE: $crate::values::intern::Cache<$value> =
                    const { [const { std::cell::Cell::new(None) }; $crate::values::intern::CACHE_SLOTS] };
            }
            $crate::values::intern::Interner::new(&CACHE)
        };
    };
}
pub(crate) use interner;

/// Copies `items` into memory that lives as long as the process.
pub(crate) fn leak<T: Copy>(items: &[T]) -> &'static [T] {
    Box::leak(items.into())
}
