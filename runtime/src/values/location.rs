//! Where a piece of IR came from.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::attributes::AttrKind;
use crate::num::word_from_le_bytes;
use crate::values::intern::Summary;
use crate::{Attribute, Str};

/// Where a piece of IR came from. A position or a short range in a file is stored inline and costs no lookup.
///
/// ```
/// use opdef::Location;
///
/// let position = Location::file("a.mlir".into(), 3, 7);
/// let named = Location::named("sum".into(), position);
/// assert_eq!(named.to_string(), r#"loc("sum"("a.mlir":3:7))"#);
/// assert_eq!(named.file_position(), position.file_position());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location(Repr);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Repr {
    Position {
        file: Str,
        line: u32,
        column: u16,
    },
    Range {
        file: Str,
        range: PackedRange,
    },
    /// A call site whose callee is a position. The ops of an inlined body share `site`, which is that call site
    /// with line and column 0.
    Called {
        site: Attribute,
        line: u32,
        column: u16,
    },
    Other(Attribute),
}

/// The line, the column, the number of further lines and the end column, in the bytes that a [`Location`] can spare.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PackedRange([u8; 7]);

impl PackedRange {
    const WIDTHS: [u32; 4] = [22, 11, 12, 11];

    fn new((line, column): (u32, u32), (end_line, end_column): (u32, u32)) -> Option<Self> {
        let parts = [line, column, end_line.checked_sub(line)?, end_column];
        let mut bits = 0u64;
        for (part, width) in parts.into_iter().zip(Self::WIDTHS).rev() {
            if part >> width != 0 {
                return None;
            }
            bits = bits << width | u64::from(part);
        }
        let [bytes @ .., _] = bits.to_le_bytes();
        Some(Self(bytes))
    }

    #[inline]
    fn bits(self) -> u64 {
        word_from_le_bytes(&self.0)
    }

    #[inline]
    fn split_off_line(self) -> (usize, u64) {
        let [width, ..] = Self::WIDTHS;
        (self.bits() as usize % (1 << width), self.bits() >> width)
    }

    fn in_file(self, file: Str) -> LocationKind<'static> {
        let mut bits = self.bits();
        let [line, column, further_lines, end_column] = Self::WIDTHS.map(|width| {
            let part = bits % (1 << width);
            bits >>= width;
            part as u32
        });
        LocationKind::File { file, line, column, end_line: line + further_lines, end_column }
    }
}

/// The forms of a [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum LocationKind<'a> {
    /// `unknown`
    Unknown,
    /// `"file":line:column to end_line:end_column`. A single position ends where it starts.
    File { file: Str, line: u32, column: u32, end_line: u32, end_column: u32 },
    /// `"name"(child)`
    Named { name: Str, child: Location },
    /// `callsite(callee at caller)`
    CallSite { callee: Location, caller: Location },
    /// `fused<metadata>[locations]`
    Fused { locations: &'a [Location], metadata: Option<Attribute> },
}

impl Location {
    /// No location.
    pub const UNKNOWN: Self = Self(Repr::Other(Attribute::UNKNOWN_LOCATION));

    /// A position in a file. Lines and columns count from 1.
    #[inline]
    pub fn file(file: Str, line: u32, column: u32) -> Self {
        match u16::try_from(column) {
            Ok(column) => Self(Repr::Position { file, line, column }),
            Err(_) => Self::intern(LocationKind::File { file, line, column, end_line: line, end_column: column }),
        }
    }

    /// A stretch of a file between two `(line, column)` pairs.
    pub fn file_range(file: Str, (line, column): (u32, u32), (end_line, end_column): (u32, u32)) -> Self {
        if (line, column) == (end_line, end_column) {
            return Self::file(file, line, column);
        }
        match PackedRange::new((line, column), (end_line, end_column)) {
            Some(range) => Self(Repr::Range { file, range }),
            None => Self::intern(LocationKind::File { file, line, column, end_line, end_column }),
        }
    }

    /// `child` with a name.
    pub fn named(name: Str, child: Self) -> Self {
        Self::intern(LocationKind::Named { name, child })
    }

    /// A place in a function together with the place of the call.
    pub fn call_site(callee: Self, caller: Self) -> Self {
        let Repr::Position { file, line, column } = callee.0 else {
            return Self::intern(LocationKind::CallSite { callee, caller });
        };
        let site = Self::intern(LocationKind::CallSite { callee: Self::file(file, 0, 0), caller }).to_attr();
        Self(Repr::Called { site, line, column })
    }

    /// The line and column of a position, or of a call site whose callee is one.
    #[inline]
    pub(crate) fn inline_position(self) -> Option<(u32, u16)> {
        match self.0 {
            Repr::Position { line, column, .. } | Repr::Called { line, column, .. } => Some((line, column)),
            Repr::Range { .. } | Repr::Other(_) => None,
        }
    }

    /// This location with another [`inline_position`](Self::inline_position), if it has one.
    #[inline]
    pub(crate) fn with_position(self, line: u32, column: u16) -> Self {
        match self.0 {
            Repr::Position { file, .. } => Self(Repr::Position { file, line, column }),
            Repr::Called { site, .. } => Self(Repr::Called { site, line, column }),
            Repr::Range { .. } | Repr::Other(_) => self,
        }
    }

    /// This location with the [`inline_position`](Self::inline_position) of `other`, if both have one.
    #[inline]
    pub(crate) fn at_position_of(self, other: Self) -> Option<Self> {
        let (line, column) = self.inline_position().and(other.inline_position())?;
        Some(self.with_position(line, column))
    }

    /// A hash under which locations that tend to be made one after the other lie close together: those on adjacent
    /// lines, and those that are adjacent in memory. A table with millions of them then misses the cache less often.
    #[inline]
    pub(crate) fn clustered_hash(self) -> usize {
        const CLUSTER: usize = 32;
        let (rest, index) = match self.0 {
            Repr::Position { file, line, column } => (FxBuildHasher.hash_one((file, column)), line as usize),
            Repr::Called { site, line, column } => (FxBuildHasher.hash_one((site, column)), line as usize),
            Repr::Range { file, range } => {
                let (line, rest) = range.split_off_line();
                (FxBuildHasher.hash_one((file, rest)), line)
            }
            Repr::Other(attr) => (0, attr.rank_in_memory()),
        };
        (FxBuildHasher.hash_one((rest, index / CLUSTER)) as usize).wrapping_add(index % CLUSTER)
    }

    /// Several locations as one, without repeats and unknown ones. Parts that are themselves fused
    /// with the same metadata are flattened.
    pub fn fused(parts: &[Self], metadata: Option<Attribute>) -> Self {
        Self::fuse_first(usize::MAX, parts, metadata)
    }

    /// The location for what a rewrite makes of the ops at `parts`. It is [fused](Self::fused) from the first 32
    /// places only: a chain of rewrites that each add one would otherwise cost its length squared.
    pub fn merged(parts: &[Self]) -> Self {
        Self::fuse_first(32, parts, None)
    }

    fn fuse_first(most: usize, parts: &[Self], metadata: Option<Attribute>) -> Self {
        let mut locations = Vec::with_capacity(parts.len());
        for &part in parts {
            match part.kind() {
                LocationKind::Fused { locations: inner, metadata: own } if own == metadata => locations.extend(inner),
                LocationKind::Unknown => {}
                _ => locations.push(part),
            }
        }
        let mut seen = FxHashSet::default();
        locations.retain(|&location| seen.len() < most && seen.insert(location));
        match (locations.as_slice(), metadata) {
            ([], None) => Self::UNKNOWN,
            (&[only], None) => only,
            ([], Some(_)) => Self::intern(LocationKind::Fused { locations: &[Self::UNKNOWN], metadata }),
            (locations, _) => Self::intern(LocationKind::Fused { locations, metadata }),
        }
    }

    fn intern(kind: LocationKind<'_>) -> Self {
        Self(Repr::Other(Attribute::intern(AttrKind::Location(kind))))
    }

    /// What to match on.
    pub fn kind(self) -> LocationKind<'static> {
        match self.0 {
            Repr::Position { file, line, column } => {
                LocationKind::File { file, line, column: column.into(), end_line: line, end_column: column.into() }
            }
            Repr::Range { file, range } => range.in_file(file),
            Repr::Called { site, line, column } => match Self(Repr::Other(site)).kind() {
                LocationKind::CallSite { callee: Self(Repr::Position { file, .. }), caller } => {
                    LocationKind::CallSite { callee: Self(Repr::Position { file, line, column }), caller }
                }
                _ => unreachable!("`call_site` made the site"),
            },
            Repr::Other(attr) => match attr.kind() {
                AttrKind::Location(kind) => kind,
                _ => LocationKind::Unknown,
            },
        }
    }

    /// Whether this is [`Location::UNKNOWN`].
    #[inline]
    pub fn is_unknown(self) -> bool {
        self == Self::UNKNOWN
    }

    /// The first file, line and column found in this location. A callee comes before its caller.
    pub fn file_position(self) -> Option<(Str, u32, u32)> {
        let mut worklist = vec![self];
        let mut seen = FxHashSet::default();
        while let Some(location) = worklist.pop() {
            match location.kind() {
                LocationKind::File { file, line, column, .. } => return Some((file, line, column)),
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::Named { child, .. } => worklist.push(child),
                LocationKind::CallSite { callee, caller } => worklist.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => worklist.extend(locations.iter().rev()),
            }
        }
        None
    }

    /// This location as an attribute.
    pub fn to_attr(self) -> Attribute {
        match self.0 {
            Repr::Other(attr) => attr,
            _ => Attribute::intern(AttrKind::Location(self.kind())),
        }
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        match self.0 {
            Repr::Other(attr) | Repr::Called { site: attr, .. } => attr.summary(),
            Repr::Position { file, .. } | Repr::Range { file, .. } => {
                let mut summary = Summary { needs_names: true, ..Summary::LEAF };
                summary.add_size(file.len());
                summary
            }
        }
    }

    /// The location that `attr` holds, if it is one.
    pub fn from_attr(attr: Attribute) -> Option<Self> {
        match attr.kind() {
            AttrKind::Location(LocationKind::File { file, line, column, end_line, end_column }) => {
                Some(Self::file_range(file, (line, column), (end_line, end_column)))
            }
            AttrKind::Location(LocationKind::CallSite { callee, caller }) => Some(Self::call_site(callee, caller)),
            AttrKind::Location(_) => Some(Self(Repr::Other(attr))),
            _ => None,
        }
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl From<Location> for Attribute {
    fn from(location: Location) -> Self {
        location.to_attr()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_merges_keeps_the_latest_places() {
        let lines: Vec<_> = (1..100).map(|line| Location::file("a".into(), line, 1)).collect();
        let merged = lines.iter().rfold(Location::UNKNOWN, |so_far, &next| Location::merged(&[next, so_far]));
        assert_eq!(merged, Location::fused(&lines[..32], None));
    }

    #[test]
    fn a_range_keeps_its_ends_at_any_size() {
        let numbers = [0, 1, 2047, 2048, 4095, 4096, (1 << 22) - 1, 1 << 22, u32::MAX];
        let positions = numbers.map(|line| numbers.map(|column| (line, column))).concat();
        for &(line, column) in &positions {
            for &(end_line, end_column) in &positions {
                let range = Location::file_range("a".into(), (line, column), (end_line, end_column));
                assert_eq!(range.kind(), LocationKind::File { file: "a".into(), line, column, end_line, end_column });
                assert_eq!(Location::from_attr(range.to_attr()), Some(range));
            }
        }
    }

    #[test]
    fn a_location_is_small_and_has_one_form() {
        assert_eq!(size_of::<Location>(), 16);
        for column in [0, 7, 1 << 20] {
            let callee = Location::file("a".into(), 3, column);
            let caller = Location::file("b".into(), 5, 1);
            let site = Location::call_site(callee, caller);
            assert_eq!(site.kind(), LocationKind::CallSite { callee, caller });
            assert_eq!(site.file_position(), Some(("a".into(), 3, column)));
            for location in [callee, site] {
                assert_eq!(Location::from_attr(location.to_attr()), Some(location));
            }
        }
    }
}
