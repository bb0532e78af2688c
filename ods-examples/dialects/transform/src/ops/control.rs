//! Loops and choices.

use opdef::ensure;
use opdef::ir::Mapping;
use opdef::prelude::*;

use super::YieldOp;
use super::sequence::terminator;
use crate::interpret::shown_handle;
use crate::{
    AnyHandle, Entity, Failure, FailureMode, OpHandle, Outcome, PossiblyTopLevel, State, TransformOp, consumes_argument,
};

/// Runs its region once for each position in its handles, and joins what the runs yield. It stops at any failure.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%ops: !transform.any_op):
///   %parents = foreach %ops : !transform.any_op -> !transform.any_op {
///   ^bb0(%op: !transform.any_op):
///     %parent = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
///     transform.yield %parent : !transform.any_op
///   }
/// }
/// ```
#[op(
    traits = [SingleBlockImplicitTerminator<YieldOp>],
    interfaces = [TransformOp],
    format = "$targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets) (`->` type($results)^)?
        $body attr-dict"
)]
pub struct ForeachOp {
    /// The handles to step through together.
    targets: Variadic<Operand<AnyHandle>>,
    /// Whether they may differ in length. The shortest then decides.
    with_zip_shortest: Flag,
    /// All that the runs yield.
    results: Variadic<OpResult<AnyHandle>>,
    /// The ops to run.
    body: Region<SizedRegion<1>>,
}

impl TransformOp for ForeachOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let lists = state.lists(ir, self.targets(ir));
        let mut lengths = lists.iter().map(Vec::len);
        if !self.with_zip_shortest(ir)
            && let Some(index) = lengths.clone().position(|length| length != lists[0].len())
        {
            let prior = lists[0].len();
            let own = lists[index].len();
            let target = shown_handle(ir, self.targets(ir)[index]);
            return Err(Failure::silenceable(format_args!(
                "prior targets' payload size ({prior}) differs from payload size ({own}) of target {target}"
            )));
        }
        let mut results = vec![Vec::new(); self.results(ir).len()];
        for index in 0..lengths.by_ref().min().unwrap_or(0) {
            let arguments = lists.iter().map(|list| vec![list[index]]).collect();
            let yielded = state.run_region(ir, self.body(ir), arguments, FailureMode::Propagate)?;
            results.iter_mut().zip(yielded).for_each(|(all, some)| all.extend(some));
        }
        state.set_results(ir, **self, results);
        Ok(())
    }

    fn consumes(&self, ir: &Ir, operand: usize, symbols: &mut SymbolTables) -> bool {
        consumes_argument(ir, self.body(ir), operand, symbols)
    }
}

impl Verify for ForeachOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let compare = |some: &[Value], others: &[Value], count: &str, pairs: &str| {
            if ir.types_of(some).zip(ir.types_of(others)).any(|(a, b)| a != b) {
                Err(self.error(ir, format_args!("expects co-indexed {pairs} to have the same op/value/param type")))
            } else if some.len() != others.len() {
                Err(self.error(ir, format_args!("expects the same number of {count}")))
            } else {
                Ok(())
            }
        };
        let body = self.body(ir);
        let count = "targets as the body has block arguments";
        compare(self.targets(ir), body.arguments(ir), count, "targets and the body's block arguments")?;
        let Some(end) = terminator(ir, body).filter(|end| end.is::<YieldOp>(ir)) else { return Ok(()) };
        let count = "results as the yield terminator has operands";
        compare(self.results(ir), end.operands(ir), count, "results and yield operands")
    }
}

/// Tries its regions in turn, each on a copy of the scope, until one succeeds. That copy then replaces the scope.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%function: !transform.any_op):
///   alternatives %function : !transform.any_op {
///   ^bb0(%copy: !transform.any_op):
///     transform.apply_licm to %copy : !transform.any_op
///   }, {
///   ^bb0(%copy: !transform.any_op):
///     transform.apply_cse to %copy : !transform.any_op
///   }
/// }
/// ```
#[op(
    traits = [IsolatedFromAbove, PossiblyTopLevel, SingleBlockImplicitTerminator<YieldOp>],
    interfaces = [TransformOp],
    format = "($scope^ `:` type($scope))? (`->` type($results)^)? attr-dict-with-keyword regions"
)]
pub struct AlternativesOp {
    /// Ops that are isolated from above. It is consumed.
    scope: Option<Operand<OpHandle>>,
    /// What the region that succeeds yields.
    results: Variadic<OpResult<OpHandle>>,
    /// The regions.
    alternatives: Variadic<Region<SizedRegion<1>>>,
}

impl VerifyRegions for AlternativesOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let given = self.operands(ir).len();
        for region in self.alternatives(ir).iter().filter(|_| given > 0) {
            let index = region.index(ir);
            let needed = region.arguments(ir).len();
            ensure!(
                needed == given,
                self,
                ir,
                "along control flow edge from parent to Region #{index}: region branch point has {given} operands, but \
                 region successor needs {needed} inputs"
            );
        }
        Ok(())
    }
}

impl TransformOp for AlternativesOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let originals = self.scope(ir).map_or_else(|| vec![state.root()], |scope| state.ops(ir, scope));
        originals.iter().try_for_each(|&original| self.check_scope(ir, original))?;
        for region in self.alternatives(ir).to_vec() {
            let copy = |&original: &Op| ir.clone_op(original, InsertPoint::Before(original), &mut Mapping::default());
            let copies: Vec<Op> = originals.iter().map(copy).collect();
            let argument = copies.iter().copied().map(Entity::from).collect();
            match state.run_region(ir, region, vec![argument], FailureMode::Propagate) {
                Ok(yielded) => {
                    originals.iter().zip(copies).try_for_each(|(&original, copy)| take_over(ir, original, copy))?;
                    state.set_results(ir, **self, yielded);
                    return Ok(());
                }
                Err(Failure::Silenceable(_)) => {
                    copies
                        .into_iter()
                        .try_for_each(|copy| if copy.is_erased(ir) { Ok(()) } else { ir.erase_op(copy) })?;
                }
                Err(definite) => return Err(definite),
            }
        }
        Err(Failure::silenceable("all alternatives failed"))
    }

    fn consumes(&self, _: &Ir, _: usize, _: &mut SymbolTables) -> bool {
        true
    }
}

impl AlternativesOp {
    fn check_scope(self, ir: &Ir, scope: Op) -> Outcome {
        let complaint = if scope.contains(ir, *self) {
            "scope must not contain the transforms being applied"
        } else if !scope.has_trait::<IsolatedFromAbove>(ir) {
            "only isolated-from-above ops can be alternative scopes"
        } else if scope.block(ir).is_none() {
            "the top-level op cannot be replaced, so it cannot be an alternative scope"
        } else {
            return Ok(());
        };
        Err(Failure::definite(complaint).note(scope.location(ir), "scope"))
    }
}

/// An original is gone already if it was inside another.
fn take_over(ir: &mut Ir, original: Op, copy: Op) -> Result<()> {
    match (original.is_erased(ir), copy.is_erased(ir)) {
        (true, _) => Ok(()),
        (false, true) => ir.erase_op(original),
        (false, false) => {
            let results = copy.results(ir).to_vec();
            ir.replace_op(original, &results)
        }
    }
}

impl Verify for AlternativesOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let mut ends = self.alternatives(ir).iter().filter_map(|&region| terminator(ir, region));
        let Some(end) = ends.find(|end| !end.operand_types(ir).eq(self.result_types(ir))) else { return Ok(()) };
        let error = self.error(ir, "expects terminator operands to have the same type as results of the operation");
        Err(error.note(end.location(ir), "terminator"))
    }
}
