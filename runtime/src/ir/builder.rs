//! Creating ops one after another.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{Block, InsertPoint, Ir, Mapping, Op, OpState, Region, Value};
use crate::definition::TypedOp;
use crate::{Attribute, Dictionary, Location, Type};

/// Creates ops at an insertion point. It dereferences to the [`Ir`], for reading and for every other change.
#[derive(Debug)]
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: InsertPoint,
    location: Location,
}

impl<'a> Builder<'a> {
    /// A builder whose ops go to `point`, in the order of their creation, and get `location`.
    pub fn new(ir: &'a mut Ir, point: InsertPoint, location: Location) -> Self {
        Self { point: point.pinned(ir), ir, location }
    }

    /// A builder whose ops go before `op` and get its location.
    #[inline]
    pub fn before(ir: &'a mut Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: InsertPoint::Before(op), location: op.location(ir), ir }
    }

    /// A builder for another place. This one goes on where it was once that is dropped.
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_> {
        Builder::new(self.ir, point, self.location)
    }

    /// Where the next op goes.
    pub fn point(&self) -> InsertPoint {
        self.point
    }

    /// Makes the next ops go to `point`.
    pub fn set_point(&mut self, point: InsertPoint) {
        self.point = point.pinned(self.ir);
    }

    /// Where the builder stands, for [`restore`](Self::restore).
    #[inline]
    pub(crate) fn position(&self) -> (InsertPoint, Location) {
        (self.point, self.location)
    }

    /// Goes back to a position. The IR must not have changed since.
    #[inline]
    pub(crate) fn restore(&mut self, position: (InsertPoint, Location)) {
        (self.point, self.location) = position;
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Makes the next ops get `location`.
    pub fn locate(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// Creates an op, as in `builder.create(AddOp::build(lhs, rhs))`.
    ///
    /// The call compiles only if the result types are known: given with `returning`, or implied by the op's
    /// definition. The op's regions start empty.
    pub fn create<D: Draft>(&mut self, draft: D) -> D::Op
    where
        D::Results: ResultsKnown,
    {
        D::Op::from_op_unchecked(self.create_from(draft.into_state()))
    }

    /// Creates an op of any kind.
    pub fn create_from(&mut self, mut state: OpState) -> Op {
        if state.location == Location::UNKNOWN {
            state.location = self.location;
        }
        self.ir.create_op(self.point, state)
    }

    /// Creates a copy of `op`, and of everything in it.
    pub fn copy(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let op = op.into();
        self.ir.clone_op(op, self.point, mapping)
    }

    /// Creates an op, and lets `fill` build its regions.
    ///
    /// # Errors
    ///
    /// That of `fill`. The op is then erased, with what was built in it.
    pub fn try_create<D: Draft<Results: ResultsKnown>, E>(
        &mut self,
        draft: D,
        fill: impl FnOnce(&mut Self, D::Op) -> Result<(), E>,
    ) -> Result<D::Op, E> {
        let op = self.create(draft);
        if let Err(error) = fill(self, op) {
            self.erase_op_unchecked(*op);
            return Err(error);
        }
        Ok(op)
    }

    /// Appends a block to `region`, and returns it with a builder that fills it.
    pub fn fill(&mut self, region: Region, argument_types: impl IntoIterator<Item = Type>) -> (Block, Builder<'_>) {
        let block = self.ir.append_block(region, argument_types);
        (block, self.at(InsertPoint::End(block)))
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

/// A typed op that is yet to be created: what the `build` function of an op returns.
pub trait Draft: Sized {
    /// The op that it becomes.
    type Op: TypedOp;
    #[doc(hidden)]
    type Results;

    /// The untyped description of the op.
    fn into_state(self) -> OpState;

    #[doc(hidden)]
    fn state_mut(&mut self) -> &mut OpState;

    /// Gives the op a location other than the builder's.
    #[must_use]
    fn located(mut self, location: Location) -> Self {
        self.state_mut().location = location;
        self
    }

    /// Sets an attribute by name.
    #[must_use]
    fn with_attr(mut self, name: &str, value: impl Into<Attribute>) -> Self {
        self.state_mut().set_attr(name, value);
        self
    }

    /// Sets each attribute of a dictionary.
    #[must_use]
    fn with_attrs(mut self, attrs: Dictionary) -> Self {
        self.state_mut().set_attrs(attrs);
        self
    }
}

/// What the `build` function of an op takes for a single operand: a [`Value`], or the [`Draft`] of an op with one
/// result. Such a draft is created just before the op that uses it, as in
/// `builder.create(PrintOp::build(SqrtOp::build(x)))`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an operand",
    label = "expected a `Value`, or the draft of an op whose result type is known"
)]
pub trait IntoOperand {
    #[doc(hidden)]
    fn into_operand(self, user: &mut OpState) -> Value;
}

impl IntoOperand for Value {
    #[inline]
    fn into_operand(self, _: &mut OpState) -> Value {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<D: Draft<Results: ResultsKnown>> IntoOperand for D {
    fn into_operand(self, user: &mut OpState) -> Value {
        user.nested.push(self.into_state());
        Value::pending(user.nested.len() - 1)
    }
}

/// The [`Draft`] of an op `O` whose result types have been given.
#[derive(Clone, Debug)]
#[must_use = "pass it to `Builder::create`"]
pub struct Typed<O>(OpState, PhantomData<O>);

impl<O> Typed<O> {
    pub(crate) fn new(state: OpState) -> Self {
        Self(state, PhantomData)
    }
}

impl<O: TypedOp> Draft for Typed<O> {
    type Op = O;
    type Results = Known<true>;

    fn into_state(self) -> OpState {
        self.0
    }

    fn state_mut(&mut self) -> &mut OpState {
        &mut self.0
    }
}

/// The [`Draft`] of an op `O` that has one result and no optional field. `INFERRED` says whether the result's type
/// follows from the definition.
#[derive(Clone, Debug)]
#[must_use = "pass it to `Builder::create`"]
#[doc(hidden)]
pub struct OneResult<O, const INFERRED: bool>(pub(crate) Typed<O>);

impl<O, const INFERRED: bool> OneResult<O, INFERRED> {
    /// Gives the type of the result.
    pub fn returning(self, result: impl Into<Type>) -> Typed<O> {
        let mut typed = self.0;
        typed.0.infers_results = false;
        typed.0.result_types.push(result.into());
        typed
    }
}

impl<O: TypedOp, const INFERRED: bool> Draft for OneResult<O, INFERRED> {
    type Op = O;
    type Results = Known<INFERRED>;

    fn into_state(self) -> OpState {
        self.0.0
    }

    fn state_mut(&mut self) -> &mut OpState {
        &mut self.0.0
    }
}

/// Says whether a draft knows its result types.
#[derive(Debug)]
#[doc(hidden)]
pub struct Known<const KNOWN: bool>;

/// Holds for drafts that can be created.
#[diagnostic::on_unimplemented(
    message = "the result types of this op do not follow from its definition",
    label = "add `.returning(..)` with the type of each result"
)]
#[doc(hidden)]
pub trait ResultsKnown {}

#[diagnostic::do_not_recommend]
impl ResultsKnown for Known<true> {}
