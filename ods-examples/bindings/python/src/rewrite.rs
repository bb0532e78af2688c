//! The rewrite drivers, with patterns that are written in Python or in PDL.

use opdef::convert::{Conversion, Target};
use opdef::rewrite::{Greedy, Pattern, Patterns, Simplify, Strictness};
use opdef::{Ir, Op};
use opdef_pdl_interp::PdlPatterns;
use pyo3::prelude::*;

use crate::error::{Result, catching};
use crate::node::Node;
use crate::store::Lent;
use crate::work::{self, Job};

/// The patterns of a set.
#[derive(FromPyObject)]
struct PatternSet {
    /// Each function with its root and its label. It takes an op, and returns whether it has applied.
    #[pyo3(attribute("_functions"))]
    functions: Vec<(String, String, Py<PyAny>)>,
    #[pyo3(attribute("_pdl_module"))]
    pdl_module: Option<Node>,
}

impl PatternSet {
    fn compile(self, ir: &Ir) -> Result<Patterns> {
        let mut patterns = Patterns::new();
        for (root, label, function) in self.functions {
            let pattern = Pattern::for_name(ir.context().op_name(root), move |op, rewriter| {
                let call = |py: Python<'_>, node| function.call1(py, (node,))?.extract::<bool>(py);
                match Job::current().and_then(|job| job.call_on(Lent::Exclusive(rewriter), op, call)) {
                    Some(true) => Some(()),
                    Some(false) => None,
                    None => rewriter.fail(op.error(rewriter, "has a pattern that raised an exception")),
                }
            });
            patterns.add(pattern.label(label));
        }
        if let Some(module) = self.pdl_module {
            let module = module.op(ir)?;
            module.verify(ir)?;
            patterns.add_engine(PdlPatterns::load(ir, module)?);
        }
        Ok(patterns)
    }

    fn apply<T: Send>(
        self,
        py: Python<'_>,
        op: &Node,
        driver: impl FnOnce(&mut Ir, Op, &Patterns) -> Result<T> + Send,
    ) -> Result<T> {
        work::writing(py, &op.tree().context, |ir| {
            let patterns = self.compile(ir)?;
            op.tree().context().choose_threading(ir, true);
            let op = op.op(ir)?;
            // A driver that unwinds leaves its journal open. The end of the recording around it closes that.
            ir.record(|ir| catching(|| driver(ir, op, &patterns))).0
        })
    }
}

/// `GreedyRewriteConfig`, where a negative limit is none.
#[derive(FromPyObject)]
struct GreedyConfig {
    max_iterations: i64,
    max_num_rewrites: i64,
    use_top_down_traversal: bool,
    enable_folding: bool,
    enable_constant_cse: bool,
    #[pyo3(from_py_with = enum_value)]
    strictness: u8,
    #[pyo3(from_py_with = enum_value)]
    region_simplification_level: u8,
}

fn enum_value(case: &Bound<'_, PyAny>) -> PyResult<u8> {
    case.getattr("value")?.extract()
}

/// Returns whether the patterns have converged.
#[pyfunction]
fn apply_greedily(py: Python<'_>, op: Node, patterns: PatternSet, config: GreedyConfig) -> Result<bool> {
    let strictness = match config.strictness {
        0 => Strictness::AnyOp,
        1 => Strictness::ExistingAndNewOps,
        _ => Strictness::ExistingOps,
    };
    let simplify = match config.region_simplification_level {
        0 => Simplify::Disabled,
        1 => Simplify::Normal,
        _ => Simplify::Aggressive,
    };
    patterns.apply(py, &op, |ir, op, patterns| {
        let mut greedy = Greedy::new(patterns)
            .max_iterations(config.max_iterations.try_into().ok())
            .max_rewrites(config.max_num_rewrites.try_into().ok())
            .top_down(config.use_top_down_traversal)
            .fold(config.enable_folding)
            .merge_constants(config.enable_constant_cse)
            .strictness(strictness)
            .simplify(simplify);
        let outcome = greedy.run(ir, op)?;
        if let Some(warning) = outcome.warning {
            ir.emit(warning);
        }
        Ok(outcome.converged)
    })
}

#[pyfunction]
fn apply_once(py: Python<'_>, op: Node, patterns: PatternSet) -> Result<bool> {
    patterns.apply(py, &op, |ir, op, patterns| Ok(patterns.apply_once(ir, op)?))
}

/// `ops` and `dialects` say of each name whether it is legal.
#[pyfunction]
fn apply_conversion(
    py: Python<'_>,
    op: Node,
    patterns: PatternSet,
    ops: Vec<(String, bool)>,
    dialects: Vec<(String, bool)>,
    is_full: bool,
    folds: bool,
) -> Result<()> {
    patterns.apply(py, &op, |ir, op, patterns| {
        let mut target = Target::new();
        for &(ref name, is_legal) in &ops {
            target = target.name_legal_if(ir.context().op_name(name), move |_, _| is_legal);
        }
        for (name, is_legal) in &dialects {
            let names = [name.as_str()];
            target = if *is_legal { target.legal_dialects(names) } else { target.illegal_dialects(names) };
        }
        let conversion = Conversion::new(&target, patterns).fold(folds);
        Ok(if is_full { conversion.full(ir, op) } else { conversion.partial(ir, op) }?)
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, apply_greedily, apply_once, apply_conversion);
    Ok(())
}
