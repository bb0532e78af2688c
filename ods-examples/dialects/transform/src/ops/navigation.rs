//! From ops and values to their neighbours.

use opdef::prelude::*;
use opdef::types::ShapedType;

use super::handles::distinct;
use crate::interpret::shown;
use crate::{
    AllowedInMatchers, Failure, OpHandle, Outcome, ParamHandle, ReadsPayload, State, TransformOp, ValueHandle,
};

/// Finds for each op the nearest op around it that meets all the conditions.
///
/// If one op has none, this fails silenceably or, with `allow_empty_results`, gives an empty handle.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %loop = get_parent_op %op {op_name = "scf.for", allow_empty_results} : (!transform.any_op) -> !transform.any_op
/// }
/// ```
#[op(
    name = "get_parent_op",
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$target attr-dict `:` functional-type(operands, results)"
)]
pub struct GetParentOp {
    /// The ops to start from.
    target: Operand<OpHandle>,
    /// Whether only ops that are isolated from above count.
    isolated_from_above: Flag,
    /// Whether a miss empties the result in place of failing.
    allow_empty_results: Flag,
    /// The only kind of op that counts.
    op_name: Option<Attr<StrAttr>>,
    /// Whether each parent is listed once.
    deduplicate: Flag,
    /// Which of the ops that count, from the inside out.
    #[default = 1]
    nth_parent: Attr<ConfinedAttr<I64Attr, IntPositive>>,
    /// The parents.
    parents: OpResult<OpHandle>,
}

impl TransformOp for GetParentOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let counts = |op: &Op| {
            (!self.isolated_from_above(ir) || op.has_trait::<IsolatedFromAbove>(ir))
                && self.op_name(ir).is_none_or(|name| name == op.name(ir).to_str())
        };
        let skipped = usize::try_from(self.nth_parent(ir).saturating_sub(1)).unwrap_or(usize::MAX);
        let find = |target: Op| target.ancestors(ir).filter(counts).nth(skipped).ok_or(target);
        match state.ops(ir, self.target(ir)).into_iter().map(find).collect::<Result<Vec<_>, _>>() {
            Ok(parents) => state.set(self.parents(ir), if self.deduplicate(ir) { distinct(parents) } else { parents }),
            Err(_) if self.allow_empty_results(ir) => {}
            Err(orphan) => {
                let failure = Failure::silenceable("could not find a parent op that matches all requirements");
                return Err(failure.note(orphan.location(ir), "target op"));
            }
        }
        Ok(())
    }
}

/// Finds the op that defines each value. It fails silenceably on a block argument.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %input = get_operand %op[0] : (!transform.any_op) -> !transform.any_value
///   %producer = get_defining_op %input : (!transform.any_value) -> !transform.any_op
/// }
/// ```
#[op(
    name = "get_defining_op",
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$target attr-dict `:` functional-type(operands, results)"
)]
pub struct GetDefiningOp {
    /// The values.
    target: Operand<ValueHandle>,
    /// Their ops.
    result: OpResult<OpHandle>,
}

impl TransformOp for GetDefiningOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let find = |value: Value| {
            let failure = || Failure::silenceable("cannot get defining op of block argument");
            value.defining_op(ir).ok_or_else(|| failure().note(value.location(ir), "target value"))
        };
        let ops: Vec<Op> = state.values(ir, self.target(ir)).into_iter().map(find).collect::<Outcome<_>>()?;
        state.set(self.result(ir), ops);
        Ok(())
    }
}

/// Finds the op that defines one operand of each op. It fails silenceably if there is none.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %producer = get_producer_of_operand %op[1] : (!transform.any_op) -> !transform.any_op
/// }
/// ```
#[op(
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$target `[` $operand_number `]` attr-dict `:` functional-type(operands, results)"
)]
pub struct GetProducerOfOperandOp {
    /// The ops.
    target: Operand<OpHandle>,
    /// The position of the operand.
    operand_number: Attr<I64Attr>,
    /// The ops that define it.
    producers: OpResult<OpHandle>,
}

impl TransformOp for GetProducerOfOperandOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let number = self.operand_number(ir);
        let find = |op: Op| {
            at(op.operands(ir), number).and_then(|operand| operand.defining_op(ir)).ok_or_else(|| {
                let message = format!("could not find a producer for operand number: {number} of {}", shown(ir, op));
                Failure::silenceable(message).note(op.location(ir), "target op")
            })
        };
        let producers: Vec<Op> = state.ops(ir, self.target(ir)).into_iter().map(find).collect::<Outcome<_>>()?;
        state.set(self.producers(ir), producers);
        Ok(())
    }
}

/// Finds the ops that use one result of an op, once for each use, newest first.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %users = get_consumers_of_result %op[0] : (!transform.any_op) -> !transform.any_op
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$target `[` $result_number `]` attr-dict `:` functional-type(operands, results)"
)]
pub struct GetConsumersOfResultOp {
    /// One op, or none.
    target: Operand<OpHandle>,
    /// The position of the result.
    result_number: Attr<I64Attr>,
    /// The users.
    consumers: OpResult<OpHandle>,
}

impl TransformOp for GetConsumersOfResultOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let op = match state.ops(ir, self.target(ir))[..] {
            [] => return Ok(()),
            [op] => op,
            _ => return Err(Failure::definite("handle must be mapped to exactly one payload op")),
        };
        let result =
            at(op.results(ir), self.result_number(ir)).ok_or_else(|| Failure::definite("result number overflow"))?;
        state.set(self.consumers(ir), result.users(ir));
        Ok(())
    }
}

/// Gives the type of each value, as a parameter.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %results = get_result %op[all] : (!transform.any_op) -> !transform.any_value
///   %types = get_type elemental %results : (!transform.any_value) -> !transform.type
/// }
/// ```
#[op(
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "(`elemental` $elemental^)? $value attr-dict `:` functional-type(operands, results)"
)]
pub struct GetTypeOp {
    /// The values.
    value: Operand<ValueHandle>,
    /// Whether a shaped type stands for the type of its elements.
    elemental: Flag,
    /// The types.
    types: OpResult<ParamHandle>,
}

impl TransformOp for GetTypeOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let values = state.values(ir, self.value(ir));
        let wanted = |ty: Type| ty.cast::<ShapedType>().filter(|_| self.elemental(ir)).map_or(ty, ShapedType::element);
        state.set(self.types(ir), ir.types_of(&values).map(wanted).map(Attribute::from));
        Ok(())
    }
}

fn at(values: &[Value], position: i64) -> Option<Value> {
    values.get(usize::try_from(position).ok()?).copied()
}
