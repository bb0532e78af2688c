//! Taking the ops that compute a map's operands into the map.

use opdef::affine::{AffineExpr, AffineOp};
use opdef::prelude::*;

use super::{Inputs, ValueMap};
use crate::validity::Role;
use crate::{AppliesMap, ApplyOp, DelinearizeIndexOp};

/// How many ops one call takes in, beyond one for each operand. What is left waits for the next call.
const MAX_DEPTH: usize = 64;

impl ValueMap {
    /// The same function, in which the results of `affine.apply` give way to what they are computed from. It is
    /// [canonical](Self::canonical) and simplified.
    ///
    /// An operand stays if a result would become [huge](AffineExpr::is_huge), or could
    /// [overflow](opdef::affine#overflow) where it does not now.
    #[must_use]
    pub fn composed(&self, ir: &Ir) -> Self {
        // Each attempt on a huge result would walk all of it, only to be refused.
        let has_room = !self.map.results().iter().any(|result| result.is_huge());
        let has_sources = has_room && self.operands.iter().any(|&operand| is_composable(ir, operand));
        let absorbed = if has_sources { self.absorb_sources(ir).checked_canonical(ir) } else { None };
        let whole = absorbed.unwrap_or_else(|| self.canonical(ir));
        let bounds = |input| whole.input_bounds(ir, input);
        whole.with_results(whole.map.results().iter().map(|result| result.simplified_within(&bounds)))
    }

    fn absorb_sources(&self, ir: &Ir) -> Self {
        let mut inputs = Inputs::default();
        let mut composition = Composition { results: inputs.adopt(self), inputs };
        let mut next_dim = 0;
        let mut next_symbol = 0;
        let mut budget = self.operands.len() + MAX_DEPTH;
        // Dimensions go first, and the inputs of an absorbed op join the queue.
        while budget > 0 {
            let Inputs { dims, symbols } = &composition.inputs;
            let (input, value, next) = match (dims.get(next_dim), symbols.get(next_symbol)) {
                (Some(&dim), _) => (AffineExpr::dim(next_dim as u32), dim, &mut next_dim),
                (_, Some(&symbol)) => (AffineExpr::symbol(next_symbol as u32), symbol, &mut next_symbol),
                _ => break,
            };
            *next += 1;
            budget -= usize::from(composition.absorb_apply(ir, input, value).is_some());
        }
        let joined = composition.inputs.finish(&composition.results);
        joined.operands.iter().find_map(|&value| joined.undo_delinearization(ir, value)).unwrap_or(joined)
    }

    /// Replaces each sum that puts the results of a delinearization together again with the input of that op.
    /// `last` is its last result.
    fn undo_delinearization(&self, ir: &Ir, last: Value) -> Option<Self> {
        let op = last.defined_by::<DelinearizeIndexOp>(ir).filter(|op| op.multi_index(ir).last() == Some(&last))?;
        let strides = op.sizes(ir).into_iter().rev().scan(Some(1), |stride: &mut Option<i64>, size| {
            let Some(Mixed::Static(size)) = size else { return Some(stride.take()) };
            Some(std::mem::replace(stride, stride.and_then(|stride| stride.checked_mul(size))))
        });
        let mut terms = Vec::new();
        let mut role = Role::Dim;
        for (coordinate, stride) in op.multi_index(ir).iter().rev().zip(strides) {
            let input = self.map.input(self.operands.iter().rposition(|operand| operand == coordinate)?);
            role = if input.as_dim().is_some() { role } else { Role::Symbol };
            terms.push(input * stride?);
        }
        let mut inputs = Inputs::default();
        let results = inputs.adopt(self);
        let whole = inputs.add(op.linear_index(ir), role);
        let shorter = inputs.replace(ir, &results, |sum| shorten(sum, &terms, whole))?;
        (shorter != results && op.dynamic_basis(ir).is_empty()).then(|| inputs.finish(&shorter))
    }
}

fn is_composable(ir: &Ir, value: Value) -> bool {
    value.defining_op(ir).is_some_and(|op| op.is::<ApplyOp>(ir) || op.is::<DelinearizeIndexOp>(ir))
}

struct Composition {
    inputs: Inputs,
    results: Vec<AffineExpr>,
}

impl Composition {
    /// Replaces `input` with the map of the op that defines its `value`.
    fn absorb_apply(&mut self, ir: &Ir, input: AffineExpr, value: Value) -> Option<()> {
        let apply = value.defined_by::<ApplyOp>(ir).filter(|&apply| !uses_later_op(ir, *apply))?;
        let mut inputs = self.inputs.clone();
        let expr = *inputs.adopt(&apply.value_map(ir).canonical(ir)).first()?;
        let results = inputs.replace(ir, &self.results, |part| (part == input).then_some(expr))?;
        // A dimension in place of a symbol could end up as a factor or a divisor.
        let is_fit = |result: &AffineExpr| !result.is_huge() && super::is_well_formed(*result);
        if !results.iter().all(is_fit) {
            return None;
        }
        *self = Self { inputs, results };
        Some(())
    }
}

/// Whether `op` may be part of a cycle, as it can in a graph region.
fn uses_later_op(ir: &Ir, op: Op) -> bool {
    let mut sources = op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir));
    sources.any(|source| source.block(ir) == op.block(ir) && !source.is_before(ir, op))
}

/// `sum` with `whole` in place of `terms`, if it has them all.
fn shorten(sum: AffineExpr, terms: &[AffineExpr], whole: AffineExpr) -> Option<AffineExpr> {
    sum.operands_of(AffineOp::Add)?;
    let mut head = sum;
    let mut others = Vec::new();
    while let Some((rest, last)) = head.operands_of(AffineOp::Add) {
        others.push(last);
        head = rest;
    }
    others.push(head);
    for term in terms {
        others.remove(others.iter().position(|other| other == term)?);
    }
    Some(others.into_iter().rev().fold(whole, |sum, other| sum + other))
}
