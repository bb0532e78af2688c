//! Making handles follow the ops and values that a transform replaces.

use opdef::ir::Change;
use opdef::prelude::*;
use rustc_hash::FxHashMap;

use crate::attr_names::SILENCE_TRACKING;
use crate::{Entity, Failure, NeedsReplacements, Outcome, State};

impl State {
    /// Takes note of the `changes` of `transform`, and adds to its `outcome` the ops that handles have lost.
    pub(super) fn track(&mut self, ir: &Ir, transform: Op, changes: &[Change], outcome: Outcome) -> Outcome {
        let replaced = || {
            changes.iter().filter_map(|it| if let Change::OpReplaced(op, new) = it { Some((*op, new)) } else { None })
        };
        let is_strict = transform.has_trait::<NeedsReplacements>(ir) && transform.attr(ir, SILENCE_TRACKING).is_none();
        let mut needed =
            if is_strict && replaced().next().is_some() { self.needed_ops(ir) } else { FxHashMap::default() };

        let mut losses = Vec::new();
        for (old, values) in replaced() {
            for (&result, &value) in old.results(ir).iter().zip(values) {
                self.replace(result.into(), value.into());
            }
            match (replacement(ir, old, values), needed.remove(&old)) {
                (Ok(new), handle) => {
                    self.replace(old.into(), new.into());
                    needed.extend(handle.map(|handle| (new, handle)));
                }
                (Err(reasons), Some(handle)) => losses.push(loss(ir, losses.len(), old, values, handle, reasons)),
                (Err(_), None) => {}
            }
        }
        match (outcome, losses.into_iter().reduce(Diagnostic::followed_by)) {
            (outcome, None) => outcome,
            (Ok(()), Some(losses)) => Err(Failure::Silenceable(losses)),
            (Err(failure), Some(losses)) => {
                Err(failure
                    .note(Location::UNKNOWN, format_args!("tracking listener also failed: {}", losses.message())))
            }
        }
    }

    fn replace(&mut self, old: Entity, new: Entity) {
        if self.successor(new) != old {
            self.replacements.insert(old, new);
        }
    }

    /// The ops that a later transform may ask for, each with a handle to it.
    fn needed_ops(&self, ir: &Ir) -> FxHashMap<Op, Value> {
        let mut needed = FxHashMap::default();
        let mut end = self.bindings.len();
        for frame in self.frames.iter().rev() {
            let is_later = |user: Op| match (frame.current, frame.block.ancestor_of(ir, user)) {
                (Some(current), Some(ancestor)) => user != current && !ancestor.is_before(ir, current),
                _ => true,
            };
            for binding in self.bindings[frame.first_binding..end].iter().rev() {
                if binding.invalidation.is_none() && binding.handle.users(ir).any(is_later) {
                    let ops = binding.entities.iter().filter_map(|&entity| self.successor(entity).op());
                    needed.extend(ops.map(|op| (op, binding.handle)));
                }
            }
            end = frame.first_binding;
        }
        needed
    }
}

/// The op that defines `values`, behind any casts, if it is a constant or of the kind of `old`. Or else why not.
fn replacement<'a>(ir: &'a Ir, old: Op, mut values: &'a [Value]) -> Result<Op, Vec<&'static str>> {
    let mut reasons = Vec::new();
    let mut casts = Vec::new();
    loop {
        let first = values.first().and_then(|value| value.defining_op(ir));
        let Some(new) = first.filter(|&new| values.iter().all(|value| value.defining_op(ir) == Some(new))) else {
            reasons.push("replacement values belong to different ops");
            return Err(reasons);
        };
        if new.is::<dyn CastLike>(ir) && !casts.contains(&new) {
            reasons.push("using output of 'CastOpInterface' op");
            casts.push(new);
            values = new.operands(ir);
        } else if new.name(ir) == old.name(ir) || new.has_trait::<ConstantLike>(ir) {
            return Ok(new);
        } else {
            reasons.push("ran out of suitable replacement values");
            return Err(reasons);
        }
    }
}

fn loss(ir: &Ir, number: usize, old: Op, values: &[Value], handle: Value, reasons: Vec<&str>) -> Diagnostic {
    let message = "tracking listener failed to find replacement op during application of this transform op";
    let error = Diagnostic::error(Location::UNKNOWN, message);
    let error = (reasons.into_iter().fold(error, |error, reason| error.note(Location::UNKNOWN, reason)))
        .note(handle.location(ir), "replacement is required because this handle must be updated")
        .note(old.location(ir), format_args!("[{number}] replaced op"));
    values.iter().enumerate().fold(error, |error, (index, value)| {
        error.note(value.location(ir), format_args!("[{number}] replacement value {index}"))
    })
}
