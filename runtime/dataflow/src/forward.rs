//! Sparse forward analysis, with executable edges, after Wegman and Zadeck.
//!
//! The analysis is optimistic. A block is not visited until an executable edge leads to it, an op is not evaluated
//! until all operands that it uses have facts, and only executable edges carry facts.

use opdef::prelude::*;
use smallvec::SmallVec;

use crate::graph::{Graph, Point, Role};
use crate::lattice::{Arrival, Cell, Lattice};
use crate::solver::Reach;
use crate::sparse::{Known, Sparse};
use crate::worklist::{Direction, Task};

/// An analysis that learns of each value from the values that it is computed from.
pub trait Forward {
    /// What is known of one value.
    type Fact: Lattice;

    /// What holds of `value` whatever it is: the top of the lattice.
    fn unknown(&self, ir: &Ir, value: Value) -> Self::Fact;

    /// What holds of `value`, which `op` produces. `None` stands for [`unknown`](Self::unknown).
    ///
    /// The value is a result, or a block argument to which no operand is passed, such as an induction variable. The
    /// solver itself deals with the values that branches, region branches and calls pass on.
    fn transfer(&self, ir: &Ir, op: Op, value: Value, known: &mut Known<'_, Self::Fact>) -> Option<Self::Fact>;

    /// The constant that `fact` shows `value` to be, if any. It decides which way a branch on the value goes.
    #[expect(unused_variables, reason = "the names document the default's parameters")]
    fn constant(&self, ir: &Ir, value: Value, fact: &Self::Fact) -> Option<Attribute> {
        None
    }
}

/// Runs `analysis` to its fixed point on the edges that `allowed` has. Returns the facts, and what was reached.
pub(crate) fn solve<A: Forward>(
    ir: &Ir,
    graph: &Graph,
    allowed: &Reach,
    analysis: &A,
) -> Result<(Vec<Cell<A::Fact>>, Reach)> {
    let sparse = Sparse::new(ir, graph, Direction::Forward);
    let mut run = Run { ir, graph, allowed, analysis, sparse, reach: Reach::new(graph, false) };
    for &cell in &graph.unknown {
        run.sparse.cells[cell].fact = graph.values[cell].map(|value| analysis.unknown(ir, value));
    }
    for &entry in &graph.entries {
        run.arrive(entry);
    }
    while let Some(task) = run.sparse.worklist.pop() {
        match task.link {
            Some(link) if run.reach.edges[graph.links[link].edge] => run.sparse.carry(link)?,
            Some(_) => {}
            None => run.visit(task.node)?,
        }
    }
    Ok((run.sparse.cells, run.reach))
}

type Constants = SmallVec<[Option<Attribute>; 4]>;

struct Run<'a, A: Forward> {
    ir: &'a Ir,
    graph: &'a Graph,
    allowed: &'a Reach,
    analysis: &'a A,
    sparse: Sparse<'a, A::Fact>,
    reach: Reach,
}

impl<A: Forward> Run<'_, A> {
    fn arrive(&mut self, node: usize) {
        if !std::mem::replace(&mut self.reach.nodes[node], true) {
            self.sparse.worklist.push_node(node);
        }
    }

    fn take(&mut self, index: usize) {
        if !self.allowed.edges[index] || std::mem::replace(&mut self.reach.edges[index], true) {
            return;
        }
        let edge = &self.graph.edges[index];
        for link in edge.links.clone() {
            self.sparse.worklist.push(Task { node: edge.from, link: Some(link) });
        }
        self.arrive(edge.to);
    }

    /// Takes the edges from `node` to one of `targets`, or to anywhere if those are not known.
    fn leave(&mut self, node: usize, targets: Option<&[usize]>) {
        let graph = self.graph;
        for &edge in &graph.edges_from[node] {
            if targets.is_none_or(|targets| targets.binary_search(&graph.edges[edge].to).is_ok()) {
                self.take(edge);
            }
        }
    }

    fn visit(&mut self, node: usize) -> Result<()> {
        let graph = self.graph;
        match graph.nodes[node].point {
            Point::Start(_) => self.arrive(node + 1),
            Point::Op(op, role) => {
                self.arrive(graph.nodes[node].next());
                self.visit_op(node, op, role)?;
            }
            Point::Resume(_) => {}
            Point::End(block) => self.visit_end(node, block),
            Point::Exit(_) => {
                for &edge in &graph.edges_from[node] {
                    // A call has no nodes between its own and its `Resume`.
                    if self.reach.nodes[graph.edges[edge].to - 1] {
                        self.take(edge);
                    }
                }
            }
        }
        Ok(())
    }

    fn visit_op(&mut self, node: usize, op: Op, role: Role) -> Result<()> {
        let ir = self.ir;
        let graph = self.graph;
        match role {
            Role::Plain => {}
            Role::RegionBranch => self.enter_regions(node, op),
            Role::Opaque | Role::Callable => self.leave(node, None),
            Role::Call => {
                self.leave(node, None);
                let back = graph.returns[&node];
                if self.reach.nodes[graph.edges[back].from] {
                    self.take(back);
                }
            }
        }
        let results = if role.receives_results() { &[] } else { op.results(ir) };
        let produced = &graph.produced[node];
        if results.is_empty() && produced.is_empty() || !self.has_operands(node, op) {
            return Ok(());
        }
        for cell in results.iter().filter_map(|&result| graph.cell(result)).chain(produced.iter().copied()) {
            let Some(value) = graph.values[cell] else { continue };
            let fact = self.transfer(node, op, value);
            self.sparse.raise(cell, fact, Arrival::Transfer, node)?;
        }
        Ok(())
    }

    /// Whether each operand that `op` uses has a fact. If not, the node is visited again once it has.
    fn has_operands(&mut self, node: usize, op: Op) -> bool {
        let missing = self.graph.consumed(self.ir, node, op).find(|&(_, cell)| self.sparse.cells[cell].fact.is_none());
        missing.is_none_or(|(_, cell)| self.sparse.read(cell, node).is_some())
    }

    fn transfer(&mut self, node: usize, op: Op, value: Value) -> A::Fact {
        let Self { ir, graph, analysis, .. } = *self;
        let mut read = |value| {
            let fact = graph.cell(value).and_then(|cell| self.sparse.read(cell, node).cloned());
            fact.unwrap_or_else(|| analysis.unknown(ir, value))
        };
        analysis.transfer(ir, op, value, &mut Known::new(&mut read)).unwrap_or_else(|| analysis.unknown(ir, value))
    }

    /// The constants among the operands that `op` uses, once all of those have facts.
    fn constants(&mut self, op: Op, reader: usize) -> Option<Constants> {
        let Self { ir, graph, analysis, .. } = *self;
        let operands = op.operands(ir);
        let mut constants = Constants::from_elem(None, operands.len());
        for (index, cell) in graph.consumed(ir, graph.op_node(op)?, op) {
            let fact = self.sparse.read(cell, reader)?;
            constants[index] = analysis.constant(ir, operands[index], fact).or_else(|| operands[index].constant(ir));
        }
        Some(constants)
    }

    /// The node of a place of the region branch op at `holder`.
    fn node_of(&self, holder: usize, place: Place) -> usize {
        let entry = match place {
            Place::Region(region) => region.entry(self.ir),
            Place::Parent => None,
        };
        entry.and_then(|entry| self.graph.start(entry)).unwrap_or(self.graph.nodes[holder].resume())
    }

    fn enter_regions(&mut self, node: usize, op: Op) {
        let Some(branch) = op.cast::<dyn RegionBranch>(self.ir) else { return };
        let Some(constants) = self.constants(op, node) else { return };
        let places = branch.first_places(self.ir, &constants);
        let mut targets: SmallVec<[usize; 4]> = places.iter().map(|&place| self.node_of(node, place)).collect();
        targets.sort_unstable();
        self.leave(node, Some(&targets));
    }

    fn visit_end(&mut self, node: usize, block: Block) {
        let has_choice = self.graph.edges_from[node].len() > 1;
        let Some(last) = block.last_op(self.ir).filter(|_| has_choice) else { return self.leave(node, None) };
        let Some(constants) = self.constants(last, node) else { return };
        let target = self.taken_target(last, &constants);
        self.leave(node, target.as_ref().map(std::slice::from_ref));
    }

    fn taken_target(&self, terminator: Op, constants: &[Option<Attribute>]) -> Option<usize> {
        let ir = self.ir;
        if let Some(branch) = terminator.cast::<dyn Branch>(ir) {
            return self.graph.start(branch.taken_successor(ir, constants)?);
        }
        let place = terminator.cast::<dyn RegionBranchTerminator>(ir)?.taken_place(ir, constants)?;
        Some(self.node_of(self.graph.op_node(terminator.parent(ir)?)?, place))
    }
}
