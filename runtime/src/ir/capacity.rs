//! Fitting a unit's pools to what they hold. Pools that double as they grow would waste a third of the memory.
//!
//! A unit that is about to be filled borrows spare pools, which have grown to size already. Once it is complete, its
//! contents move to pools of their exact size, and the spare ones are free for the next unit.

use super::unit::Unit;
use super::{Ir, Region, UnitId};

/// Copying a unit of this many ops and regions takes next to no time.
const SMALL: usize = 4096;

/// Where the items of a pool go.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Spare,
    /// An allocation of their own size. `shrink_to_fit` may leave them where they are.
    Exact,
}

/// Moves the items of `pool`. Its old allocation becomes the spare one, if that is an improvement.
pub(super) fn rehouse<T>(pool: &mut Vec<T>, spare: &mut Vec<T>, home: Home) {
    let mut new = match home {
        Home::Spare if spare.capacity() > pool.capacity() => std::mem::take(spare),
        Home::Exact if pool.capacity() > pool.len() => Vec::with_capacity(pool.len()),
        _ => return,
    };
    new.append(pool);
    let old = std::mem::replace(pool, new);
    if (spare.capacity()..=2 * SMALL).contains(&old.capacity()) {
        *spare = old;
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
        // Blocks have arguments too.
        unit.values.reserve(ops + ops / 4);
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

    /// Prepares a unit for being filled, and then [trimmed](Self::trim).
    pub(crate) fn lend_room(&mut self, unit: UnitId) {
        self.rehouse_unit(unit, Home::Spare);
    }

    /// Gives back the spare room of a unit that is complete for now, if the unit is small or has very much of it.
    pub(crate) fn trim(&mut self, id: UnitId) {
        let unit = self.unit(id);
        if unit.ops.len() + unit.regions.len() <= SMALL || unit.ops.capacity() > 4 * unit.ops.len().max(SMALL) {
            self.rehouse_unit(id, Home::Exact);
        }
    }

    fn rehouse_unit(&mut self, id: UnitId, home: Home) {
        let mut spare = self.spare.take().unwrap_or_else(|| Box::new(Unit::new(UnitId::PLACEHOLDERS)));
        let unit = self.unit_mut(id);
        rehouse(&mut unit.ops, &mut spare.ops, home);
        rehouse(&mut unit.extras, &mut spare.extras, home);
        rehouse(&mut unit.values, &mut spare.values, home);
        rehouse(&mut unit.result_lists, &mut spare.result_lists, home);
        rehouse(&mut unit.properties, &mut spare.properties, home);
        rehouse(&mut unit.arguments, &mut spare.arguments, home);
        rehouse(&mut unit.blocks, &mut spare.blocks, home);
        rehouse(&mut unit.regions, &mut spare.regions, home);
        rehouse(&mut unit.region_lists, &mut spare.region_lists, home);
        unit.operands.rehouse(&mut spare.operands, home);
        unit.successors.rehouse(&mut spare.successors, home);
        self.spare = Some(spare);
    }
}
