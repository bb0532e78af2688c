//! Loops and conditions.

use std::collections::HashMap;

use opdef::prelude::*;

use crate::value_map::Extremum;
use crate::{ApplyOp, ForOp, IfOp, ParallelOp, ValueMap, yielded};

impl Fold for ForOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if let Some(results) = known_results(ir, self) {
            return Some(Folded::each(results));
        }
        let [lower, upper] = self.bound_maps(ir);
        let new_lower = simplest_bound(ir, &lower, Extremum::Max, true);
        let new_upper = simplest_bound(ir, &upper, Extremum::Min, false);
        (new_lower.map != lower.map || new_upper.map != upper.map).then(|| {
            Folded::in_place(move |ir| {
                self.set_lower_map(ir, new_lower.map);
                self.set_lower_operands(ir, new_lower.operands);
                self.set_upper_map(ir, new_upper.map);
                self.set_upper_operands(ir, new_upper.operands);
            })
        })
    }
}

/// Like MLIR, this keeps the old operands where the map stays the same.
fn simplest_bound(ir: &Ir, bound: &ValueMap, extremum: Extremum, composes_first: bool) -> ValueMap {
    let values: Option<Vec<_>> = bound.map.results().iter().map(|&result| bound.evaluate(ir, result)).collect();
    if let Some(value) = values.and_then(|values| extremum.of(values)) {
        return ValueMap::constant(value);
    }
    let composed = |bound: &ValueMap| bound.composed(ir).canonical(ir);
    let new = match composes_first {
        true => composed(bound).without_losers(ir, extremum),
        false => composed(&bound.without_losers(ir, extremum)),
    };
    let new = new.with_results(new.map.results().chunk_by(PartialEq::eq).map(|repeats| repeats[0]));
    if new.map == bound.map { bound.clone() } else { new }
}

/// The results of a loop that never runs, or whose body only yields.
fn known_results(ir: &Ir, op: ForOp) -> Option<Vec<Value>> {
    let inits = Some(op.inits(ir)).filter(|inits| !inits.is_empty())?;
    let trips = op.trip_count(ir);
    if trips == Some(0) {
        return Some(inits.to_vec());
    }
    let body = Some(op.region(ir)).filter(|body| body.ops(ir).nth(1).is_none())?;
    let starts: HashMap<&Value, &Value> = op.carried_values(ir).iter().zip(inits).collect();
    let result = |(value, carried): (&Value, &Value)| match starts.get(value) {
        Some(&&start) => (value == carried || trips == Some(1)).then_some(start),
        None => (trips.is_some() && !body.defines(ir, *value)).then_some(*value),
    };
    yielded(ir, body).iter().zip(op.carried_values(ir)).map(result).collect()
}

impl Fold for ParallelOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let old = self.bound_maps(ir);
        let [lower, upper] = Some(old.each_ref().map(|bounds| bounds.composed(ir))).filter(|new| *new != old)?;
        Some(Folded::in_place(move |ir| {
            self.set_lower_map(ir, lower.map);
            self.set_upper_map(ir, upper.map);
            self.set_inputs(ir, [lower.operands, upper.operands].concat());
        }))
    }
}

impl Fold for IfOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let set = self.condition(ir);
        let old = ValueMap::of(set.to_map(), self.inputs(ir));
        let takes_apply = old.operands.iter().any(|input| input.defined_by::<ApplyOp>(ir).is_some());
        let new = if takes_apply { old.composed(ir).canonical(ir) } else { old.canonical(ir) };
        (new != old).then(|| {
            Folded::in_place(move |ir| {
                self.set_condition(ir, set.with_map(new.map));
                self.set_inputs(ir, new.operands);
            })
        })
    }
}

impl Canonicalize for IfOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(erase_empty_else).add(take_known_branch);
    }
}

fn erase_empty_else(op: IfOp, rw: &mut Rewriter) -> Option<()> {
    let block =
        op.else_region(rw).entry(rw).filter(|block| block.ops(rw).nth(1).is_none() && op.results(rw).is_empty())?;
    rw.erase_block(block)
}

/// The sets `0 == 0` and `1 == 0` hold everything and nothing.
fn take_known_branch(op: IfOp, rw: &mut Rewriter) -> Option<()> {
    let taken = match op.condition(rw).constraints() {
        [only] if only.is_equality && only.expr.as_constant() == Some(0) => op.then_region(rw),
        [only] if only.is_equality && only.expr.as_constant() == Some(1) => op.else_region(rw),
        _ => return None,
    };
    match taken.entry(rw) {
        Some(block) => rw.replace_with_block(op, block, &[]),
        None => rw.erase(op),
    }
}
