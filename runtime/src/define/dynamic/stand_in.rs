//! What the checks of a trait read about other ops and fields, for a spec that may yet be rejected.
//!
//! It is interned and shared between loads, so repeating a failed load leaks nothing more.

use super::OpSpec;
use crate::Region;
use crate::constraints::{AnyRegion, RegionConstraint};
use crate::define::pool::{Pool, address, intern, leak};
use crate::definition::{Arg, FieldDef, Kind, OpShape};

/// The parameters of a trait.
pub(super) fn args(args: Vec<Arg>) -> &'static [Arg] {
    /// The position of a field, or the address of a shape.
    type Key = (Option<usize>, Option<usize>);
    static POOL: Pool<Vec<Key>, [Arg]> = Pool::new();
    let key = args.iter().map(|arg| (arg.field(), arg.op().map(address)));
    POOL.get(key.collect(), || args.leak())
}

/// A stand-in for the shape of the op at `position` in a load. The traits of other ops need only tell ops apart, and
/// know whether an op has a region.
pub(super) fn shape(position: usize, spec: &OpSpec) -> &'static OpShape {
    const REGION: &[FieldDef] = &[Region::field("", AnyRegion::DEF)];
    static POOL: Pool<(usize, bool), OpShape> = Pool::new();
    let has_region = spec.fields.iter().any(|field| field.kind == Kind::Region);
    let fields = if has_region { REGION } else { &[] };
    POOL.get((position, has_region), || leak(OpShape::new("", intern(&position.to_string()), fields)))
}
