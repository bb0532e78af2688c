//! Finding and describing the first use that breaks isolation or dominance.

use super::scope::starts_scope;
use crate::analysis::Dominance;
use crate::ir::Definition;
use crate::{Diagnostic, Ir, Op, Result, Value};

pub(super) fn verify_isolation(ir: &Ir, isolated: Op) -> Result<()> {
    for &outermost in isolated.regions(ir) {
        let mut worklist = vec![outermost];
        while let Some(region) = worklist.pop() {
            for op in region.ops(ir) {
                if !op.operands(ir).iter().all(|&operand| outermost.defines(ir, operand)) {
                    let error = op.error(ir, "using value defined outside the region");
                    return Err(error.note(isolated.location(ir), "required by region isolation constraints"));
                }
                if !starts_scope(ir, op) {
                    worklist.extend(op.regions(ir));
                }
            }
        }
    }
    Ok(())
}

pub(super) fn verify_dominance(ir: &Ir, root: Op, dominance: &mut Dominance) -> Result<()> {
    let mut worklist = vec![root];
    while let Some(parent) = worklist.pop() {
        for block in parent.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            let is_reachable = dominance.is_reachable(ir, block);
            for op in block.ops(ir) {
                let breaks_dominance = |&operand: &Value| is_reachable && !dominance.value_dominates(ir, operand, op);
                if let Some(index) = op.operands(ir).iter().position(breaks_dominance) {
                    return Err(dominance_error(ir, op, index));
                }
                if !op.regions(ir).is_empty() && !starts_scope(ir, op) {
                    worklist.push(op);
                }
            }
        }
    }
    Ok(())
}

fn dominance_error(ir: &Ir, user: Op, index: usize) -> Diagnostic {
    let value = user.operands(ir)[index];
    let error = user.plain_error(ir, format_args!("operand #{index} does not dominate this use"));
    let place = match (value.region(ir), user.parent_region(ir)) {
        (Some(home), Some(own)) if home == own => Some("in the same region"),
        (Some(home), Some(own)) if home.contains(ir, own) => Some("in a parent region"),
        (Some(home), Some(own)) if own.contains(ir, home) => Some("in a child region"),
        _ => None,
    };
    match value.definition(ir) {
        Definition::Result(op, _) => {
            let place = match place {
                _ if op.is_erased(ir) => "was erased",
                _ if op.block(ir) == user.block(ir) => "in the same block",
                place => place.unwrap_or("is neither in a parent nor in a child region"),
            };
            error.note(op.location(ir), format_args!("operand defined here (op {place})"))
        }
        Definition::Argument(block, _) if let Some(parent) = block.parent(ir) => {
            let number = std::iter::successors(block.previous(ir), |block| block.previous(ir)).count();
            let place = place.unwrap_or("neither in a parent nor in a child region");
            error.note(
                parent.location(ir),
                format_args!("operand defined as a block argument (block #{number} {place})"),
            )
        }
        _ => error,
    }
}
