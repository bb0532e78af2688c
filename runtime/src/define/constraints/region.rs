//! Constraints on regions.

use std::fmt;

use super::TypeConstraintDef;
use super::matching::{Bindings, Mismatch, Outcome};
use super::wording::join;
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
    arguments: Option<&'static [&'static TypeConstraintDef]>,
    custom: Option<(&'static str, &'static RegionTest)>,
}

impl RegionConstraintDef {
    /// Regions with at least `min` blocks and, if it is given, at most `max`.
    pub const fn sized(min: usize, max: Option<usize>) -> Self {
        Self { min_blocks: min, max_blocks: max, arguments: None, custom: None }
    }

    /// Those of these regions whose first block has one argument for each of these constraints.
    #[must_use]
    pub const fn with_arguments(self, arguments: &'static [&'static TypeConstraintDef]) -> Self {
        Self { arguments: Some(arguments), ..self }
    }

    /// The same constraint, but for exactly `count` blocks.
    pub(crate) const fn with_blocks(self, count: usize) -> Self {
        Self { min_blocks: count, max_blocks: Some(count), ..self }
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

    /// The constraint on each argument of the first block, if there are such constraints.
    pub const fn arguments(&self) -> Option<&'static [&'static TypeConstraintDef]> {
        self.arguments
    }

    /// Whether a region is in the set.
    pub fn accepts(&self, ir: &Ir, region: Region) -> bool {
        self.check(ir, region, &mut Bindings::default()).is_ok()
    }

    pub(crate) fn check(&self, ir: &Ir, region: Region, bindings: &mut Bindings) -> Outcome {
        let miscount = |needed: usize, what: &str, found: usize| {
            let index = region.index(ir);
            Err(Mismatch::new(format!("expected region {index} to have {needed} {what} but got {found}")))
        };
        let enough_to_tell = self.max_blocks.map_or(self.min_blocks, |max| max.saturating_add(1));
        let count = region.blocks(ir).take(enough_to_tell).count();
        if count < self.min_blocks || self.max_blocks.is_some_and(|max| count > max) {
            return miscount(self.min_blocks, "block(s)", region.blocks(ir).count());
        }
        if let Some(constraints) = self.arguments {
            let arguments = region.arguments(ir);
            if arguments.len() != constraints.len() {
                return miscount(constraints.len(), "arguments", arguments.len());
            }
            for (constraint, ty) in constraints.iter().zip(ir.types_of(arguments)) {
                constraint.check(ty, bindings)?;
            }
        }
        match self.custom {
            Some((summary, test)) if !test(ir, region) => Err(Mismatch::new(format!("expected {summary}"))),
            _ => Ok(()),
        }
    }

    /// What follows "failed to verify constraint:" in a diagnostic.
    pub fn summary(&self) -> String {
        let blocks = match (self.custom, self.min_blocks, self.max_blocks) {
            (Some((summary, _)), ..) => return summary.to_owned(),
            (_, 0, None) => "any region".to_owned(),
            (_, min, None) => format!("region with at least {min} blocks"),
            (_, min, Some(max)) if min == max => format!("region with {min} blocks"),
            (_, 0, Some(max)) => format!("region with at most {max} blocks"),
            (_, min, Some(max)) => format!("region with {min} to {max} blocks"),
        };
        match self.arguments {
            Some(all) => format!("{blocks} whose arguments are ({})", join(all.iter().map(|it| it.summary()), ", ")),
            None => blocks,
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
