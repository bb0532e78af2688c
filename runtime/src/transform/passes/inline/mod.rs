//! Inlining every call that can be, callees first.

mod cycles;
mod schedule;
mod uses;

use self::schedule::Schedule;
use crate::pass::{Pass, Pipeline, Run, Statistic};
use crate::traits::SymbolTable;
use crate::{Ir, Op, OpName, Result};

/// Replaces calls with the bodies that they call, and erases the private callables that this leaves unused.
#[derive(Debug, Pass)]
#[pass(name = "inline")]
pub struct Inline {
    /// The passes to run on each callable, before and after inlining into it.
    #[pass(default = "canonicalize")]
    default_pipeline: String,
    /// Pipelines for particular kinds of callable, in place of the default one, such as `func.func(cse)`.
    op_pipelines: Vec<String>,
    /// How often to run the pipeline and then inline, on callables that call each other.
    #[pass(default = 4)]
    max_iterations: usize,
    /// Leave a call if its callee has more than this many ops for each 100 of its caller.
    inlining_threshold: Option<usize>,
    /// Stop, with a warning, before the IR has grown by more than this many ops.
    #[pass(default = 1_000_000)]
    growth_limit: usize,
    /// Calls inlined.
    inlined: Statistic,
}

impl Run for Inline {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let count = self.inline_all(ir, root)?;
        self.inlined.add(count);
        Ok(())
    }
}

/// Does the work of [`Inline`] inside `root`, with no pipeline in between, and returns how many calls it inlined.
///
/// # Errors
///
/// If `root` is no symbol table.
pub fn inline(ir: &mut Ir, root: Op) -> Result<usize> {
    Inline { default_pipeline: String::new(), ..Inline::default() }.inline_all(ir, root)
}

impl Inline {
    fn inline_all(&self, ir: &mut Ir, root: Op) -> Result<usize> {
        if !root.has_trait::<SymbolTable>(ir) {
            return Err(root.error(ir, " was scheduled to run under the inliner, but does not define a symbol table"));
        }
        let pipelines = Pipelines::parse(self, ir).map_err(|error| error.or_at(root.location(ir)))?;
        Schedule::new(ir, root, self, &pipelines).run(ir)
    }
}

/// What to run on the callables.
struct Pipelines {
    default: Pipeline,
    by_op: Vec<(OpName, Pipeline)>,
}

impl Pipelines {
    fn parse(options: &Inline, ir: &Ir) -> Result<Self> {
        let mut default = Pipeline::parse_passes(&options.default_pipeline, ir.context())?;
        default.verify_each(false);
        let mut by_op = Vec::new();
        for text in &options.op_pipelines {
            let mut pipeline = Pipeline::parse(text, ir.context())?;
            pipeline.verify_each(false);
            if let Some(anchor) = pipeline.anchor {
                by_op.push((anchor, pipeline));
            }
        }
        Ok(Self { default, by_op })
    }

    fn get(&self, name: OpName) -> Option<&Pipeline> {
        let own = self.by_op.iter().find(|(anchor, _)| *anchor == name).map(|(_, pipeline)| pipeline);
        let pipeline = own.unwrap_or(&self.default);
        if pipeline.is_empty() { None } else { Some(pipeline) }
    }
}
