//! What a pattern changes the IR through.

use std::ops::{Deref, DerefMut};

use super::{Pattern, Replacement, Root, TypeConverter};
use crate::ir::{Cause, Draft, ResultsKnown};
use crate::{Block, Builder, Diagnostic, InsertPoint, Ir, Op, Region, Result, Str, Type, Value};

/// A [`Builder`] for patterns. It starts before the root, with the root's location.
///
/// It dereferences to the builder and on to the [`Ir`], which reports every change to the driver. So any way of
/// changing the IR is fine, an op's setters included.
///
/// Where the [`Ir`] returns an error, the rewriter keeps it and returns `None`, so that one `?` serves for matching
/// and for rewriting. The driver then stops with that error, and names the pattern.
#[derive(Debug)]
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    /// Present in a conversion.
    pub(super) types: Option<&'a TypeConverter>,
    failure: Option<Diagnostic>,
}

impl<'a> Rewriter<'a> {
    /// Runs the pattern called `label` on `root`, and tells whether it applied.
    #[inline]
    pub(super) fn attempt(
        ir: &'a mut Ir,
        root: Op,
        types: Option<&'a TypeConverter>,
        label: Str,
        pattern: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Result<bool> {
        Self { builder: Builder::before(ir, root), types, failure: None }.run(root, label, pattern)
    }

    /// Runs `patterns` on `root` until one applies, and returns its label.
    #[inline]
    pub(super) fn attempt_each<'p>(
        ir: &'a mut Ir,
        root: Op,
        types: Option<&'a TypeConverter>,
        patterns: impl Iterator<Item = &'p Pattern>,
    ) -> Result<Option<Str>> {
        let mut rewriter = Self { builder: Builder::before(ir, root), types, failure: None };
        let start = rewriter.position();
        for Pattern { label, rewrite, .. } in patterns {
            if rewriter.run(root, *label, |rewriter| rewrite(root, rewriter))? {
                return Ok(Some(*label));
            }
            rewriter.restore(start);
        }
        Ok(None)
    }

    #[inline]
    fn run(&mut self, root: Op, label: Str, pattern: impl FnOnce(&mut Self) -> Option<()>) -> Result<bool> {
        let before = self.revision();
        let applied = pattern(self).is_some();
        if self.failure.is_some() || !applied && self.revision() != before {
            return Err(self.blame(root, label));
        }
        if applied {
            self.tell_watcher(root, Cause::Pattern(label));
        }
        Ok(applied)
    }

    #[cold]
    fn blame(&mut self, root: Op, label: Str) -> Diagnostic {
        match self.failure.take() {
            Some(error) => error.note(root.location(self), format_args!("while applying the pattern '{label}'")),
            None => root.plain_error(
                self,
                format_args!("the pattern '{label}' changed the IR and then reported that it does not apply"),
            ),
        }
    }

    /// Stops the driver with `error`. Always returns `None`.
    #[cold]
    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.failure.get_or_insert(error);
        None
    }

    /// The value of `result`. An error stops the driver.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => self.fail(error),
        }
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Ir) -> Result<T>) -> Option<T> {
        let result = edit(&mut self.builder);
        self.check(result)
    }

    // The methods that create ops are repeated here so that their arguments can read through the rewriter.

    /// See [`Builder::create`].
    pub fn create<D: Draft<Results: ResultsKnown>>(&mut self, draft: D) -> D::Op {
        self.builder.create(draft)
    }

    /// See [`Builder::create_value`].
    pub fn create_value<D: Draft<Results: ResultsKnown>>(&mut self, draft: D) -> Value {
        self.builder.create_value(draft)
    }

    /// See [`Builder::create_or_fold`].
    pub fn create_or_fold<D: Draft<Results: ResultsKnown>>(&mut self, draft: D) -> Value {
        self.builder.create_or_fold(draft)
    }

    /// Replaces the uses of `op` with a [`Replacement`], and erases `op`. See [`Ir::replace_op`].
    ///
    /// In a conversion, a value of another type than the result it replaces is cast back for the users. A result
    /// whose type has several [parts](TypeConverter::parts), or none, is replaced by that many values.
    pub fn replace<Kind>(&mut self, op: impl Root, with: impl Replacement<Kind>) -> Option<()> {
        let op = op.into_op();
        let mut values = with.into_values(self, op)?;
        if self.types.is_some() {
            values = self.cast_back(op, values);
        }
        self.edit(|ir| ir.replace_op(op, &values))
    }

    /// See [`Ir::erase_op`].
    pub fn erase(&mut self, op: impl Root) -> Option<()> {
        self.edit(|ir| ir.erase_op(op.into_op()))
    }

    /// See [`Ir::move_op`].
    pub fn move_op(&mut self, op: impl Root, point: InsertPoint) -> Option<Op> {
        self.edit(|ir| ir.move_op(op.into_op(), point))
    }

    /// See [`Ir::inline_block`].
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) -> Option<()> {
        self.edit(|ir| ir.inline_block(block, point, arguments))
    }

    /// Moves the ops of `block` before `op`, and replaces `op` with the operands of the block's terminator, which
    /// is erased. `arguments` take the place of the block's arguments.
    pub fn replace_with_block(&mut self, op: impl Root, block: Block, arguments: &[Value]) -> Option<()> {
        let op = op.into_op();
        let terminator = block.terminator(self);
        self.inline_block(block, InsertPoint::Before(op), arguments)?;
        let results = terminator.map(|terminator| terminator.operands(self).to_vec());
        self.replace(op, results.unwrap_or_default())?;
        if let Some(terminator) = terminator {
            self.erase(terminator)?;
        }
        Some(())
    }

    /// See [`Ir::move_blocks`].
    pub fn move_blocks(&mut self, source: Region, target: Region, next: Option<Block>) -> Option<()> {
        self.edit(|ir| ir.move_blocks(source, target, next))
    }

    /// Moves the blocks of each region of `source` to the end of the same region of `target`.
    pub fn move_regions(&mut self, source: impl Root, target: impl Root) -> Option<()> {
        let sources = source.into_op().regions(self).to_vec();
        let targets = target.into_op().regions(self).to_vec();
        for (source, target) in sources.into_iter().zip(targets) {
            self.move_blocks(source, target, None)?;
        }
        Some(())
    }

    /// Creates an op like `op` but for its result types, just before it, and moves the regions over. What is left
    /// of `op` is to be replaced.
    pub fn rebuild(&mut self, op: impl Root, result_types: &[Type]) -> Option<Op> {
        self.edit(|ir| ir.rebuild_op(op.into_op(), result_types))
    }

    /// Replaces `op` with one that lacks the results whose positions `select` accepts. They must be unused.
    pub fn erase_results(&mut self, op: impl Root, select: impl Fn(usize) -> bool) -> Option<Op> {
        let op = op.into_op();
        let (erased, kept): (Vec<_>, Vec<_>) =
            op.results(self).iter().copied().enumerate().partition(|&(index, _)| select(index));
        if let Some((index, _)) = erased.iter().find(|(_, result)| !result.is_unused(self)) {
            return self.fail(op.error(self, format_args!("cannot lose result #{index} while it has uses")));
        }
        let new = self.rebuild(op, &kept.iter().map(|(_, result)| result.ty(self)).collect::<Vec<_>>())?;
        for ((_, old), result) in kept.into_iter().zip(new.results(self).to_vec()) {
            self.replace_all_uses(old, result);
        }
        self.erase(op)?;
        Some(new)
    }

    /// See [`Ir::erase_block`].
    pub fn erase_block(&mut self, block: Block) -> Option<()> {
        self.edit(|ir| ir.erase_block(block))
    }

    /// See [`Ir::erase_arguments`].
    pub fn erase_arguments(&mut self, block: Block, select: impl FnMut(usize) -> bool) -> Option<()> {
        self.edit(|ir| ir.erase_arguments(block, select))
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
