//! Changing the payload.

use opdef::passes::cse;
use opdef::prelude::*;
use opdef::rewrite::Greedy;

use crate::{
    Failure, ModifiesPayload, NeedsReplacements, OpHandle, Outcome, ParamHandle, PatternSource, State, TransformOp,
};

/// How often patterns and CSE may take turns.
const MAX_ROUNDS: usize = 50;

/// Sets an attribute on each op: a unit attribute, one parameter for all, or one parameter each.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   annotate %op "my.hot" : !transform.any_op
///   %size = transform.param.constant 4 : i64 -> !transform.param<i64>
///   annotate %op "my.unroll" = %size : !transform.any_op, !transform.param<i64>
/// }
/// ```
#[op(
    traits = [ModifiesPayload],
    interfaces = [TransformOp],
    format = "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?"
)]
pub struct AnnotateOp {
    /// The ops.
    target: Operand<OpHandle>,
    /// The name of the attribute.
    #[name = "name"]
    key: Attr<StrAttr>,
    /// Its value.
    param: Option<Operand<ParamHandle>>,
}

impl TransformOp for AnnotateOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let ops = state.ops(ir, self.target(ir));
        let key = self.key(ir);
        let values = self.param(ir).map_or_else(|| vec![Attribute::unit()], |param| state.params(ir, param));
        if values.len() != 1 && values.len() != ops.len() {
            let lengths = format!("{} vs {}", values.len(), ops.len());
            return Err(Failure::silenceable(format_args!(
                "parameter and target have different payload lengths ({lengths})"
            )));
        }
        if key.is_empty() {
            return Err(Failure::definite("the name of an attribute cannot be empty"));
        }
        ops.into_iter().zip(values.into_iter().cycle()).for_each(|(op, value)| ir.set_attr(op, &key, value));
        Ok(())
    }
}

/// Works inside each of some ops.
#[op_family(
    traits = [NeedsReplacements],
    interfaces = [TransformOp],
    format = "`to` $target attr-dict `:` type($target)"
)]
struct Cleanup {
    /// The ops to work in.
    target: Operand<OpHandle>,
}

/// Merges equal ops inside each op.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   apply_cse to %op : !transform.any_op
/// }
/// ```
#[op(extends = Cleanup)]
pub struct ApplyCseOp {}

impl TransformOp for ApplyCseOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.for_each_op(ir, self.target(ir), |ir, op| {
            check_apart(ir, **self, op)?;
            Ok(cse(ir, op).map(drop)?)
        })
    }
}

/// Erases the dead ops inside each op.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   apply_dce to %op : !transform.any_op
/// }
/// ```
#[op(extends = Cleanup)]
pub struct ApplyDceOp {}

impl TransformOp for ApplyDceOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.for_each_op(ir, self.target(ir), |ir, root| {
            check_apart(ir, **self, root)?;
            let mut pending: Vec<Op> = root.walk(ir).collect();
            while let Some(op) = pending.pop() {
                if op != root && !op.is_erased(ir) && op.is_trivially_dead(ir) {
                    let inputs = op.walk(ir).flat_map(|user| user.operands(ir)).filter_map(|it| it.defining_op(ir));
                    pending.extend(inputs.filter(|&input| root.contains(ir, input)));
                    ir.erase_op(op)?;
                }
            }
            Ok(())
        })
    }
}

/// Moves out of each loop the pure ops that do not depend on it. Loops inside it are left alone.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   apply_licm to %op : !transform.any_op
/// }
/// ```
#[op(extends = Cleanup)]
pub struct ApplyLicmOp {}

impl TransformOp for ApplyLicmOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.for_each_op(ir, self.target(ir), |ir, op| {
            let Some(looping) = op.cast::<dyn LoopLike>(ir) else {
                let failure = Failure::silenceable("transform applied to the wrong op kind");
                return Err(failure.note(op.location(ir), "when applied to this op"));
            };
            for region in looping.bodies(ir).to_vec() {
                hoist_invariants(ir, region, |ir, op| op.is_pure(ir))?;
            }
            Ok(())
        })
    }
}

/// Folds the ops inside each op, and applies the patterns that its region lists, until nothing changes.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   apply_patterns to %op {
///     transform.apply_patterns.canonicalization
///   } {apply_cse} : !transform.any_op
/// }
/// ```
#[op(
    traits = [NeedsReplacements, EffectsCoverRegions, GraphRegionNoTerminator],
    interfaces = [TransformOp],
    format = "`to` $target $patterns attr-dict `:` type($target)"
)]
pub struct ApplyPatternsOp {
    /// The ops to work in.
    target: Operand<OpHandle>,
    /// Whether to merge equal ops too, and start again if there were any.
    apply_cse: Flag,
    /// The most iterations of the greedy driver. A negative number is no limit.
    #[default = -1]
    max_iterations: Attr<I64Attr>,
    /// The most rewrites in one iteration. A negative number is no limit.
    #[default = -1]
    max_num_rewrites: Attr<I64Attr>,
    /// Ops with the interface [`PatternSource`].
    patterns: Region<MaxSizedRegion<1>>,
}

impl TransformOp for ApplyPatternsOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let mut patterns = Patterns::new();
        for source in self.patterns(ir).ops(ir).filter_map(|op| op.cast::<dyn PatternSource>(ir)) {
            source.add_patterns(ir, &mut patterns);
        }
        state.for_each_op(ir, self.target(ir), |ir, op| {
            check_apart(ir, **self, op)?;
            for _ in 0..MAX_ROUNDS {
                self.rewrite(ir, op, &patterns)?;
                if !self.apply_cse(ir) || cse(ir, op)? == 0 {
                    return Ok(());
                }
            }
            Err(Failure::definite("fixpoint iteration did not converge"))
        })
    }
}

impl ApplyPatternsOp {
    fn rewrite(self, ir: &mut Ir, root: Op, patterns: &Patterns) -> Outcome {
        let mut greedy = Greedy::new(patterns)
            .max_iterations(self.max_iterations(ir).try_into().ok())
            .max_rewrites(self.max_num_rewrites(ir).try_into().ok());
        let outcome = if root.has_trait::<IsolatedFromAbove>(ir) {
            greedy.run(ir, root)?
        } else {
            let inside: Vec<Op> = root.walk_post_order(ir).filter(|&op| op != root).collect();
            greedy.run_on_ops(ir, &inside)?
        };
        if outcome.converged {
            return Ok(());
        }
        outcome.warning.into_iter().for_each(|warning| ir.emit(warning));
        Err(Failure::Silenceable(Diagnostic::error(root.location(ir), "greedy pattern application failed")))
    }
}

impl Verify for ApplyPatternsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(other) = self.patterns(ir).ops(ir).find(|op| !op.is::<dyn PatternSource>(ir)) else { return Ok(()) };
        let error = self.error(ir, "expected children ops to implement PatternDescriptorOpInterface");
        Err(error.note(other.location(ir), "op without interface"))
    }
}

/// Stands for the canonicalization patterns of all dialects.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   apply_patterns to %op {
///     transform.apply_patterns.canonicalization
///   } : !transform.any_op
/// }
/// ```
#[op(name = "apply_patterns.canonicalization", interfaces = [PatternSource], format = "attr-dict")]
pub struct CanonicalizationPatternsOp {}

impl PatternSource for CanonicalizationPatternsOp {
    fn add_patterns(&self, ir: &Ir, patterns: &mut Patterns) {
        patterns.include(Patterns::canonical(ir.context()));
    }
}

/// A transform must not rewrite the script that it is part of.
pub(super) fn check_apart(ir: &Ir, transform: Op, target: Op) -> Outcome {
    if !target.contains(ir, transform) {
        return Ok(());
    }
    let failure = Failure::definite("cannot apply transform to itself (or one of its ancestors)");
    Err(failure.note(target.location(ir), "target payload op"))
}
