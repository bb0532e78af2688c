//! Giving each program point a node, and each value a cell.

use opdef::prelude::*;
use opdef::stack;
use rustc_hash::FxHashSet;

use super::calls::{Calls, body, exit_blocks, returns_results};
use super::{Follow, Function, Graph, Node, Point, Role};

/// A graph with no edges yet.
pub(super) fn number(ir: &Ir, root: Op, calls: &Calls, follow: Follow) -> Graph {
    let mut numbering = Numbering { ir, root, calls, follow, graph: Graph::default() };
    numbering.regions(root);
    numbering.graph
}

fn narrow(number: usize) -> u32 {
    u32::try_from(number).expect("a program has fewer than 2^32 ops and values")
}

struct Numbering<'a> {
    ir: &'a Ir,
    root: Op,
    calls: &'a Calls,
    follow: Follow,
    graph: Graph,
}

impl Numbering<'_> {
    fn regions(&mut self, op: Op) {
        let ir = self.ir;
        for &region in op.regions(ir) {
            match region.single_block(ir) {
                Some(block) => self.block(block),
                None => reverse_post_order(ir, region).into_iter().for_each(|block| self.block(block)),
            }
        }
    }

    fn block(&mut self, block: Block) {
        let ir = self.ir;
        let start = self.add_node(Point::Start(block));
        self.graph.block_nodes[block] = Some(narrow(start));
        for &argument in block.arguments(ir) {
            self.add_cell(argument);
        }
        for op in block.ops(ir) {
            self.op(op);
        }
        self.add_node(Point::End(block));
    }

    fn op(&mut self, op: Op) {
        let ir = self.ir;
        let role = self.role(op);
        let node = self.add_node(Point::Op(op, role));
        self.graph.op_nodes[op] = Some(narrow(node));
        for &operand in op.operands(ir) {
            self.graph.is_passed.push(false);
            if let Some(cell) = self.add_cell(operand)
                && !self.is_own_constant(operand)
            {
                self.graph.unknown.push(cell);
            }
        }
        if role != Role::Plain {
            stack::grow(|| self.regions(op));
            if role == Role::Callable {
                self.add_function(op);
            }
            self.add_node(Point::Resume(op));
        }
        for &result in op.results(ir) {
            self.add_cell(result);
        }
        self.graph.nodes[node].next = narrow(self.graph.nodes.len());
    }

    /// Whether `value` is a constant inside the root. That is on no cycle, so a use before it can wait for it.
    fn is_own_constant(&self, value: Value) -> bool {
        let ir = self.ir;
        value.defining_op(ir).is_some_and(|op| op.has_trait::<ConstantLike>(ir) && self.root.contains(ir, op))
    }

    fn role(&self, op: Op) -> Role {
        let ir = self.ir;
        if op.regions(ir).is_empty() {
            return if self.calls.followed.contains_key(&op) { Role::Call } else { Role::Plain };
        }
        if body(ir, op).is_some() {
            return Role::Callable;
        }
        let Some(branch) = op.cast::<dyn RegionBranch>(ir) else { return Role::Opaque };
        let passes_values = |last: Op| last.has_trait::<ReturnLike>(ir) || last.is::<dyn RegionBranchTerminator>(ir);
        let mut exits = op.regions(ir).iter().flat_map(|&region| exit_blocks(ir, region));
        let is_followed = self.follow == Follow::All || branch.is_resizable(ir);
        if is_followed && exits.all(|block| block.last_op(ir).is_some_and(passes_values)) {
            Role::RegionBranch
        } else {
            Role::Opaque
        }
    }

    fn add_function(&mut self, op: Op) {
        let ir = self.ir;
        let exit = self.add_node(Point::Exit(op));
        let first = self.graph.values.len();
        if let Some(callable) = op.cast::<dyn Callable>(ir).filter(|_| returns_results(ir, op)) {
            self.graph.values.resize(first + callable.signature(ir).results().len(), None);
        }
        let results = first..self.graph.values.len();
        self.graph.functions.insert(op, Function { exit, results, is_exposed: !self.calls.hidden.contains(&op) });
    }

    fn add_node(&mut self, point: Point) -> usize {
        let node = self.graph.nodes.len();
        self.graph.nodes.push(Node {
            point,
            next: narrow(node + 1),
            first_operand: narrow(self.graph.is_passed.len()),
        });
        node
    }

    /// Gives `value` a cell and returns that, unless it has one.
    fn add_cell(&mut self, value: Value) -> Option<usize> {
        let known = &mut self.graph.cells[value];
        if known.is_some() {
            return None;
        }
        let cell = self.graph.values.len();
        *known = Some(narrow(cell));
        self.graph.values.push(Some(value));
        Some(cell)
    }
}

/// The blocks that the entry reaches, in reverse post-order, and then the others.
fn reverse_post_order(ir: &Ir, region: Region) -> Vec<Block> {
    let Some(entry) = region.entry(ir) else { return Vec::new() };
    let mut seen = FxHashSet::from_iter([entry]);
    let mut path = vec![(entry, entry.successors(ir).iter())];
    let mut order = Vec::new();
    while let Some((block, successors)) = path.last_mut() {
        // The first successor is searched last, to come first. It is usually the body of a loop, and not its exit.
        match successors.next_back() {
            Some(&next) if seen.insert(next) => path.push((next, next.successors(ir).iter())),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order.extend(region.blocks(ir).filter(|block| !seen.contains(block)));
    order
}
