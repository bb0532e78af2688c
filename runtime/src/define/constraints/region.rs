//! Constraints on regions.

use std::fmt;

use crate::{Ir, Region};

/// A set of regions: the `C` of `Region<C>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a region constraint",
    label = "expected a constraint such as `AnyRegion` or `SizedRegion<1>`"
)]
pub trait RegionConstraint {
    /// The descriptor.
    const DEF: &'static RegionConstraintDef;
}

/// A test of a region.
type RegionTest = dyn Fn(&Ir, Region) -> bool + Sync;

/// A set of regions, with the words that describe it in diagnostics.
#[derive(Clone, Copy)]
pub struct RegionConstraintDef {
    min_blocks: usize,
    max_blocks: Option<usize>,
    custom: Option<(&'static str, &'static RegionTest)>,
}

impl RegionConstraintDef {
    /// Regions with at least `min` blocks and, if it is given, at most `max`.
    pub const fn sized(min: usize, max: Option<usize>) -> Self {
        Self { min_blocks: min, max_blocks: max, custom: None }
    }

    /// Those of these regions that pass `test`.
    #[must_use]
    pub const fn confined(self, summary: &'static str, test: &'static RegionTest) -> Self {
        Self { custom: Some((summary, test)), ..self }
    }

    /// The least and the greatest number of blocks.
    pub const fn blocks(&self) -> (usize, Option<usize>) {
        (self.min_blocks, self.max_blocks)
    }

    /// Whether a region is in the set.
    pub fn accepts(&self, ir: &Ir, region: Region) -> bool {
        let enough_to_tell = self.max_blocks.map_or(self.min_blocks, |max| max.saturating_add(1));
        let count = region.blocks(ir).take(enough_to_tell).count();
        count >= self.min_blocks
            && self.max_blocks.is_none_or(|max| count <= max)
            && self.custom.is_none_or(|(_, test)| test(ir, region))
    }

    /// What follows "failed to verify constraint:" in a diagnostic.
    pub fn summary(&self) -> String {
        match (self.custom, self.min_blocks, self.max_blocks) {
            (Some((summary, _)), ..) => summary.to_owned(),
            (_, 0, None) => "any region".to_owned(),
            (_, min, None) => format!("region with at least {min} blocks"),
            (_, min, Some(max)) if min == max => format!("region with {min} blocks"),
            (_, 0, Some(max)) => format!("region with at most {max} blocks"),
            (_, min, Some(max)) => format!("region with {min} to {max} blocks"),
        }
    }
}

impl fmt::Debug for RegionConstraintDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RegionConstraintDef").field(&self.summary()).finish()
    }
}

/// Any region.
#[derive(Debug)]
pub struct AnyRegion;

impl RegionConstraint for AnyRegion {
    const DEF: &'static RegionConstraintDef = &RegionConstraintDef::sized(0, None);
}

/// A region with exactly `N` blocks.
#[derive(Debug)]
pub struct SizedRegion<const N: usize>;

impl<const N: usize> RegionConstraint for SizedRegion<N> {
    const DEF: &'static RegionConstraintDef = &RegionConstraintDef::sized(N, Some(N));
}

/// A region with at least `N` blocks.
#[derive(Debug)]
pub struct MinSizedRegion<const N: usize>;

impl<const N: usize> RegionConstraint for MinSizedRegion<N> {
    const DEF: &'static RegionConstraintDef = &RegionConstraintDef::sized(N, None);
}

/// A region with at most `N` blocks.
#[derive(Debug)]
pub struct MaxSizedRegion<const N: usize>;

impl<const N: usize> RegionConstraint for MaxSizedRegion<N> {
    const DEF: &'static RegionConstraintDef = &RegionConstraintDef::sized(0, Some(N));
}
