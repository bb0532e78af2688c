//! Keeps memory at an invariant address in a register for the length of a loop.
//!
//! Such a place, a cell, is loaded before the loop and stored after it. That is right if no other access touches the
//! cell, unless both only read, and the guard tests this on the actual addresses.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{Block, Function, InstBuilder};

use super::counted::{Evolution, SimpleLoop};
use super::fast_loop::{Copies, FastLoop};
use super::graph::{Access, Values, block_arguments};
use crate::emit::plain_access;

/// The most pairs of accesses that the guard compares.
const MAX_CHECKS: usize = 12;

/// Gives the header of the new loop, which is simple too.
pub(super) fn hoist_memory(func: &mut Function, original: &SimpleLoop) -> Option<Block> {
    let places = places(original);
    let is_cell = |place: &Access| original.evolution(place.address) == Evolution::Invariant;
    let cells: Vec<Access> = places.iter().copied().filter(is_cell).collect();
    let mut checks = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let others = places.iter().filter(|place| !is_cell(place)).chain(&cells[index + 1..]);
        checks
            .extend(others.filter(|other| cell.stored.is_some() || other.stored.is_some()).map(|&other| (cell, other)));
    }
    let is_unknown = |(_, other): &(Access, Access)| original.evolution(other.address) == Evolution::Other;
    if cells.is_empty() || checks.len() > MAX_CHECKS || checks.iter().any(is_unknown) {
        return None;
    }

    let mut fast = FastLoop::new(func, original, 1);
    for (cell, other) in checks {
        fast.require_apart(cell, other);
    }
    let first = fast.initial[original.counter.index];
    let addresses: Values = cells.iter().map(|&cell| fast.address_at(cell, first)).collect();
    let mut arguments = fast.initial.clone();
    let mut contents = Values::new();
    for (cell, &address) in cells.iter().zip(&addresses) {
        contents.push(fast.cursor.ins().load(cell.ty, plain_access(), address, 0));
    }
    let written: Vec<usize> = (0..cells.len()).filter(|&index| cells[index].stored.is_some()).collect();
    arguments.extend(written.iter().map(|&index| contents[index]));

    let (header, parameters) = fast.enter(&arguments);
    let (state, carried) = parameters.split_at(original.parameters.len());
    let (body, _) = fast.block(&[]);
    let (after, _) = fast.block(&[]);
    let has_more = fast.cursor.ins().icmp(original.counter.less, state[original.counter.index], fast.bound);
    fast.cursor.ins().brif(has_more, body, &[], after, &[]);

    fast.cursor.goto_bottom(body);
    let mut copies: Copies = original.parameters.iter().copied().zip(state.iter().copied()).collect();
    for (&index, &value) in written.iter().zip(carried) {
        contents[index] = value;
    }
    for &access in &original.accesses {
        match (cells.iter().position(|&cell| is_same_place(cell, access)), access.stored) {
            (None, _) => fast.copy(&mut copies, access.inst),
            (Some(index), Some(stored)) => contents[index] = fast.value(&mut copies, stored),
            (Some(index), None) => _ = copies.insert(fast.cursor.func.dfg.first_result(access.inst), contents[index]),
        }
    }
    let mut next = fast.next(&mut copies);
    next.extend(written.iter().map(|&index| contents[index]));
    fast.cursor.ins().jump(header, &block_arguments(&next));

    fast.cursor.goto_bottom(after);
    for (&index, &value) in written.iter().zip(carried) {
        fast.cursor.ins().store(plain_access(), value, addresses[index], 0);
    }
    fast.finish(state);
    Some(header)
}

/// One access for each address and type: a store, if there is one.
pub(super) fn places(simple: &SimpleLoop) -> Vec<Access> {
    let mut places: Vec<Access> = Vec::new();
    for &access in &simple.accesses {
        match places.iter_mut().find(|place| is_same_place(**place, access)) {
            Some(place) => place.stored = place.stored.or(access.stored),
            None => places.push(access),
        }
    }
    places
}

fn is_same_place(first: Access, second: Access) -> bool {
    (first.address, first.offset, first.ty) == (second.address, second.offset, second.ty)
}
