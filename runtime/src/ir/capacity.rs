//! Fitting a unit's pools to what they hold. Pools that double as they grow would waste a third of the memory.

use super::{Ir, Region, UnitId};

/// Copying a unit of this many ops and regions takes next to no time.
const SMALL: usize = 4096;

/// Moves the items to an allocation of their own size. `shrink_to_fit` may leave them where they are.
pub(super) fn fit<T>(pool: &mut Vec<T>) {
    if pool.len() < pool.capacity() {
        let mut exact = Vec::with_capacity(pool.len());
        exact.append(pool);
        *pool = exact;
    }
}

impl Ir {
    /// Makes room beside `target` for about `ops` more ops at once, as growing in steps leaves old buffers behind.
    pub(crate) fn reserve_ops(&mut self, target: Region, ops: usize) {
        self.reserve_in(target.unit, ops);
    }

    /// Room that is never written to costs no memory.
    pub(crate) fn reserve_in(&mut self, unit: UnitId, ops: usize) {
        let unit = self.unit_mut(unit);
        unit.ops.reserve(ops);
        unit.values.reserve(ops);
        unit.value_handles.reserve(ops);
        unit.properties.reserve(ops);
        unit.operands.reserve(2 * ops, ops);
    }

    /// How many ops were ever made in the isolated op that `region` belongs to.
    pub(crate) fn ops_made_beside(&self, region: Region) -> usize {
        self.ops_made_in(region.unit)
    }

    #[inline]
    pub(crate) fn ops_made_in(&self, unit: UnitId) -> usize {
        self.unit(unit).ops.len()
    }

    /// Gives back the spare room of a unit that is complete for now, if the unit is small or has very much of it.
    pub(crate) fn trim(&mut self, unit: UnitId) {
        let unit = self.unit_mut(unit);
        if unit.ops.len() + unit.regions.len() > SMALL && unit.ops.capacity() <= 4 * unit.ops.len().max(SMALL) {
            return;
        }
        fit(&mut unit.ops);
        fit(&mut unit.values);
        fit(&mut unit.value_handles);
        fit(&mut unit.properties);
        fit(&mut unit.control);
        fit(&mut unit.arguments);
        fit(&mut unit.blocks);
        unit.operands.fit();
    }
}
