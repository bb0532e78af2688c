//! Scalar replacement of aggregates.
//!
//! Each round splits every slot that it can by one level. The parts are tried in the next round, along with the slots
//! that stayed whole, as a copy between two slots looks different once one of them is split.

use std::collections::BTreeMap;

use opdef::pass::Statistic;
use opdef::prelude::*;
use rustc_hash::FxHashSet;

use crate::scope::for_each_scope;
use crate::{DestructurableAccess, DestructurableSlot, Slot};

/// Splits each slot that holds an aggregate into one slot for each part that is used, for `mem2reg` to promote.
#[derive(Debug, Pass)]
#[pass(name = "sroa")]
pub struct Sroa {
    /// Slots split.
    split: Statistic,
}

type Allocation = Dyn<dyn DestructurableSlot>;

/// A user of a slot, with the parts that it needs.
type User = (Dyn<dyn DestructurableAccess>, Vec<u64>);

impl Run for Sroa {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        for_each_scope::<dyn DestructurableSlot>(ir, root, &|ir, _, allocations| self.split_all(ir, allocations))
    }
}

impl Sroa {
    fn split_all(&self, ir: &mut Ir, mut allocations: Vec<Allocation>) -> Result<()> {
        loop {
            let mut next = Vec::new();
            let mut count = 0;
            for allocation in allocations {
                let Some(slot) = allocation.destructurable_slot(ir) else { continue };
                let Some(users) = users(ir, slot) else {
                    next.push(allocation);
                    continue;
                };
                let parts = split(ir, allocation, slot, &users)?;
                next.extend(parts.values().filter_map(|part| part.defined_by::<dyn DestructurableSlot>(ir)));
                count += 1;
            }
            if count == 0 {
                return Ok(());
            }
            self.split.add(count);
            allocations = next;
        }
    }
}

/// The users of `slot`, if each can do with parts of it.
fn users(ir: &Ir, slot: Slot) -> Option<Vec<User>> {
    let mut seen = FxHashSet::default();
    let mut users = Vec::new();
    for op in slot.pointer.users(ir) {
        // An op that uses the pointer twice may store it in the slot itself.
        if !seen.insert(op) {
            return None;
        }
        let user = op.cast::<dyn DestructurableAccess>(ir)?;
        users.push((user, user.parts(ir, slot)?));
    }
    Some(users)
}

/// Replaces `slot` with its parts, and returns their pointers.
fn split(ir: &mut Ir, allocation: Allocation, slot: Slot, users: &[User]) -> Result<BTreeMap<u64, Value>> {
    let mut needed: Vec<u64> = users.iter().flat_map(|(_, parts)| parts).copied().collect();
    needed.sort_unstable();
    needed.dedup();
    let mut builder = Builder::before(ir, allocation);
    let allocate = |part| (part, allocation.allocate_part(&mut builder, slot, part));
    let pointers: BTreeMap<u64, Value> = needed.into_iter().map(allocate).collect();
    for (user, parts) in users {
        let own: Vec<Value> = parts.iter().map(|part| pointers[part]).collect();
        user.split(&mut Builder::before(ir, *user), slot, &own);
        ir.erase_op(*user)?;
    }
    ir.erase_op(allocation)?;
    Ok(pointers)
}
