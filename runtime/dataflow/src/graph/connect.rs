//! Adding the edges and links to a graph whose nodes and cells are numbered.

use std::ops::Range;

use opdef::ir::Use;
use opdef::prelude::*;

use super::calls::{Calls, exit_blocks};
use super::{Adjacency, Edge, Graph, Link, Point, Role};

const NUMBERED: &str = "all that is inside the root is numbered";

pub(super) fn connect(ir: &Ir, root: Op, calls: &Calls, graph: &mut Graph) {
    let mut connector = Connector { ir, graph, produced: Vec::new() };
    for &region in root.regions(ir) {
        connector.expose_entry(region);
        for block in exit_blocks(ir, region) {
            let end = connector.end(block);
            connector.graph.exits.push(end);
        }
    }
    for node in 0..connector.graph.nodes.len() {
        match connector.graph.nodes[node].point {
            Point::Op(op, Role::Call) => connector.call(node, op, calls.followed[&op].clone()),
            Point::Op(op, Role::RegionBranch) => connector.region_branch(node, op),
            Point::Op(op, Role::Opaque) => connector.opaque(node, op),
            Point::Op(op, Role::Callable) => connector.callable(node, op),
            Point::End(block) => connector.branch(node, block),
            _ => {}
        }
    }
    let produced = connector.produced;
    let count = graph.nodes.len();
    graph.produced = Adjacency::new(count, produced.iter().copied());
    graph.edges_from = Adjacency::new(count, graph.edges.iter().enumerate().map(|(index, edge)| (edge.from, index)));
}

struct Connector<'a> {
    ir: &'a Ir,
    graph: &'a mut Graph,
    /// Pairs of a node and a cell that it produces.
    produced: Vec<(usize, usize)>,
}

impl Connector<'_> {
    fn branch(&mut self, end: usize, block: Block) {
        let ir = self.ir;
        let Some(op) = block.last_op(ir).filter(|op| !op.successors(ir).is_empty()) else { return };
        let branch = op.cast::<dyn Branch>(ir);
        let mut forwarded = Vec::new();
        if let Some(branch) = branch {
            branch.for_each_forwarded(ir, &mut |operands| forwarded.push(operands));
        }
        for (index, &successor) in op.successors(ir).iter().enumerate() {
            let operands = forwarded.get(index).cloned().unwrap_or(0..0);
            let arguments = successor.arguments(ir);
            let (produced, passed) = arguments.split_at(arguments.len().saturating_sub(operands.len()));
            self.add_edge(end, self.start(successor));
            self.pass_values(op, operands, passed);
            self.produce(self.node(op), produced);
        }
    }

    fn region_branch(&mut self, node: usize, op: Op) {
        let ir = self.ir;
        let Some(branch) = op.cast::<dyn RegionBranch>(ir) else { return };
        branch.for_each_edge(ir, &mut |edge| {
            let from = if edge.source == op { node } else { self.graph.nodes[self.node(edge.source)].next() };
            let entry = match edge.target {
                Place::Region(region) => region.entry(ir),
                Place::Parent => None,
            };
            let (to, receivers) = match entry {
                Some(entry) => (self.start(entry), entry.arguments(ir)),
                None => (self.graph.nodes[node].resume(), op.results(ir)),
            };
            self.add_edge(from, to);
            self.pass_values(edge.source, edge.operands, edge.inputs);
            // The inputs are a subsequence of the receivers.
            let mut inputs = edge.inputs.iter().peekable();
            for receiver in receivers {
                if inputs.next_if_eq(&receiver).is_none() {
                    self.produce(node, &[*receiver]);
                }
            }
        });
    }

    /// Each region leads back to the op, which may then run any region or go on.
    fn opaque(&mut self, node: usize, op: Op) {
        let ir = self.ir;
        self.add_edge(node, self.graph.nodes[node].resume());
        for &region in op.regions(ir) {
            let Some(entry) = region.entry(ir) else { continue };
            self.add_edge(node, self.start(entry));
            self.produce(node, entry.arguments(ir));
            for block in exit_blocks(ir, region) {
                self.add_edge(self.end(block), node);
            }
        }
    }

    fn callable(&mut self, node: usize, op: Op) {
        let ir = self.ir;
        let region = op.regions(ir)[0];
        let function = &self.graph.functions[&op];
        let exit = function.exit;
        let results = function.results.clone();
        let is_exposed = function.is_exposed;
        self.add_edge(node, self.graph.nodes[node].resume());
        for block in exit_blocks(ir, region) {
            self.add_edge(self.end(block), exit);
            let Some(last) = block.last_op(ir) else { continue };
            for (index, result) in results.clone().enumerate() {
                // What unknown callers get counts as used by the return itself.
                self.pass(Use { op: last, index }, result, !is_exposed);
            }
        }
        if is_exposed {
            self.expose_entry(region);
            self.graph.exits.push(exit);
        }
    }

    fn call(&mut self, node: usize, op: Op, (callee, arguments): (Op, Range<usize>)) {
        let ir = self.ir;
        let Some(entry) = callee.regions(ir)[0].entry(ir) else { return };
        self.add_edge(node, self.start(entry));
        self.pass_values(op, arguments, entry.arguments(ir));

        let function = &self.graph.functions[&callee];
        let exit = function.exit;
        let returned = function.results.clone();
        self.graph.returns.insert(node, self.graph.edges.len());
        self.add_edge(exit, self.graph.nodes[node].resume());
        if returned.is_empty() {
            self.produce(node, op.results(ir));
        }
        for (source, &result) in returned.zip(op.results(ir)) {
            self.add_link(source, self.cell(result), None);
        }
    }

    fn expose_entry(&mut self, region: Region) {
        let Some(entry) = region.entry(self.ir) else { return };
        self.graph.entries.push(self.start(entry));
        for &argument in entry.arguments(self.ir) {
            self.graph.unknown.push(self.cell(argument));
        }
    }

    fn add_edge(&mut self, from: usize, to: usize) {
        let first = self.graph.links.len();
        self.graph.edges.push(Edge { from, to, links: first..first });
    }

    /// Adds a link to the latest edge.
    fn add_link(&mut self, source: usize, target: usize, operand: Option<Use>) {
        let edge = self.graph.edges.len() - 1;
        self.graph.links.push(Link { source, target, edge, operand });
        self.graph.edges[edge].links.end += 1;
    }

    /// Links the `operands` of `op` to `receivers`. A receiver of another type gets a converted value, so the op
    /// produces it.
    fn pass_values(&mut self, op: Op, operands: Range<usize>, receivers: &[Value]) {
        let ir = self.ir;
        for (index, &receiver) in operands.zip(receivers) {
            let is_same_type = op.operands(ir)[index].ty(ir) == receiver.ty(ir);
            if is_same_type {
                self.pass(Use { op, index }, self.cell(receiver), true);
            } else {
                self.produce(self.node(op), &[receiver]);
            }
        }
    }

    fn pass(&mut self, operand: Use, target: usize, is_only_passed: bool) {
        self.add_link(self.cell(operand.op.operands(self.ir)[operand.index]), target, Some(operand));
        let first = self.graph.nodes[self.node(operand.op)].first_operand as usize;
        self.graph.is_passed[first + operand.index] = is_only_passed;
    }

    fn produce(&mut self, node: usize, values: &[Value]) {
        for &value in values {
            self.produced.push((node, self.cell(value)));
        }
    }

    fn cell(&self, value: Value) -> usize {
        self.graph.cell(value).expect(NUMBERED)
    }

    fn node(&self, op: Op) -> usize {
        self.graph.op_node(op).expect(NUMBERED)
    }

    fn start(&self, block: Block) -> usize {
        self.graph.start(block).expect(NUMBERED)
    }

    fn end(&self, block: Block) -> usize {
        self.graph.nodes[block.last_op(self.ir).map_or_else(|| self.start(block), |last| self.node(last))].next()
    }
}
