//! Keeps one copy of each constant, at the start of its function.
//!
//! Constants are uniqued by region, dialect, value and type. The copy that is kept lies among the leading constants of
//! the region's entry block, so it dominates every use of the duplicates that it replaces.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::rewrite::ConstantLike;
use crate::traits::IsolatedFromAbove;
use crate::{Attribute, InsertPoint, Ir, Location, Op, Region, Result, Type};

/// The constants that one iteration has met.
pub(super) struct Constants {
    /// No constant is hoisted out of this region.
    scope: Region,
    known: FxHashMap<(Region, Dialect, Attribute, Type), Op>,
}

/// The name of a dialect. It adds nothing to a hash, as nearly all constants are of one dialect.
#[derive(PartialEq, Eq)]
struct Dialect(&'static str);

impl Hash for Dialect {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Constants {
    pub(super) fn new(scope: Region) -> Self {
        Self { scope, known: FxHashMap::with_capacity_and_hasher(28, FxBuildHasher) }
    }

    /// The region at whose start the constant `op` belongs.
    fn home(&self, ir: &Ir, op: Op) -> Region {
        let is_barrier = |parent: Op| parent.might_have_trait::<IsolatedFromAbove>(ir);
        std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir))
            .find(|&region| region == self.scope || region.parent(ir).is_none_or(is_barrier))
            .unwrap_or(self.scope)
    }

    /// Returns an earlier op that equals `op`, whose constant is `value`. If there is none, hoists `op`.
    pub(super) fn find_or_hoist(&mut self, ir: &mut Ir, op: Op, value: Attribute) -> Result<Option<Op>> {
        let home = self.home(ir, op);
        let (Some(start), Some(ty)) = (home.entry(ir), op.result_types(ir).next()) else { return Ok(None) };
        match self.known.entry((home, Dialect(op.name(ir).dialect()), value, ty)) {
            Entry::Occupied(earlier) => {
                forget_location(ir, *earlier.get());
                return Ok(Some(*earlier.get()));
            }
            Entry::Vacant(place) => place.insert(op),
        };
        if op.block(ir) != Some(start) {
            ir.move_op(op, InsertPoint::Start(start))?;
            forget_location(ir, op);
        } else if op.previous(ir).is_some_and(|previous| !previous.has_trait::<ConstantLike>(ir)) {
            ir.move_op(op, InsertPoint::Start(start))?;
        }
        Ok(None)
    }
}

/// The location of a merged or hoisted constant would mislead a debugger.
fn forget_location(ir: &mut Ir, op: Op) {
    if !op.location(ir).is_unknown() {
        ir.set_location(op, Location::UNKNOWN);
    }
}
