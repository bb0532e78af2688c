//! The locations of a unit's ops, in half the room that a [`Location`] takes.
//!
//! Neighbouring ops mostly have positions in one file, or in one inlined call. So an op stores only a line and a
//! column, and which *base* location they apply to. Any other location has an entry of its own.

use super::unit::slot;
use crate::Location;

/// What an op stores for its location.
#[derive(Clone, Copy)]
pub(super) struct StoredLocation {
    /// An entry of `Locations::bases`, or `WHOLE`.
    base: u16,
    column: u16,
    /// With `WHOLE`, an entry of `Locations::whole` instead.
    line: u32,
}

impl StoredLocation {
    const WHOLE: u16 = u16::MAX;
    /// It has no entry, since IR that a program builds often has no other location.
    pub(super) const UNKNOWN: Self = Self { base: Self::WHOLE, column: 0, line: u32::MAX };
}

#[derive(Default)]
pub(super) struct Locations {
    /// Each has line and column 0.
    bases: Vec<Location>,
    whole: Vec<Location>,
}

impl Locations {
    /// How many of the latest bases are searched before one is added.
    const RECENT_BASES: usize = 4;

    #[inline]
    pub(super) fn get(&self, StoredLocation { base, column, line }: StoredLocation) -> Location {
        match self.bases.get(usize::from(base)) {
            Some(base) => base.with_position(line, column),
            None => self.whole.get(line as usize).copied().unwrap_or(Location::UNKNOWN),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, location: Location) -> StoredLocation {
        if let Some((line, column)) = location.inline_position()
            && let Some(base) = self.base_entry(location.with_position(0, 0))
        {
            return StoredLocation { base, column, line };
        }
        if location.is_unknown() {
            return StoredLocation::UNKNOWN;
        }
        self.whole.push(location);
        StoredLocation { line: slot(self.whole.len() - 1), ..StoredLocation::UNKNOWN }
    }

    /// Stores `location` in place of `old`. An op keeps an entry of its own, so no number of changes adds a second.
    pub(super) fn replace(&mut self, old: StoredLocation, location: Location) -> StoredLocation {
        match self.whole.get_mut(old.line as usize) {
            Some(entry) if old.base == StoredLocation::WHOLE => *entry = location,
            _ => return self.add(location),
        }
        old
    }

    /// The entry for `base`, unless there is no room for one.
    #[inline]
    fn base_entry(&mut self, base: Location) -> Option<u16> {
        let count = self.bases.len();
        if let Some(age) = self.bases.iter().rev().take(Self::RECENT_BASES).position(|&known| known == base) {
            return Some((count - 1 - age) as u16);
        }
        let entry = u16::try_from(count).ok().filter(|&entry| entry != StoredLocation::WHOLE)?;
        // Most units need just one.
        self.bases.reserve_exact(usize::from(count == 0));
        self.bases.push(base);
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(line: u32) -> [Location; 5] {
        let position = Location::file(format!("{line}.mlir").as_str().into(), line, 3);
        let far_right = Location::file("a".into(), line, 1 << 20);
        let named = Location::named("name".into(), position);
        [position, far_right, named, Location::call_site(position, named), Location::UNKNOWN]
    }

    #[test]
    fn every_location_reads_back_with_more_bases_than_have_room() {
        let mut locations = Locations::default();
        let all: Vec<_> = (0..40_000).flat_map(samples).map(|it| (it, locations.add(it))).collect();
        assert_eq!(locations.bases.len(), usize::from(u16::MAX));
        assert!(all.iter().all(|&(location, stored)| locations.get(stored) == location));
    }

    #[test]
    fn replacing_leaves_other_ops_alone_and_takes_no_more_room() {
        let mut locations = Locations::default();
        let others = samples(0).map(|it| locations.add(it));
        let mut stored = StoredLocation::UNKNOWN;
        for location in (0..100).flat_map(samples) {
            stored = locations.replace(stored, location);
            assert_eq!(locations.get(stored), location);
        }
        assert_eq!(others.map(|other| locations.get(other)), samples(0));
        assert_eq!(locations.whole.len(), 3);
    }
}
