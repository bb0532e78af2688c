//! Intern tables for the `'static` data of definitions that are made at run time.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// Each value is made once for its key, and never freed. So making the same definition again leaks nothing more.
pub(crate) struct Pool<K, T: ?Sized + 'static>(LazyLock<Mutex<FxHashMap<K, &'static T>>>);

impl<K: Hash + Eq, T: ?Sized> Pool<K, T> {
    pub(crate) const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// `make` runs under the lock, so it must not use this pool.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> &'static T) -> &'static T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(make)
    }
}

/// Keeps `value` until the process ends. Its address is recorded, so that a leak checker does not take it for lost.
pub(crate) fn leak<T>(value: T) -> &'static T {
    static KEPT: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let kept = Box::leak(Box::new(value));
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).push(address(kept));
    kept
}

pub(crate) fn intern(text: &str) -> &'static str {
    crate::Str::new(text).as_str()
}

/// The key for a value that is interned or a constant.
pub(crate) fn address<T>(value: &'static T) -> usize {
    std::ptr::from_ref(value).addr()
}
