//! Conditions. Each fails silenceably if it does not hold.

use std::cmp::Ordering;

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;

use crate::{
    AllowedInMatchers, AtMostOneOpMatcher, Failure, MatchAtMostOneOp, MatchSingleOp, OpHandle, Outcome, ParamHandle,
    ReadsPayload, SingleOpMatcher, State, TransformOp,
};

/// Matches an op that has one of some names.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   transform.match.operation_name %op ["scf.for", "scf.while"] : !transform.any_op
/// }
/// ```
#[op(
    name = "match.operation_name",
    traits = [SingleOpMatcher],
    format = "$operand_handle $op_names attr-dict `:` type($operand_handle)"
)]
pub struct MatchOperationNameOp {
    /// Exactly one op.
    operand_handle: Operand<OpHandle>,
    /// The names.
    op_names: Attr<StrArrayAttr>,
}

impl MatchOperationNameOp {
    pub(super) fn lists_name_of(self, ir: &Ir, op: Op) -> bool {
        self.op_names(ir).iter().any(|name| name == op.name(ir).to_str())
    }
}

impl MatchSingleOp for MatchOperationNameOp {
    fn match_op(self, ir: &Ir, op: Op, _: &mut State) -> Outcome {
        if self.lists_name_of(ir, op) { Ok(()) } else { Err(Failure::silenceable("wrong operation name")) }
    }
}

/// Matches an empty handle. After a search that may find nothing, it states that nothing was found.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %loop = get_parent_op %op {op_name = "scf.for", allow_empty_results} : (!transform.any_op) -> !transform.any_op
///   transform.match.operation_empty %loop : !transform.any_op
/// }
/// ```
#[op(
    name = "match.operation_empty",
    traits = [AtMostOneOpMatcher],
    format = "$operand_handle attr-dict `:` type($operand_handle)"
)]
pub struct MatchOperationEmptyOp {
    /// One op, or none.
    operand_handle: Operand<OpHandle>,
}

impl MatchAtMostOneOp for MatchOperationEmptyOp {
    fn match_op(self, _: &Ir, op: Option<Op>, _: &mut State) -> Outcome {
        op.map_or(Ok(()), |_| Err(Failure::silenceable("operation is not empty")))
    }
}

/// How [`MatchParamCmpIOp`] compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(name = "MatchCmpIPredicate")]
pub enum Comparison {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less.
    Lt,
    /// Less or equal.
    Le,
    /// Greater.
    Gt,
    /// Greater or equal.
    Ge,
}

impl Comparison {
    /// The test, and the words for it.
    fn meaning(self) -> (fn(Ordering) -> bool, &'static str) {
        match self {
            Self::Eq => (Ordering::is_eq, "equal to"),
            Self::Ne => (Ordering::is_ne, "not equal to"),
            Self::Lt => (Ordering::is_lt, "less than"),
            Self::Le => (Ordering::is_le, "less than or equal to"),
            Self::Gt => (Ordering::is_gt, "greater than"),
            Self::Ge => (Ordering::is_ge, "greater than or equal to"),
        }
    }
}

/// Compares two lists of integers, position by position, as signed numbers.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %count = num_associations %op : (!transform.any_op) -> !transform.param<i64>
///   %limit = transform.param.constant 8 : i64 -> !transform.param<i64>
///   transform.match.param.cmpi le %count, %limit : !transform.param<i64>
/// }
/// ```
#[op(
    name = "match.param.cmpi",
    traits = [ReadsPayload, AllowedInMatchers, SameTypeOperands],
    interfaces = [TransformOp],
    format = "$predicate $param `,` $reference attr-dict `:` type($param)"
)]
pub struct MatchParamCmpIOp {
    /// The left sides.
    param: Operand<ParamHandle>,
    /// The right sides.
    reference: Operand<ParamHandle>,
    /// What must hold for each pair.
    predicate: Attr<Comparison>,
}

impl TransformOp for MatchParamCmpIOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let params = state.params(ir, self.param(ir));
        let references = state.params(ir, self.reference(ir));
        if params.len() != references.len() {
            let lengths = format!("{} vs {}", params.len(), references.len());
            return Err(Failure::silenceable(format_args!("parameters have different payload lengths ({lengths})")));
        }
        let (holds, words) = self.predicate(ir).meaning();
        for (index, (param, reference)) in params.into_iter().zip(references).enumerate() {
            let Some((param, reference)) = param.cast::<IntegerAttr>().zip(reference.cast::<IntegerAttr>()) else {
                return Err(Failure::definite("non-integer parameter value not expected"));
            };
            if param.ty() != reference.ty() {
                return Err(Failure::definite(format_args!(
                    "mismatching integer attribute types in parameter #{index}"
                )));
            }
            if !holds(param.value().cmp_signed(reference.value())) {
                let found = param.value();
                let reference = reference.value();
                let failure =
                    Failure::silenceable(format_args!("expected parameter to be {words} {reference}, got {found}"));
                let note = format!("value # {index} associated with the parameter defined here");
                return Err(failure.note(self.param(ir).location(ir), note));
            }
        }
        Ok(())
    }
}
