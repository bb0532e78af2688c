//! Traits that make a matcher of an op with one typed method.

use opdef::definition::{Condition, Kind, Rule};
use opdef::prelude::*;

use crate::{AllowedInMatchers, Failure, HandleKind, Outcome, ReadsPayload, State, TransformOp};

const HANDLE: &str = "operand_handle";

const HAS_HANDLE: Rule = Rule::new(
    Condition::Field(Kind::Operand, HANDLE),
    "needs the handle to match; add a field `operand_handle: Operand<..>`",
);

/// What an op with [`AtMostOneOpMatcher`] does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has the trait `AtMostOneOpMatcher`, but does not say what it matches",
    label = "write `impl MatchAtMostOneOp for {Self}`"
)]
pub trait MatchAtMostOneOp: TypedOp {
    /// Examines the op of the handle, if there is one, and sets any results in `state`.
    ///
    /// # Errors
    ///
    /// A silenceable failure means "no match".
    fn match_op(self, ir: &Ir, op: Option<Op>, state: &mut State) -> Outcome;
}

/// What an op with [`SingleOpMatcher`] does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has the trait `SingleOpMatcher`, but does not say what it matches",
    label = "write `impl MatchSingleOp for {Self}`"
)]
pub trait MatchSingleOp: TypedOp {
    /// Examines the op of the handle, and sets any results in `state`.
    ///
    /// # Errors
    ///
    /// A silenceable failure means "no match".
    fn match_op(self, ir: &Ir, op: Op, state: &mut State) -> Outcome;
}

/// What an op with [`SingleValueMatcher`] does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has the trait `SingleValueMatcher`, but does not say what it matches",
    label = "write `impl MatchSingleValue for {Self}`"
)]
pub trait MatchSingleValue: TypedOp {
    /// Examines the value of the handle, and sets any results in `state`.
    ///
    /// # Errors
    ///
    /// A silenceable failure means "no match".
    fn match_value(self, ir: &Ir, value: Value, state: &mut State) -> Outcome;
}

/// A matcher whose `operand_handle` stands for one op or none. The op implements [`MatchAtMostOneOp`].
#[derive(Debug, OpTrait)]
#[op_trait(
    implies = [ReadsPayload, AllowedInMatchers],
    requires = [MatchAtMostOneOp],
    provides = [TransformOp for OnAtMostOneOp<O>],
    rules = [HAS_HANDLE],
    verify = verify_op_handle,
)]
pub struct AtMostOneOpMatcher;

/// A matcher whose `operand_handle` stands for exactly one op. The op implements [`MatchSingleOp`].
#[derive(Debug, OpTrait)]
#[op_trait(
    implies = [ReadsPayload, AllowedInMatchers],
    conflicts = [AtMostOneOpMatcher],
    requires = [MatchSingleOp],
    provides = [TransformOp for OnSingleOp<O>],
    rules = [HAS_HANDLE],
    verify = verify_op_handle,
)]
pub struct SingleOpMatcher;

/// A matcher whose `operand_handle` stands for exactly one value. The op implements [`MatchSingleValue`].
#[derive(Debug, OpTrait)]
#[op_trait(
    implies = [ReadsPayload, AllowedInMatchers],
    conflicts = [AtMostOneOpMatcher, SingleOpMatcher],
    requires = [MatchSingleValue],
    provides = [TransformOp for OnSingleValue<O>],
    rules = [HAS_HANDLE],
    verify = verify_value_handle,
)]
pub struct SingleValueMatcher;

fn handle(ir: &Ir, matcher: Op) -> Option<Value> {
    matcher.field_values(ir, matcher.name(ir).field_index(HANDLE)?).first().copied()
}

fn verify_handle(ir: &Ir, matcher: Op, kind: HandleKind, message: &str) -> Result<()> {
    let found = handle(ir, matcher).and_then(|handle| HandleKind::of(handle.ty(ir)));
    if found == Some(kind) { Ok(()) } else { Err(matcher.plain_error(ir, message)) }
}

fn verify_op_handle(ir: &Ir, matcher: Op) -> Result<()> {
    let message = "AtMostOneOpMatcherOpTrait/SingleOpMatchOpTrait requires the op handle to be of \
        TransformHandleTypeInterface";
    verify_handle(ir, matcher, HandleKind::Op, message)
}

fn verify_value_handle(ir: &Ir, matcher: Op) -> Result<()> {
    let message = "SingleValueMatchOpTrait requires an operand of TransformValueHandleTypeInterface";
    verify_handle(ir, matcher, HandleKind::Value, message)
}

impl<O: MatchAtMostOneOp> TransformOp for OnAtMostOneOp<O> {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        match handle(ir, self.as_op()).map(|handle| state.ops(ir, handle)).as_deref() {
            Some(ops @ ([] | [_])) => self.0.match_op(ir, ops.first().copied(), state),
            _ => Err(Failure::definite(
                "AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one payload op",
            )),
        }
    }
}

impl<O: MatchSingleOp> TransformOp for OnSingleOp<O> {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        match handle(ir, self.as_op()).map(|handle| state.ops(ir, handle)).as_deref() {
            Some(&[op]) => self.0.match_op(ir, op, state),
            _ => Err(Failure::definite(
                "SingleOpMatchOpTrait requires the operand handle to point to a single payload op",
            )),
        }
    }
}

impl<O: MatchSingleValue> TransformOp for OnSingleValue<O> {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        match handle(ir, self.as_op()).map(|handle| state.values(ir, handle)).as_deref() {
            Some(&[value]) => self.0.match_value(ir, value, state),
            _ => Err(Failure::definite(
                "SingleValueMatchOpTrait requires the value handle to point to a single payload value",
            )),
        }
    }
}
