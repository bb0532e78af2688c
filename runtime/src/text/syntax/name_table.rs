//! A hash table from names in the source to what they stand for, whose entries can be removed newest first.
//!
//! The entries form a stack, and each bucket is a chain through it from newer to older. Names that differ only in their
//! last byte go to adjacent buckets, so a run such as `#loc120` to `#loc129` costs one cache miss and not ten.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::push_with_room;

const END_OF_CHAIN: u32 = u32::MAX;
const FEWEST_BUCKETS: usize = 64;

#[derive(Clone)]
pub(crate) struct NameTable<'a, V> {
    entries: Vec<Entry<'a, V>>,
    /// The newest entry of each bucket. Their number is a power of two, or zero.
    buckets: Vec<u32>,
}

#[derive(Clone)]
struct Entry<'a, V> {
    name: &'a [u8],
    fingerprint: Fingerprint,
    older: u32,
    value: V,
}

/// The bytes of a short name, and a hash of a long one. The lowest byte is the last of the name.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint(u64);

impl Fingerprint {
    const EXACT_LEN: usize = size_of::<u64>();

    #[inline(always)]
    fn of(name: &[u8]) -> Self {
        match name {
            [front @ .., last] if name.len() > Self::EXACT_LEN => {
                Self(FxBuildHasher.hash_one(front) << 8 | u64::from(*last))
            }
            // The two halves may overlap. Names of one length still differ in the result.
            [a, b, c, d, ..] if let Some(&back) = name.last_chunk() => {
                Self(u64::from(u32::from_be_bytes([*a, *b, *c, *d])) << 32 | u64::from(u32::from_be_bytes(back)))
            }
            _ => Self(name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
        }
    }

    #[inline]
    fn bucket(self, buckets: usize) -> usize {
        let front = FxBuildHasher.hash_one(self.0 >> 8);
        (front.wrapping_add(self.0 & 0xFF) as usize) & buckets.wrapping_sub(1)
    }
}

impl<V> Default for NameTable<'_, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), buckets: Vec::new() }
    }
}

impl<'a, V> NameTable<'a, V> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The text that defined `name`, and its value.
    #[inline(always)]
    pub(crate) fn get(&self, name: &[u8]) -> Option<(&'a [u8], &V)> {
        self.find(name, Fingerprint::of(name))
    }

    #[inline(always)]
    fn find(&self, name: &[u8], fingerprint: Fingerprint) -> Option<(&'a [u8], &V)> {
        let mut position = *self.buckets.get(fingerprint.bucket(self.buckets.len()))?;
        loop {
            let entry = self.entries.get(position as usize)?;
            if entry.fingerprint == fingerprint
                && entry.name.len() == name.len()
                && (name.len() <= Fingerprint::EXACT_LEN || entry.name == name)
            {
                return Some((entry.name, &entry.value));
            }
            position = entry.older;
        }
    }

    /// Adds `name`, or else returns the text that has defined it already.
    #[inline]
    pub(crate) fn insert(&mut self, name: &'a [u8], value: V) -> Result<(), &'a [u8]> {
        self.insert_as(name, Fingerprint::of(name), value)
    }

    /// [Inserts](Self::insert) the entries of `other` whose positions, in the order of adding, are in `range`.
    pub(crate) fn extend_from(&mut self, other: &Self, range: Range<usize>) -> Result<(), &'a [u8]>
    where
        V: Copy,
    {
        other.entries[range].iter().try_for_each(|entry| self.insert_as(entry.name, entry.fingerprint, entry.value))
    }

    #[inline(always)]
    fn insert_as(&mut self, name: &'a [u8], fingerprint: Fingerprint, value: V) -> Result<(), &'a [u8]> {
        if let Some((earlier, _)) = self.find(name, fingerprint) {
            return Err(earlier);
        }
        if 2 * self.entries.len() >= self.buckets.len() {
            self.grow();
        }
        let bucket = fingerprint.bucket(self.buckets.len());
        let older = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
        push_with_room(&mut self.entries, Entry { name, fingerprint, older, value });
        Ok(())
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.entries.len() < 1 << 30, "fewer than 2^30 names are in scope");
        let buckets = (2 * self.buckets.len()).max(FEWEST_BUCKETS);
        self.buckets = vec![END_OF_CHAIN; buckets];
        for (position, entry) in (0..).zip(&mut self.entries) {
            entry.older = std::mem::replace(&mut self.buckets[entry.fingerprint.bucket(buckets)], position);
        }
    }

    /// Removes the entries that were added since the table had `len`.
    pub(crate) fn truncate(&mut self, len: usize) {
        let buckets = self.buckets.len();
        for entry in self.entries.drain(len..).rev() {
            self.buckets[entry.fingerprint.bucket(buckets)] = entry.older;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_length_are_found_until_they_are_removed() {
        let names: Vec<String> = (0..3000).map(|n| format!("%{}{n}", "v".repeat(n % 12))).collect();
        let mut table = NameTable::default();
        for (n, name) in names.iter().enumerate() {
            assert_eq!(table.insert(name.as_bytes(), n), Ok(()));
        }
        assert_eq!(table.insert(names[11].as_bytes(), 0), Err(names[11].as_bytes()));
        table.truncate(1000);
        for (n, name) in names.iter().enumerate() {
            assert_eq!(table.get(name.as_bytes()).map(|(_, &value)| value), (n < 1000).then_some(n));
        }
    }
}
