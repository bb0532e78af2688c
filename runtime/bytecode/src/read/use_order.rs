//! The order of the uses of a value.
//!
//! By default a value lists its uses from the last in the file to the first, which is also how they come to be linked
//! while it is read. For any other order, the file has the place that each use in that list moves to.

use std::ops::Range;

use opdef::ir::Use;
use opdef::{Ir, Result, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::cursor::Cursor;

/// An order that waits until all uses of its value have been read.
pub(super) struct UseOrder<'a> {
    /// The position of the value among those of the open regions.
    pub(super) value: usize,
    /// Whether the numbers are pairs of a new place and an old one. Otherwise there is a new place for every use.
    is_pairs: bool,
    numbers: Cursor<'a>,
}

/// Reads the orders that some of the results or arguments at `values` have, and adds them to `orders`.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>, values: Range<usize>, orders: &mut Vec<UseOrder<'a>>) -> Result<()> {
    let is_choice = values.len() > 1;
    let mut seen = FxHashSet::default();
    for _ in 0..if is_choice { cursor.count()? } else { 1 } {
        let index = if is_choice { cursor.unsigned()? } else { 0 };
        if index >= values.len() as u64 || is_choice && !seen.insert(index) {
            return Err(cursor.damaged("an order of uses is for no value, or for one that has another"));
        }
        let (count, is_pairs) = cursor.flagged()?;
        let start = cursor.position();
        for _ in 0..count {
            cursor.unsigned()?;
        }
        let numbers = cursor.between(start, cursor.position());
        orders.push(UseOrder { value: values.start + index as usize, is_pairs, numbers });
    }
    Ok(())
}

impl UseOrder<'_> {
    pub(super) fn apply(self, ir: &mut Ir, value: Value) -> Result<()> {
        let uses: SmallVec<[Use; 16]> = value.uses(ir).collect();
        let mismatch = || self.numbers.damaged("the order of the uses of a value does not suit them");
        let places = self.places(uses.len()).ok_or_else(mismatch)?;
        let mut ordered: SmallVec<[Option<Use>; 16]> = SmallVec::from_elem(None, uses.len());
        for (&usage, &place) in uses.iter().zip(&places) {
            match ordered.get_mut(place) {
                Some(slot @ None) => *slot = Some(usage),
                _ => return Err(mismatch()),
            }
        }
        link_in_order(ir, value, ordered.into_iter().flatten());
        Ok(())
    }

    /// The new place of each of `count` uses.
    fn places(&self, count: usize) -> Option<SmallVec<[usize; 16]>> {
        let mut numbers = self.numbers;
        let mut places: SmallVec<[usize; 16]> = if self.is_pairs { (0..count).collect() } else { SmallVec::new() };
        while !numbers.is_empty() {
            let place = usize::try_from(numbers.unsigned().ok()?).ok()?;
            if self.is_pairs {
                *places.get_mut(usize::try_from(numbers.unsigned().ok()?).ok()?)? = place;
            } else {
                places.push(place);
            }
        }
        if places.len() == count { Some(places) } else { None }
    }
}

/// Makes `uses` the first uses of `value`, in that order. The use that is set last is listed first.
pub(super) fn link_in_order(ir: &mut Ir, value: Value, uses: impl DoubleEndedIterator<Item = Use>) {
    for Use { op, index } in uses.rev() {
        ir.set_operand(op, index, value);
    }
}
