//! Data that an analysis keeps beside the IR.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::{Handle, UnitId};

/// Gives every handle a value, which is `V::default()` until it is set.
///
/// It is a plain vector for each function that it touches: faster than a hash map where most handles of a
/// function get an entry, and wasteful where few do.
#[derive(Clone, Debug)]
pub struct SideTable<K, V> {
    /// The unit that was written last, kept out of the map because work stays in one unit for long.
    recent: Option<UnitId>,
    recent_values: Vec<V>,
    others: FxHashMap<UnitId, Vec<V>>,
    unset: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for SideTable<K, V> {
    fn default() -> Self {
        let others = FxHashMap::default();
        Self { recent: None, recent_values: Vec::new(), others, unset: V::default(), key: PhantomData }
    }
}

impl<K, V> SideTable<K, V> {
    #[cold]
    fn switch_to(&mut self, unit: UnitId) {
        let values = std::mem::replace(&mut self.recent_values, self.others.remove(&unit).unwrap_or_default());
        if let Some(previous) = self.recent.replace(unit) {
            self.others.insert(previous, values);
        }
    }
}

impl<K, V: Default> SideTable<K, V> {
    #[cold]
    fn grow_to(&mut self, slot: usize) {
        /// Growing to this size in steps would cost more than the room.
        const FIRST_BYTES: usize = 512;
        let len = (slot + 1).max(FIRST_BYTES / size_of::<V>().max(1));
        // The vector doubles its room, but only a part of that is touched.
        self.recent_values.resize_with(len + len / 4, V::default);
    }
}

impl<K: Handle, V> std::ops::Index<K> for SideTable<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        let (unit, slot) = key.parts();
        let values = if self.recent == Some(unit) { Some(&self.recent_values) } else { self.others.get(&unit) };
        values.and_then(|values| values.get(slot as usize)).unwrap_or(&self.unset)
    }
}

impl<K: Handle, V: Default> std::ops::IndexMut<K> for SideTable<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let (unit, slot) = key.parts();
        if self.recent != Some(unit) {
            self.switch_to(unit);
        }
        if self.recent_values.len() <= slot as usize {
            self.grow_to(slot as usize);
        }
        &mut self.recent_values[slot as usize]
    }
}
