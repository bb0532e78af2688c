//! Finding the poison that a value may be computed from.

use std::collections::HashSet;

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef_ub::{CreatesPoison, is_poison};

use crate::elements::format;
use crate::{FPToSIOp, FPToUIOp, FastMath, Overflow, ShLIOp, ShRSIOp, ShRUIOp};

/// How many operands a search follows before it assumes the worst.
const SEARCH_LIMIT: usize = 256;

/// Whether an op of this function that can create poison has a part in computing `values`.
///
/// To branch on poison is undefined, so an op that branches on such a value is not speculatable. What comes from
/// outside the function, as an argument, from a call or through memory, is taken not to be poison.
pub fn may_derive_from_poison(ir: &Ir, values: &[Value]) -> bool {
    let mut pending = values.to_vec();
    let mut seen = HashSet::new();
    let mut budget = SEARCH_LIMIT;
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        if value.defining_op(ir).is_some_and(|op| may_create_poison(ir, op)) {
            return true;
        }
        for &operand in suppliers(ir, value).iter().flat_map(|op| op.operands(ir)) {
            let Some(rest) = budget.checked_sub(1) else { return true };
            budget = rest;
            pending.push(operand);
        }
    }
    false
}

/// The ops from whose operands `value` may be computed.
fn suppliers(ir: &Ir, value: Value) -> Vec<Op> {
    let with_terminators = |op: Op| {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        blocks.filter_map(|block| block.last_op(ir)).chain([op]).collect()
    };
    // A loop that runs has branched on its bounds.
    let counts = |op: Op| op.cast::<dyn LoopLike>(ir).is_some_and(|it| it.induction_variables(ir).contains(&value));
    match value.definition(ir) {
        Definition::Result(op, _) => with_terminators(op),
        Definition::Argument(block, _) if !block.is_entry(ir) => {
            block.uses(ir).take(SEARCH_LIMIT + 1).map(|usage| usage.op).collect()
        }
        Definition::Argument(block, _) => match block.parent(ir) {
            Some(op) if !op.is::<dyn Callable>(ir) && !counts(op) => with_terminators(op),
            _ => Vec::new(),
        },
        Definition::Outside => Vec::new(),
    }
}

/// Whether the op can give poison although no operand is.
fn may_create_poison(ir: &Ir, op: Op) -> bool {
    let is_shift = op.is::<ShLIOp>(ir) || op.is::<ShRSIOp>(ir) || op.is::<ShRUIOp>(ir);
    let shifts_too_far = |amount: Value| {
        amount.constant_int(ir).is_none_or(|bits| bits.to_u64().is_none_or(|amount| amount >= bits.width().into()))
    };
    op.is::<FPToSIOp>(ir)
        || op.is::<FPToUIOp>(ir)
        || may_leave_its_format(ir, op)
        || op.cast::<dyn CreatesPoison>(ir).is_some_and(|op| op.may_create_poison(ir))
        || op.attr(ir, "isExact").is_some()
        || is_shift && shifts_too_far(op.operands(ir)[1])
        || op.properties(ir).iter().flatten().any(|&property| is_poison(property) || is_promise(property))
}

/// Whether the op computes a float in a format that lacks a NaN or a zero, and so has no value for some results.
fn may_leave_its_format(ir: &Ir, op: Op) -> bool {
    let format = op.results(ir).first().and_then(|&result| format(ir, result));
    format.is_some_and(|format| !format.has_nan() || !format.has_zero()) && op.has_trait::<Elementwise>(ir)
}

/// Whether `property` holds a flag that makes a result poison when it turns out false.
fn is_promise(property: Attribute) -> bool {
    let excludes_values = |flags: Flags<FastMath>| flags.contains(FastMath::Nnan) || flags.contains(FastMath::Ninf);
    Overflow::read(property).is_some_and(|flags| !flags.is_empty())
        || FastMath::read(property).is_some_and(excludes_values)
}
