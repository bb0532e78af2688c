//! The order of the uses of a value, where it is not from the last in the file to the first.

use std::cmp::Reverse;

use opdef::ir::SideTable;
use opdef::{Ir, Op, Value};

use super::buffer::Buffer;

/// The position of each op in the file, counted from one.
pub(super) struct Positions(SideTable<Op, usize>);

/// For some results or arguments, the index of the value and the place of each of its uses.
pub(super) struct UseOrders(Vec<(usize, Vec<usize>)>);

impl Positions {
    pub(super) fn new(ir: &Ir, top: Op) -> Self {
        let mut positions = SideTable::default();
        for (op, position) in top.walk(ir).zip(1..) {
            positions[op] = position;
        }
        Self(positions)
    }

    /// The orders of those of `values` whose uses are not in the default order.
    pub(super) fn orders(&self, ir: &Ir, values: &[Value]) -> UseOrders {
        UseOrders(
            values.iter().enumerate().filter_map(|(index, &value)| Some((index, self.places(ir, value)?))).collect(),
        )
    }

    fn places(&self, ir: &Ir, value: Value) -> Option<Vec<usize>> {
        // An op that is not in the file has no position.
        let keys = value.uses(ir).map(|usage| (self.0[usage.op], usage.index)).filter(|&(op, _)| op != 0).map(Reverse);
        if keys.clone().is_sorted() {
            return None;
        }
        let mut uses: Vec<_> = keys.zip(0..).collect();
        uses.sort_unstable();
        Some(uses.into_iter().map(|(_, place)| place).collect())
    }
}

impl UseOrders {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The format has a shorter form that lists only the uses which move, but MLIR 22 reads that as its inverse.
    pub(super) fn write(&self, value_count: usize, out: &mut Buffer) {
        let is_choice = value_count > 1;
        if is_choice && !self.is_empty() {
            out.size(self.0.len());
        }
        for (index, places) in &self.0 {
            if is_choice {
                out.size(*index);
            }
            out.flagged(places.len(), false);
            for &place in places {
                out.size(place);
            }
        }
    }
}
