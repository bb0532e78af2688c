//! Attributes by name.

use smallvec::SmallVec;

use super::{AttrKind, Attribute};
use crate::Str;
use crate::values::view::view;

view! {
    /// Attributes by name, sorted by name: `{a = 1, b}`.
    ///
    /// ```
    /// use opdef::{Attribute, Dictionary};
    ///
    /// let attrs = Dictionary::empty().with("size", Attribute::index(4)).with("packed", Attribute::unit());
    /// assert_eq!(attrs.to_string(), "{packed, size = 4 : index}");
    /// assert_eq!(attrs.get("size"), Some(Attribute::index(4)));
    /// ```
    Dictionary(Attribute) matches AttrKind::Dictionary(entries), placeholder Self::empty();
    /// The names and values, sorted by name.
    entries: &'static [(Str, Attribute)],
}

impl Dictionary {
    /// `{}`
    pub const fn empty() -> Self {
        Self(Attribute::EMPTY_DICTIONARY)
    }

    /// A dictionary of `entries`, in any order. Of two with one name, the later wins.
    pub fn new(entries: impl IntoIterator<Item = (Str, Attribute)>) -> Self {
        let mut entries: SmallVec<[_; 8]> = entries.into_iter().collect();
        if entries.is_empty() {
            return Self::empty();
        }
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            entries.reverse();
            entries.sort_by_key(|&(name, _)| name);
            entries.dedup_by_key(|&mut (name, _)| name);
        }
        Self(Attribute::intern(AttrKind::Dictionary(&entries)))
    }

    /// The value called `name`.
    pub fn get(self, name: &str) -> Option<Attribute> {
        let entries = self.entries();
        let index = entries.binary_search_by(|(own, _)| own.bytes().cmp(name.as_bytes())).ok()?;
        Some(entries[index].1)
    }

    /// Whether there is a value called `name`.
    pub fn contains(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The names and values, sorted by name.
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.entries().iter().copied()
    }

    /// The number of entries.
    pub fn len(self) -> usize {
        self.entries().len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::empty()
    }

    /// This dictionary with `name` set to `value`.
    #[must_use]
    pub fn with(self, name: impl Into<Str>, value: impl Into<Attribute>) -> Self {
        Self::new(self.iter().chain([(name.into(), value.into())]))
    }

    /// This dictionary without `name`.
    #[must_use]
    pub fn without(self, name: &str) -> Self {
        if self.contains(name) { self.iter().filter(|&(own, _)| own != name).collect() } else { self }
    }
}

impl Default for Dictionary {
    fn default() -> Self {
        Self::empty()
    }
}

impl FromIterator<(Str, Attribute)> for Dictionary {
    fn from_iter<I: IntoIterator<Item = (Str, Attribute)>>(entries: I) -> Self {
        Self::new(entries)
    }
}

impl IntoIterator for Dictionary {
    type Item = (Str, Attribute);
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, Self::Item>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
