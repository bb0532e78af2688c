//! Sparse backward analysis.
//!
//! Every value starts at the bottom of the lattice. Each op is visited once, from the last to the first, and again
//! whenever a fact that it has read rises.

use opdef::prelude::*;
use smallvec::SmallVec;

use crate::graph::{Graph, Point};
use crate::lattice::{Arrival, Cell, Lattice};
use crate::solver::Reach;
use crate::sparse::{Known, Sparse};
use crate::worklist::Direction;

/// An analysis that learns of each value from its users.
pub trait Backward {
    /// What is needed of one value. The default is the bottom of the lattice: the fact of a value that has no user.
    type Fact: Lattice + Default;

    /// Sets what `op` needs of each operand. `needs` has an entry for each, which starts at the bottom. An op that the
    /// analysis does not know needs the top.
    ///
    /// The entries of operands that branches, region branches and calls only pass on are ignored, as the solver itself
    /// deals with those. The entries of a return count if the function may have unknown callers.
    fn transfer(&self, ir: &Ir, op: Op, known: &mut Known<'_, Self::Fact>, needs: &mut [Self::Fact]);
}

/// Runs `analysis` to its fixed point on what `allowed` has, with some cells starting at the facts of `seeds`.
pub(crate) fn solve<A: Backward>(
    ir: &Ir,
    graph: &Graph,
    allowed: &Reach,
    analysis: &A,
    seeds: impl IntoIterator<Item = (usize, A::Fact)>,
) -> Result<Vec<Cell<A::Fact>>> {
    let mut sparse = Sparse::new(ir, graph, Direction::Backward);
    for cell in &mut sparse.cells {
        cell.fact = Some(A::Fact::default());
    }
    for (cell, fact) in seeds {
        sparse.raise(cell, fact, Arrival::Edge, 0)?;
    }
    // The first node that has been visited. Adding the nodes one at a time keeps the worklist short.
    let mut frontier = graph.nodes.len();
    if let Some(last) = frontier.checked_sub(1) {
        sparse.worklist.push_node(last);
    }
    while let Some(task) = sparse.worklist.pop() {
        if let Some(link) = task.link {
            if allowed.edges[graph.links[link].edge] {
                sparse.carry(link)?;
            }
            continue;
        }
        // A value may have any number of users, so only what one of them adds on a later visit counts as a change.
        let arrival = if task.node < frontier { Arrival::Edge } else { Arrival::Transfer };
        if task.node < frontier {
            frontier = task.node;
            sparse.worklist.push_node(frontier.saturating_sub(1));
        }
        if allowed.nodes[task.node]
            && let Point::Op(op, _) = graph.nodes[task.node].point
        {
            visit(&mut sparse, analysis, task.node, op, arrival)?;
        }
    }
    Ok(sparse.cells)
}

fn visit<A: Backward>(
    sparse: &mut Sparse<'_, A::Fact>,
    analysis: &A,
    node: usize,
    op: Op,
    arrival: Arrival,
) -> Result<()> {
    let Sparse { ir, graph, .. } = *sparse;
    if graph.consumed(ir, node, op).next().is_none() {
        return Ok(());
    }
    let mut needs = SmallVec::<[A::Fact; 4]>::from_elem(A::Fact::default(), op.operands(ir).len());
    let mut read = |value| graph.cell(value).and_then(|cell| sparse.read(cell, node).cloned()).unwrap_or_default();
    analysis.transfer(ir, op, &mut Known::new(&mut read), &mut needs);
    for (index, cell) in graph.consumed(ir, node, op) {
        sparse.raise(cell, std::mem::take(&mut needs[index]), arrival, node)?;
    }
    Ok(())
}
