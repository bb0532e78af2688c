//! The entry to all analyses, and what the sparse ones find.

use std::fmt;
use std::sync::Arc;

use opdef::{Block, Ir, Op, Result, Value};

use crate::graph::{Follow, Graph};
use crate::lattice::Cell;
use crate::{Backward, Constants, Dense, Forward, States, backward, dense, forward};

/// Which nodes and edges of a graph may be executed.
#[derive(Clone)]
pub(crate) struct Reach {
    pub(crate) nodes: Vec<bool>,
    pub(crate) edges: Vec<bool>,
}

impl Reach {
    /// All of `graph`, or nothing.
    pub(crate) fn new(graph: &Graph, is_reached: bool) -> Self {
        Self { nodes: vec![is_reached; graph.nodes.len()], edges: vec![is_reached; graph.edges.len()] }
    }
}

/// Runs analyses on what is inside one op.
///
/// It follows `Branch` and `RegionBranch` ops, and each `Call` to a `Callable` inside that op, with one fact for all
/// callers. The regions of any other op may run at any time and get any arguments. So may a function that is public,
/// or that something other than a call refers to.
///
/// Each analysis fails only if a fact [does not settle](crate::Lattice::MAX_CHANGES).
pub struct Solver<'a> {
    ir: &'a Ir,
    graph: Arc<Graph>,
    allowed: Reach,
}

impl<'a> Solver<'a> {
    /// A solver for the regions of `root`, which must be valid.
    pub fn new(ir: &'a Ir, root: impl Into<Op>) -> Self {
        let graph = Graph::new(ir, root.into(), Follow::All);
        Self { ir, allowed: Reach::new(&graph, true), graph: Arc::new(graph) }
    }

    /// Makes every analysis skip the edges and blocks that [constant propagation](Constants) shows are never executed.
    ///
    /// # Errors
    ///
    /// As for any analysis.
    pub fn without_dead_code(self) -> Result<Self> {
        Ok(Self { allowed: self.forward(&Constants)?.reach, ..self })
    }

    /// Runs a sparse forward analysis.
    ///
    /// # Errors
    ///
    /// If a fact does not settle.
    pub fn forward<A: Forward>(&self, analysis: &A) -> Result<Facts<A::Fact>> {
        let (cells, reach) = forward::solve(self.ir, &self.graph, &self.allowed, analysis)?;
        Ok(Facts { graph: Arc::clone(&self.graph), cells, reach })
    }

    /// Runs a sparse backward analysis.
    ///
    /// # Errors
    ///
    /// If a fact does not settle.
    pub fn backward<A: Backward>(&self, analysis: &A) -> Result<Facts<A::Fact>> {
        let cells = backward::solve(self.ir, &self.graph, &self.allowed, analysis, [])?;
        Ok(Facts { graph: Arc::clone(&self.graph), cells, reach: self.allowed.clone() })
    }

    /// Runs a dense analysis, in its direction.
    ///
    /// # Errors
    ///
    /// If a state does not settle.
    pub fn dense<A: Dense>(&self, analysis: &A) -> Result<States<A::State>> {
        dense::solve(self.ir, &self.graph, &self.allowed, analysis)
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("points", &self.graph.nodes.len()).finish_non_exhaustive()
    }
}

/// What a sparse analysis has found. It describes the IR as it was, and may be kept while that changes.
pub struct Facts<F> {
    graph: Arc<Graph>,
    cells: Vec<Cell<F>>,
    reach: Reach,
}

impl<F> Facts<F> {
    /// The fact of `value`. There is none for a value that is never computed, or that the solver has not seen.
    pub fn get(&self, value: Value) -> Option<&F> {
        self.cells[self.graph.cell(value)?].fact.as_ref()
    }

    /// Whether control may get to `block`. That is so for any block that the solver has not seen.
    pub fn is_executable(&self, block: Block) -> bool {
        self.graph.start(block).is_none_or(|node| self.reach.nodes[node])
    }
}

impl<F> fmt::Debug for Facts<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Facts").field("values", &self.cells.len()).finish_non_exhaustive()
    }
}
