//! Simplifying with integer ranges.
//!
//! The width of `index` is not known yet, so the analysis runs for 64 bits and for 32, and both must agree.

use opdef::attributes::IntegerAttr;
use opdef::pass::Statistic;
use opdef::prelude::*;
use opdef::rewrite::Greedy;

use super::substitute::{Finding, substitute};
use crate::{Facts, InferIntRange, IntRange, IntRanges, Ranges, Solver};

/// Replaces the integers whose range is one value, such as comparisons that always hold, drops remainders that change
/// nothing, and folds what is left.
#[derive(Debug, Pass)]
#[pass(name = "int-range-optimizations")]
pub struct IntRangeOptimizations {
    /// Values replaced by constants.
    replaced: Statistic,
    /// Ops replaced by one of their operands.
    bypassed: Statistic,
}

impl Run for IntRangeOptimizations {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let solver = Solver::new(ir, root).without_dead_code()?;
        let targets = [Target::new(&solver, 64)?, Target::new(&solver, 32)?];
        let fallback = root.walk(ir).find(|op| op.regions(ir).is_empty() && op.is::<dyn InferIntRange>(ir));
        let fallback = fallback.map(|op| op.name(ir).dialect());

        let redundant: Vec<_> =
            root.walk(ir).skip(1).filter_map(|op| Some((op, equal_operand(ir, &targets, op)?))).collect();
        self.bypassed.add(redundant.len());
        for (op, index) in redundant {
            ir.replace_all_uses(op.results(ir)[0], op.operands(ir)[index]);
        }
        self.replaced.add(substitute(ir, root, &|ir, value| find(ir, &targets, value, fallback))?);
        Greedy::new(&Patterns::new()).run(ir, root)?;
        Ok(())
    }
}

/// The ranges for one width of `index`.
struct Target {
    analysis: IntRanges,
    facts: Facts<Option<IntRange>>,
}

impl Target {
    fn new(solver: &Solver<'_>, index_width: u32) -> Result<Self> {
        let analysis = IntRanges { index_width };
        Ok(Self { analysis, facts: solver.forward(&analysis)? })
    }

    fn range(&self, value: Value) -> Option<IntRange> {
        *self.facts.get(value)?
    }
}

/// The position of the operand that the result of `op` equals on each target.
fn equal_operand(ir: &Ir, targets: &[Target; 2], op: Op) -> Option<usize> {
    let inference = op.cast::<dyn InferIntRange>(ir).filter(|_| op.results(ir).len() == 1)?;
    let [wide, narrow] = targets.each_ref().map(|target| {
        inference.equal_operand(ir, &mut Ranges { analysis: target.analysis, read: &mut |value| target.range(value) })
    });
    op.operands(ir).iter().position(|&operand| wide == Some(operand) && narrow == wide)
}

/// The constant that `value` is on each target. A dialect such as `scf` creates no integers, and `fallback` then does.
fn find(ir: &Ir, [wide, narrow]: &[Target; 2], value: Value, fallback: Option<&'static str>) -> Option<Finding> {
    let bits = wide.range(value)?.constant()?;
    let narrow_bits = narrow.range(value)?.constant()?;
    if bits.trunc(narrow_bits.width()) != narrow_bits || value.constant(ir).is_some() {
        return None;
    }
    let own = value.defining_op(ir).filter(|op| op.regions(ir).is_empty() && !op.is::<dyn Call>(ir));
    let dialect = own.map(|op| op.name(ir).dialect()).or(fallback)?;
    Some((IntegerAttr::new(value.ty(ir), bits).into(), dialect))
}
