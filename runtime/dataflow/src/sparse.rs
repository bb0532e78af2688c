//! What the two sparse solvers share: a fact for each value, and who must hear when it rises.
//!
//! Dependencies are recorded as a transfer function reads, so it may look at any value, and is run again only if a
//! fact that it read has risen. Each link is a task of its own, so a change to one of a branch's many operands costs
//! constant time.

use std::fmt;

use opdef::{Ir, Result, Value};
use smallvec::SmallVec;

use crate::graph::{Adjacency, Graph};
use crate::lattice::{Arrival, Cell, Lattice, unsettled};
use crate::worklist::{Direction, Task, Worklist};

/// How many times one link may raise its target before it widens, though it is on no back edge. Without this, each of
/// `n` loops in a row could send a change through all that follow.
const BUSY: u8 = 16;

pub(crate) struct Sparse<'a, F> {
    pub(crate) ir: &'a Ir,
    pub(crate) graph: &'a Graph,
    pub(crate) worklist: Worklist,
    pub(crate) cells: Vec<Cell<F>>,
    direction: Direction,
    /// For each cell, the nodes that have read its present fact.
    readers: Vec<SmallVec<[u32; 4]>>,
    /// For each cell, the links that carry its fact on.
    links: Adjacency,
    /// For each link, how many times it has raised a fact.
    raises: Vec<u8>,
}

impl<'a, F: Lattice> Sparse<'a, F> {
    pub(crate) fn new(ir: &'a Ir, graph: &'a Graph, direction: Direction) -> Self {
        let count = graph.values.len();
        let origins = graph.links.iter().enumerate().map(|(index, link)| match direction {
            Direction::Forward => (link.source, index),
            Direction::Backward => (link.target, index),
        });
        Self {
            ir,
            graph,
            worklist: Worklist::new(graph, direction),
            cells: vec![Cell::EMPTY; count],
            direction,
            readers: vec![SmallVec::new(); count],
            links: Adjacency::new(count, origins),
            raises: vec![0; graph.links.len()],
        }
    }

    /// The fact of `cell`. The node `reader` is visited again when that rises.
    pub(crate) fn read(&mut self, cell: usize, reader: usize) -> Option<&F> {
        let reader = reader as u32;
        if self.readers[cell].last() != Some(&reader) {
            self.readers[cell].push(reader);
        }
        self.cells[cell].fact.as_ref()
    }

    /// Joins `fact`, which comes from `node`, into `cell`. Tells whether that rose.
    pub(crate) fn raise(&mut self, cell: usize, fact: F, arrival: Arrival, node: usize) -> Result<bool> {
        if !self.cells[cell].raise(fact, arrival) {
            return Ok(false);
        }
        if self.cells[cell].is_past_limit() {
            return Err(unsettled::<F>(self.graph.location(self.ir, node)));
        }
        for reader in self.readers[cell].drain(..) {
            self.worklist.push_node(reader as usize);
        }
        for &link in &self.links[cell] {
            self.worklist.push(Task { node: self.graph.edges[self.graph.links[link].edge].from, link: Some(link) });
        }
        Ok(true)
    }

    /// Carries a fact along the link at `index`.
    pub(crate) fn carry(&mut self, index: usize) -> Result<()> {
        let link = self.graph.links[index];
        let edge = &self.graph.edges[link.edge];
        let (origin, receiver) = match self.direction {
            Direction::Forward => (link.source, link.target),
            Direction::Backward => (link.target, link.source),
        };
        let Some(fact) = self.cells[origin].fact.clone() else { return Ok(()) };
        let arrival = match self.raises[index] {
            BUSY.. => Arrival::BusyEdge,
            _ if edge.is_back_edge() => Arrival::BackEdge,
            _ => Arrival::Edge,
        };
        if self.raise(receiver, fact, arrival, edge.from)? {
            self.raises[index] = self.raises[index].saturating_add(1);
        }
        Ok(())
    }
}

/// The facts so far, as a transfer function reads them. It is run again when one that it has read rises.
pub struct Known<'a, F> {
    read: &'a mut dyn FnMut(Value) -> F,
}

impl<'a, F> Known<'a, F> {
    pub(crate) fn new(read: &'a mut dyn FnMut(Value) -> F) -> Self {
        Self { read }
    }

    /// The fact of any value.
    pub fn get(&mut self, value: Value) -> F {
        (self.read)(value)
    }
}

impl<F> fmt::Debug for Known<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Known").finish_non_exhaustive()
    }
}
