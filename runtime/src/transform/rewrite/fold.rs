//! Folders, which say what an op equals.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{ConstantLike, trait_folds};
use crate::definition::TypedOp;
use crate::ir::{Cause, Draft, ResultsKnown};
use crate::{Attribute, Builder, Ir, Op, OpName, Result, Value};

/// Simplifies an op without creating others. Implement it, and the op has a folder.
///
/// Constant operands are read with [`Value::constant_as`] and its relatives.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no folder",
    label = "this needs one",
    note = "add `impl Fold for {Self}`; that of a `ConstantLike` op returns its constant"
)]
pub trait Fold: TypedOp {
    /// What the op equals, or `None` if nothing simpler is known.
    fn fold(self, ir: &Ir) -> Option<Folded>;
}

/// What one result of an op equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldResult {
    /// A value that already exists.
    Value(Value),
    /// A constant, which the op's dialect creates through [`MaterializeConstant`](super::MaterializeConstant).
    Constant(Attribute),
}

impl From<Value> for FoldResult {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl<A: Into<Attribute>> From<A> for FoldResult {
    fn from(constant: A) -> Self {
        Self::Constant(constant.into())
    }
}

/// The answer of a folder. A [`Value`] or any attribute becomes one with `into()`.
pub struct Folded(Answer);

enum Answer {
    Results(SmallVec<[FoldResult; 1]>),
    InPlace(Box<dyn FnOnce(&mut Ir)>),
}

impl<R: Into<FoldResult>> From<R> for Folded {
    #[inline]
    fn from(result: R) -> Self {
        Self(Answer::Results(SmallVec::from_buf([result.into()])))
    }
}

impl Folded {
    /// What each result of an op with several equals.
    pub fn each(results: impl IntoIterator<Item: Into<FoldResult>>) -> Self {
        Self(Answer::Results(results.into_iter().map(Into::into).collect()))
    }

    /// The op stays, and `edit` makes it simpler by setting its operands or attributes.
    pub fn in_place(edit: impl FnOnce(&mut Ir) + 'static) -> Self {
        Self(Answer::InPlace(Box::new(edit)))
    }

    /// What each result equals. Empty for a fold in place.
    #[inline]
    pub fn results(&self) -> &[FoldResult] {
        match &self.0 {
            Answer::Results(results) => results,
            Answer::InPlace(_) => &[],
        }
    }
}

impl fmt::Debug for Folded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Answer::Results(results) => f.debug_tuple("Results").field(results).finish(),
            Answer::InPlace(_) => f.write_str("InPlace"),
        }
    }
}

impl OpName {
    /// Whether ops of this kind implement [`Fold`].
    pub fn has_folder(self) -> bool {
        self.def().hooks.fold.is_some()
    }
}

impl Op {
    /// Asks the op's folder, and then its traits, what it equals. Nothing is changed.
    #[inline]
    pub fn try_fold(self, ir: &Ir) -> Option<Folded> {
        match self.own_fold(ir) {
            None => trait_folds::fold(ir, self),
            folded => folded,
        }
    }

    #[inline]
    pub(super) fn own_fold(self, ir: &Ir) -> Option<Folded> {
        (self.name(ir).def().hooks.fold?)(ir, self)
    }
}

/// What one step of folding did.
pub(crate) enum Progress {
    None,
    InPlace,
    /// The op is erased, and these values stand for its results.
    Replaced(SmallVec<[Value; 2]>),
}

impl Ir {
    /// Folds `op` once. A constant is left alone, since it would only be replaced by a copy of itself.
    #[inline]
    pub(crate) fn fold_step(&mut self, op: Op) -> Result<Progress> {
        if op.has_trait::<ConstantLike>(self) {
            return Ok(Progress::None);
        }
        match op.try_fold(self) {
            None => Ok(Progress::None),
            Some(Folded(Answer::Results(results))) => self.replace_by_folded(op, &results),
            Some(Folded(Answer::InPlace(edit))) => {
                let before = self.revision();
                edit(self);
                Ok(if self.revision() == before { Progress::None } else { Progress::InPlace })
            }
        }
    }

    /// Like [`Ir::fold_step`], for a driver: no pattern is under way, so a watcher may look at the IR.
    #[inline]
    pub(crate) fn watched_fold_step(&mut self, op: Op) -> Result<Progress> {
        if self.is_watched() { self.fold_step_and_tell(op) } else { self.fold_step(op) }
    }

    #[cold]
    fn fold_step_and_tell(&mut self, op: Op) -> Result<Progress> {
        let cause = if op.own_fold(self).is_some() { Cause::Folder } else { Cause::Traits };
        let progress = self.fold_step(op)?;
        if !matches!(progress, Progress::None) {
            self.tell_watcher(op, cause);
        }
        Ok(progress)
    }

    fn replace_by_folded(&mut self, op: Op, results: &[FoldResult]) -> Result<Progress> {
        let found = results.len();
        let needed = op.results(self).len();
        if found != needed {
            return Err(op.error(self, format_args!("has {needed} results, but its folder returned {found}")));
        }
        // In a graph region an op can be its own operand.
        let is_own_result =
            |result: &FoldResult| matches!(result, FoldResult::Value(value) if value.defining_op(self) == Some(op));
        if results.iter().any(is_own_result) {
            return Ok(Progress::None);
        }

        let mut values: SmallVec<[Value; 2]> = smallvec![];
        for (index, &result) in results.iter().enumerate() {
            let ty = op.results(self)[index].ty(self);
            let value = match result {
                FoldResult::Value(value) => Some(value),
                FoldResult::Constant(constant) => Builder::before(self, op).constant_for(op, constant, ty),
            };
            let Some(value) = value else {
                // The dialect cannot materialize the constant, so the fold is abandoned.
                self.erase_new_constants(results, &values)?;
                return Ok(Progress::None);
            };
            values.push(value);
            let found = value.ty(self);
            if found != ty {
                self.erase_new_constants(results, &values)?;
                return Err(op.error(self, format_args!("folded a result of type '{ty}' to a value of type '{found}'")));
            }
        }
        self.replace_op(op, &values)?;
        Ok(Progress::Replaced(values))
    }

    fn erase_new_constants(&mut self, results: &[FoldResult], values: &[Value]) -> Result<()> {
        for (result, value) in results.iter().zip(values) {
            if let (FoldResult::Constant(_), Some(constant)) = (result, value.defining_op(self)) {
                self.erase_op(constant)?;
            }
        }
        Ok(())
    }

    /// Folds `op` to a fixed point. If that replaces the op, returns the values that replace its results.
    ///
    /// # Errors
    ///
    /// If the folder returns the wrong number of results or a wrong type, or never stops folding in place.
    pub fn fold_op(&mut self, op: impl Into<Op>) -> Result<Option<Vec<Value>>> {
        let op = op.into();
        const MAX_STEPS: usize = 10_000;
        for _ in 0..MAX_STEPS {
            match self.fold_step(op)? {
                Progress::None => return Ok(None),
                Progress::InPlace => {}
                Progress::Replaced(values) => return Ok(Some(values.into_vec())),
            }
        }
        Err(op.error(self, format_args!("was still folding in place after {MAX_STEPS} steps")))
    }
}

impl Builder<'_> {
    /// Creates an op and returns its first result.
    ///
    /// # Panics
    ///
    /// If the op has no result.
    #[track_caller]
    pub fn create_value<D: Draft<Results: ResultsKnown>>(&mut self, draft: D) -> Value {
        let op = self.create(draft);
        let Some(&value) = op.results(self).first() else { panic!("'{}' has no result; use `create`", op.name(self)) };
        value
    }

    /// Like [`Builder::create_value`], but an op that folds is replaced by the result of the fold.
    ///
    /// If the folder is at fault, the op stays and the error is [emitted](Ir::emit).
    pub fn create_or_fold<D: Draft<Results: ResultsKnown>>(&mut self, draft: D) -> Value {
        let value = self.create_value(draft);
        let Some(op) = value.defining_op(self) else { return value };
        match self.fold_op(op) {
            Ok(Some(values)) => return values[0],
            Ok(None) => {}
            Err(error) => self.emit(error),
        }
        value
    }
}
