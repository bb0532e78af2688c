//! Dense analysis, which keeps a state for each program point.
//!
//! The state of a node is the one just before it, in either direction. So the state after an op is that of the node
//! that follows it in its block.

use std::fmt;
use std::sync::Arc;

use opdef::prelude::*;

use crate::graph::{Adjacency, Graph, Point, Role};
use crate::lattice::{Arrival, Cell, Lattice, unsettled};
use crate::solver::Reach;
use crate::worklist::{Direction, Worklist};

/// An analysis of something that ops change as they run, such as the contents of memory.
pub trait Dense {
    /// What is known at one program point.
    type State: Lattice;

    /// The way that states travel.
    const DIRECTION: Direction;

    /// The state where control comes from unknown code or, going backward, where it leaves for such code.
    fn boundary(&self) -> Self::State;

    /// Turns the state on one side of `op` into that on the other.
    ///
    /// It is not asked about a call that the solver follows, nor about a region branch op that has only the effects
    /// of its regions. For any other op with regions, it also runs between each two runs of a region.
    fn transfer(&self, ir: &Ir, op: Op, state: &mut Self::State);
}

/// What a [`Dense`] analysis has found.
pub struct States<S> {
    graph: Arc<Graph>,
    cells: Vec<Cell<S>>,
}

impl<S> States<S> {
    /// The state just before `op`, unless the analysis did not get there.
    pub fn before(&self, op: impl Into<Op>) -> Option<&S> {
        self.cells[self.graph.op_node(op.into())?].fact.as_ref()
    }

    /// The state just after `op`, unless the analysis did not get there.
    pub fn after(&self, op: impl Into<Op>) -> Option<&S> {
        self.cells[self.graph.nodes[self.graph.op_node(op.into())?].next()].fact.as_ref()
    }
}

impl<S> fmt::Debug for States<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("States").field("points", &self.cells.len()).finish_non_exhaustive()
    }
}

pub(crate) fn solve<A: Dense>(ir: &Ir, graph: &Arc<Graph>, allowed: &Reach, analysis: &A) -> Result<States<A::State>> {
    let mut run = Run {
        ir,
        graph,
        analysis,
        downstream: downstream(graph, allowed, A::DIRECTION),
        cells: vec![Cell::EMPTY; graph.nodes.len()],
        worklist: Worklist::new(graph, A::DIRECTION),
    };
    if A::DIRECTION == Direction::Forward {
        run.settle_from(&graph.entries)?;
    } else {
        run.settle_from(&graph.exits)?;
        // An infinite loop leads to no exit, and neither does a function that nothing calls.
        for node in (0..graph.nodes.len()).rev() {
            if allowed.nodes[node] && run.cells[node].fact.is_none() {
                run.settle_from(&[node])?;
            }
        }
    }
    Ok(States { graph: Arc::clone(graph), cells: run.cells })
}

/// For each node, those to which its state goes next.
fn downstream(graph: &Graph, allowed: &Reach, direction: Direction) -> Adjacency {
    let falls_through = |&node: &usize| {
        allowed.nodes[node]
            && matches!(graph.nodes[node].point, Point::Start(_) | Point::Resume(_) | Point::Op(_, Role::Plain))
    };
    let steps = (0..graph.nodes.len()).filter(falls_through).map(|node| (node, node + 1));
    let edges = graph.edges.iter().zip(&allowed.edges).filter(|(_, is_allowed)| **is_allowed);
    let pairs = steps.chain(edges.map(|(edge, _)| (edge.from, edge.to))).map(|(from, to)| match direction {
        Direction::Forward => (from, to),
        Direction::Backward => (to, from),
    });
    Adjacency::new(graph.nodes.len(), pairs)
}

struct Run<'a, A: Dense> {
    ir: &'a Ir,
    graph: &'a Graph,
    analysis: &'a A,
    downstream: Adjacency,
    cells: Vec<Cell<A::State>>,
    worklist: Worklist,
}

impl<A: Dense> Run<'_, A> {
    fn settle_from(&mut self, boundary: &[usize]) -> Result<()> {
        for &node in boundary {
            self.raise(node, self.analysis.boundary(), Arrival::Edge)?;
        }
        while let Some(task) = self.worklist.pop() {
            for position in 0..self.downstream[task.node].len() {
                self.step(task.node, self.downstream[task.node][position])?;
            }
        }
        Ok(())
    }

    fn step(&mut self, node: usize, next: usize) -> Result<()> {
        let Some(mut state) = self.cells[node].fact.clone() else { return Ok(()) };
        let (from, to) = match A::DIRECTION {
            Direction::Forward => (node, next),
            Direction::Backward => (next, node),
        };
        if let Point::Op(op, role) = self.graph.nodes[from].point {
            let only_branches = role == Role::RegionBranch && op.has_trait::<RecursiveMemoryEffects>(self.ir);
            if role != Role::Call && !only_branches {
                self.analysis.transfer(self.ir, op, &mut state);
            }
        }
        self.raise(next, state, if to <= from { Arrival::BackEdge } else { Arrival::Edge })
    }

    fn raise(&mut self, node: usize, state: A::State, arrival: Arrival) -> Result<()> {
        if self.cells[node].raise(state, arrival) {
            self.worklist.push_node(node);
        }
        if self.cells[node].is_past_limit() {
            return Err(unsettled::<A::State>(self.graph.location(self.ir, node)));
        }
        Ok(())
    }
}
