//! Small sets of dialects, with which the verifier clears a type or an attribute in one test.

use std::ops::BitOrAssign;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

/// The dialects that a context has, or that a type or an attribute needs. The process gives each dialect a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DialectSet(u32);

/// The union of what every type and attribute of the process needs.
static EVER_NEEDED: AtomicU32 = AtomicU32::new(0);

impl DialectSet {
    pub(crate) const EMPTY: Self = Self(0);
    /// No context has this, so what needs it is always checked in full.
    pub(crate) const UNCERTAIN: Self = Self(1);
    /// Stands for the dialects that are not registered.
    pub(crate) const UNREGISTERED: Self = Self(2);
    const FIRST_FREE_BIT: usize = 2;

    /// The set of the dialect called `name`, which is uncertain once the bits are used up.
    pub(crate) fn of(name: &'static str) -> Self {
        static NAMES: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let bit = Self::FIRST_FREE_BIT + names.iter().position(|&known| known == name).unwrap_or(names.len());
        if bit >= u32::BITS as usize {
            return Self::UNCERTAIN;
        }
        if !names.contains(&name) {
            names.push(name);
        }
        Self(1 << bit)
    }

    /// Whether `needed` is certain to be in this set.
    #[inline]
    pub(crate) fn covers(self, needed: Self) -> bool {
        needed.0 & (!self.0 | Self::UNCERTAIN.0) == 0
    }

    /// Records that a new type or attribute needs this set.
    pub(crate) fn note_needed(self) {
        if self.0 & !EVER_NEEDED.load(Ordering::Relaxed) != 0 {
            EVER_NEEDED.fetch_or(self.0, Ordering::Relaxed);
        }
    }

    /// Whether this set covers every type and attribute that there is, as it does in most processes.
    #[inline]
    pub(crate) fn covers_all(self) -> bool {
        self.covers(Self(EVER_NEEDED.load(Ordering::Relaxed)))
    }

    pub(crate) fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}

impl BitOrAssign for DialectSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
