//! Changing the IR as a renaming says.

use opdef::definition::{Arity, Kind};
use opdef::prelude::*;
use rustc_hash::FxHashMap;

use super::candidates::Candidate;
use super::rename::{Definition, Merge, Renaming, Sender, Step};
use crate::{Access, PromotableAccess, PromotableSlot};

pub(super) fn rewrite(ir: &mut Ir, slots: &[Candidate], renaming: &Renaming) -> Result<()> {
    // Arguments, results and operands are all appended in the order of the slots.
    let mut merges: Vec<(usize, &Merge)> =
        renaming.merges.iter().enumerate().filter(|(_, merge)| merge.is_live).collect();
    merges.sort_by_key(|(_, merge)| merge.slot);

    let mut values = Values::default();
    for (candidate, &is_needed) in slots.iter().zip(&renaming.needs_initial) {
        values.initial.push(if is_needed { Some(initial_value(ir, candidate)?) } else { None });
    }
    values.add_arguments(ir, slots, &merges);
    let rebuilt = values.add_results(ir, slots, &merges)?;
    for step in &renaming.steps {
        let held = step.reads.map(|definition| values.get(step.slot, definition));
        values.written.push(promote(ir, &slots[step.slot], step, held)?);
    }
    values.pass(ir, &merges, &rebuilt)?;

    for candidate in slots {
        let ops: Vec<Op> = candidate.users().chain([*candidate.allocation]).collect();
        ir.erase_ops(&ops)?;
    }
    for initial in values.initial.into_iter().flatten() {
        if let Some(op) = initial.defining_op(ir).filter(|op| !op.is_erased(ir) && op.is_trivially_dead(ir)) {
            ir.erase_op(op)?;
        }
    }
    Ok(())
}

fn initial_value(ir: &mut Ir, &Candidate { allocation, slot, .. }: &Candidate) -> Result<Value> {
    let start = allocation.block(ir).map_or(InsertPoint::before(allocation), InsertPoint::Start);
    let location = allocation.location(ir);
    let value = allocation.initial_value(&mut Builder::new(ir, start, location), slot);
    if value.ty(ir) != slot.ty {
        return Err(allocation.error(ir, format_args!("must give its slot an initial value of type '{}'", slot.ty)));
    }
    Ok(value)
}

/// Does the work of one access without its slot, and returns what it writes.
fn promote(ir: &mut Ir, candidate: &Candidate, step: &Step, held: Option<Value>) -> Result<Option<Value>> {
    let Step { user, writes, .. } = *step;
    let slot = candidate.slot;
    // An operand may have been replaced since the op was first asked.
    let written = match (user.access(ir, slot), held) {
        (Some(Access::Load(result)), Some(held)) => {
            ir.replace_all_uses(result, held);
            None
        }
        (Some(Access::Store(value)), _) => Some(value),
        _ => user.promote(&mut Builder::before(ir, user), slot, held),
    };
    if !writes {
        return Ok(None);
    }
    if written.is_none_or(|value| value.ty(ir) != slot.ty) {
        return Err(user.error(ir, format_args!("writes a slot, so `promote` must return a '{}'", slot.ty)));
    }
    for observer in &candidate.observers {
        let location = observer.location(ir);
        observer.promote(&mut Builder::new(ir, InsertPoint::after(user), location), slot, written);
    }
    Ok(written)
}

/// The value of each definition.
#[derive(Default)]
struct Values {
    /// By slot.
    initial: Vec<Option<Value>>,
    /// By step.
    written: Vec<Option<Value>>,
    merged: FxHashMap<(usize, Option<Block>), Value>,
}

/// Lists by op, in the order in which the ops first came up, since the order of a hash map may differ between runs.
struct Lists<T> {
    lists: Vec<(Op, Vec<T>)>,
    positions: FxHashMap<Op, usize>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { lists: Vec::new(), positions: FxHashMap::default() }
    }

    fn push(&mut self, op: Op, item: T) {
        let position = *self.positions.entry(op).or_insert(self.lists.len());
        if position == self.lists.len() {
            self.lists.push((op, Vec::new()));
        }
        self.lists[position].1.push(item);
    }
}

impl Values {
    fn get(&self, slot: usize, definition: Definition) -> Value {
        let value = match definition {
            Definition::Initial => self.initial[slot],
            Definition::Written(step) => self.written[step],
            Definition::Merged(merge, receiver) => self.merged.get(&(merge, receiver)).copied(),
        };
        value.expect("each definition that is needed gets a value before its first use")
    }

    fn add_arguments(&mut self, ir: &mut Ir, slots: &[Candidate], merges: &[(usize, &Merge)]) {
        for &(index, merge) in merges {
            let slot = slots[merge.slot].slot;
            for &block in &merge.blocks {
                self.merged.insert((index, Some(block)), ir.add_argument(block, slot.ty, slot.pointer.location(ir)));
            }
        }
    }

    /// Replaces each holder with an op that has more results, and returns the new op for each.
    fn add_results(
        &mut self,
        ir: &mut Ir,
        slots: &[Candidate],
        merges: &[(usize, &Merge)],
    ) -> Result<FxHashMap<Op, Op>> {
        let mut added = Lists::new();
        for &(index, merge) in merges {
            if let Some(holder) = merge.holder {
                added.push(holder, (index, slots[merge.slot].slot.ty));
            }
        }
        let mut rebuilt = FxHashMap::default();
        for (holder, added) in added.lists {
            let types: Vec<Type> = holder.result_types(ir).chain(added.iter().map(|&(_, ty)| ty)).collect();
            let new = ir.rebuild_op(holder, &types)?;
            let results = new.results(ir).to_vec();
            let (old, extra) = results.split_at(types.len() - added.len());
            ir.replace_op(holder, old)?;
            self.merged.extend(added.iter().zip(extra).map(|(&(index, _), &result)| ((index, None), result)));
            rebuilt.insert(holder, new);
        }
        Ok(rebuilt)
    }

    /// Adds the operands that go to the merges.
    fn pass(&self, ir: &mut Ir, merges: &[(usize, &Merge)], rebuilt: &FxHashMap<Op, Op>) -> Result<()> {
        let mut branches = Lists::new();
        let mut others = Lists::new();
        for (_, merge) in merges {
            for &(sender, definition) in &merge.incoming {
                let value = self.get(merge.slot, definition);
                match sender {
                    Sender::Branch(branch, successor) => branches.push(branch, (successor, value)),
                    Sender::Terminator(terminator) => others.push(terminator, value),
                    Sender::Holder => merge.holder.into_iter().for_each(|holder| others.push(rebuilt[&holder], value)),
                }
            }
        }
        for (branch, added) in branches.lists {
            forward_more(ir, branch, &added);
        }
        for (op, added) in others.lists {
            for sender in senders(ir, op) {
                append_operands(ir, sender, &added)?;
            }
        }
        Ok(())
    }
}

fn forward_more(ir: &mut Ir, op: Op, added: &[(usize, Value)]) {
    let Some(branch) = op.cast::<dyn Branch>(ir) else { return };
    let mut lists = Vec::new();
    branch.for_each_forwarded(ir, &mut |range| lists.push(op.operands(ir)[range].to_vec()));
    lists.resize(op.successors(ir).len(), Vec::new());
    for &(successor, value) in added {
        lists[successor].push(value);
    }
    branch.set_forwarded(ir, &lists);
}

/// The ops that pass a value on behalf of `op`: a new terminator in each empty region, or else `op` itself.
fn senders(ir: &mut Ir, op: Op) -> Vec<Op> {
    let empty: Vec<Region> = op.regions(ir).iter().copied().filter(|region| region.is_empty(ir)).collect();
    if empty.is_empty() {
        return vec![op];
    }
    let fill = |region: Region| {
        ensure_terminator(ir, op.name(ir), region, op.location(ir));
        region.entry(ir)?.last_op(ir)
    };
    empty.into_iter().filter_map(fill).collect()
}

fn append_operands(ir: &mut Ir, op: Op, added: &[Value]) -> Result<()> {
    let fields = op.name(ir).fields();
    let Some(field) = fields.iter().rposition(|field| field.kind == Kind::Operand && field.arity == Arity::Variadic)
    else {
        return Err(op.error(ir, "needs a variadic operand field, to pass values for an op that is resizable"));
    };
    let values = [op.field_values(ir, field), added].concat();
    ir.set_field_operands(op, field, &values);
    Ok(())
}
