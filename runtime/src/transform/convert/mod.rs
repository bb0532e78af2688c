//! Lowering: rewriting until only the ops of a [`Target`] are left.
//!
//! A [`Conversion`] applies ordinary [`Patterns`] to each op that is not legal, and to what they create. With a
//! [`TypeConverter`] it changes types too, and bridges converted and unconverted ops with casts.
//!
//! The driver is a depth-first worklist algorithm, which keeps these invariants:
//!
//! - The worklist starts with every op in pre-order. The ops that a rewrite creates are legalized before any op that
//!   was already waiting.
//! - The IR is well typed between rewrites: a cast stands wherever a converted value meets an unconverted user. Those
//!   casts never enter the worklist, and are reconciled at the end.
//! - Each created op is one generation after the op that it was created from. Generations are bounded, so patterns that
//!   form a cycle end in an error.

mod casts;
mod structural;
mod target;

use std::fmt;

pub use self::casts::reconcile_casts;
pub use self::structural::convert_types;
pub use self::target::Target;
use crate::builtin::UnrealizedConversionCastOp;
use crate::ir::{Cause, Change};
use crate::meaning::verify::quoted;
#[doc(no_inline)]
pub use crate::rewrite::TypeConverter;
use crate::rewrite::{Patterns, Progress};
use crate::{Builder, Diagnostic, Ir, Op, OpName, Result, Type};

/// The longest chain of rewrites in which each op is created from the one before. A longer chain is an error.
const MAX_GENERATIONS: u32 = 4096;

/// Lowers ops to those that a [`Target`] allows.
///
/// Ops are visited in pre-order. An op that is not legal is folded or else given to the patterns, and the ops that
/// this creates are visited next. Changes take effect at once, and a failure does not undo them.
pub struct Conversion<'a> {
    target: &'a Target<'a>,
    patterns: &'a Patterns,
    types: Option<&'a TypeConverter>,
    fold: bool,
}

/// An op to visit.
#[derive(Clone, Copy)]
struct Pending {
    op: Op,
    /// The op of the input from which `op` descends.
    origin: Op,
    /// The number of rewrites between `origin` and `op`.
    generation: u32,
}

impl<'a> Conversion<'a> {
    /// A conversion that keeps all types.
    pub fn new(target: &'a Target<'a>, patterns: &'a Patterns) -> Self {
        Self { target, patterns, types: None, fold: true }
    }

    /// Gives the patterns a type converter, which they use through their [`Rewriter`](crate::rewrite::Rewriter).
    #[must_use]
    pub fn types(self, types: &'a TypeConverter) -> Self {
        Self { types: Some(types), ..self }
    }

    /// Whether to try an op's folder before the patterns. On by default.
    #[must_use]
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Converts what is inside `op`, and `op` itself if a pattern does so in place. Ops that the target does not
    /// mention may stay.
    ///
    /// # Errors
    ///
    /// At the first illegal op that no pattern lowers, or if a pattern misuses the rewriter.
    pub fn partial(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<()> {
        let op = op.into();
        self.run(ir, op, false)
    }

    /// Like [`Conversion::partial`], but every op inside `op` must end up legal, casts included.
    ///
    /// # Errors
    ///
    /// At the first op that is not legal and that no pattern lowers, or if a pattern misuses the rewriter.
    pub fn full(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<()> {
        let op = op.into();
        self.run(ir, op, true)
    }

    fn run(&self, ir: &mut Ir, root: Op, full: bool) -> Result<()> {
        self.target.verify_names(ir, root)?;
        ir.tell_watcher(root, Cause::Pass);
        let mut worklist: Vec<Pending> = root.walk(ir).map(|op| Pending { op, origin: op, generation: 0 }).collect();
        worklist.reverse();
        // The names of the ops that the current op descends from, by generation, and then its own name.
        let mut lineage = Vec::new();
        let mut changes = Vec::new();
        let mut casts = Vec::new();
        while let Some(pending @ Pending { op, origin, generation }) = worklist.pop() {
            if op.is_erased(ir) {
                continue;
            }
            let legality = self.target.legality(ir, op);
            if legality == Some(true) {
                continue;
            }
            lineage.truncate(generation as usize);
            lineage.push(op.name(ir));
            if generation == MAX_GENERATIONS {
                return Err(failure(ir, pending, &describe_cycle(&lineage)));
            }
            let is_rewritten = ir.record_into(&mut changes, |ir| self.rewrite(ir, op, op != root))?;
            if !is_rewritten {
                match legality {
                    Some(_) if !full => return Err(failure(ir, pending, " that was explicitly marked illegal")),
                    _ if full && (op != root || legality.is_some()) => return Err(failure(ir, pending, "")),
                    _ => continue,
                }
            }

            // An op that was rewritten in place may still be illegal. It is visited again after the new ops.
            let next = |op| Pending { op, origin, generation: generation + 1 };
            if !op.is_erased(ir) && (full || self.target.legality(ir, op).is_some()) {
                worklist.push(next(op));
            }
            for change in changes.iter().rev() {
                match *change {
                    Change::OpCreated(new) if new.is::<UnrealizedConversionCastOp>(ir) => casts.push(new),
                    Change::OpCreated(new) => worklist.push(next(new)),
                    _ => {}
                }
            }
        }
        self.settle_casts(ir, &casts, full)
    }

    fn rewrite(&self, ir: &mut Ir, op: Op, may_fold: bool) -> Result<bool> {
        if self.fold && may_fold {
            match ir.watched_fold_step(op)? {
                Progress::Replaced(_) => return Ok(true),
                Progress::InPlace if ir.fold_op(op)?.is_some() || self.target.legality(ir, op) == Some(true) => {
                    return Ok(true);
                }
                _ => {}
            }
        }
        Ok(self.patterns.apply_best(ir, op, self.types)?.is_some())
    }

    /// Removes the casts that cancel out, and offers the others to the type converter.
    fn settle_casts(&self, ir: &mut Ir, casts: &[Op], full: bool) -> Result<()> {
        for cast in reconcile_casts(ir, casts)? {
            let inputs = cast.operands(ir).to_vec();
            let outputs: Vec<Type> = cast.result_types(ir).collect();
            if let Some(types) = self.types
                && let Some(values) = types.materialize(&mut Builder::before(ir, cast), &inputs, &outputs)
            {
                ir.replace_op(cast, &values)?;
            } else if !self.target.legality(ir, cast).unwrap_or(!full) {
                return Err(live_cast(ir, cast));
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversion")
            .field("patterns", self.patterns)
            .field("types", &self.types)
            .finish_non_exhaustive()
    }
}

fn failure(ir: &Ir, Pending { op, origin, .. }: Pending, reason: &str) -> Diagnostic {
    let error = op.plain_error(ir, format_args!("failed to legalize operation '{}'{reason}", op.name(ir)));
    if op == origin {
        error
    } else {
        error.note(origin.location(ir), format_args!("created while lowering '{}'", origin.name(ir)))
    }
}

/// The end of the error for a chain of rewrites that is too long. It names the last cycle in `lineage`.
#[cold]
fn describe_cycle(lineage: &[OpName]) -> String {
    for (start, name) in lineage.iter().enumerate().rev() {
        if let Some(between) = lineage[start + 1..].iter().position(|later| later == name) {
            let end = start + 1 + between;
            let names: Vec<&str> = lineage[start..=end].iter().map(|name| name.as_str()).collect();
            return format!(": the conversion patterns form a cycle: {}", names.join(", "));
        }
    }
    format!(": the conversion patterns form a chain of more than {MAX_GENERATIONS} rewrites")
}

fn live_cast(ir: &Ir, cast: Op) -> Diagnostic {
    let from = quoted(cast.operand_types(ir));
    let to = quoted(cast.result_types(ir));
    let message = format_args!(
        "failed to legalize unresolved materialization from ({from}) to ({to}) that remained live after conversion"
    );
    let error = cast.plain_error(ir, message);
    let Some(user) = cast.users(ir).next() else { return error };
    error.note(user.location(ir), format_args!("see existing live user here: '{}'", user.name(ir)))
}
