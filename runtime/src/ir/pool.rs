//! A vector of records that can be freed while handles to them are still about.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::table::FOREIGN;

pub(super) struct Pool<T> {
    items: Vec<T>,
    /// What every slot reads as once the pool is freed.
    remains: Option<Box<T>>,
}

impl<T> Pool<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), remains: None }
    }

    pub(super) fn freed(remains: T) -> Self {
        Self { items: Vec::new(), remains: Some(Box::new(remains)) }
    }

    #[cold]
    fn remains(&self) -> &T {
        self.remains.as_deref().expect(FOREIGN)
    }
}

impl<T> Index<usize> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: usize) -> &T {
        self.items.get(slot).unwrap_or_else(|| self.remains())
    }
}

impl<T> IndexMut<usize> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        self.items.get_mut(slot).expect(FOREIGN)
    }
}

impl<T> Deref for Pool<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Pool<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

/// Reads a `part` of one item in each cache line.
#[inline]
pub(super) fn touch<T, P>(items: &[T], part: impl Fn(&T) -> P) {
    const CACHE_LINE: usize = 64;
    for item in items.iter().step_by(CACHE_LINE / size_of::<T>()) {
        std::hint::black_box(part(item));
    }
}
