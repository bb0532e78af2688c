//! The call graph, and its strongly connected components.
//!
//! Nodes are numbered in pre-order, and no edge is stored twice. The graph is a snapshot, which edits to the IR do not
//! update.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::strong_components;
use crate::interfaces::{Call, Callable};
use crate::symbols::SymbolTables;
use crate::traits::SymbolTable;
use crate::{Ir, Op, stack};

/// The [`Callable`] ops that have a body, and the [`Call`]s between them, as they were when the graph was made.
///
/// A callable also counts as calling those that are nested in it. A call to a declaration, or to something
/// unknown, makes no edge.
#[derive(Clone, Debug, Default)]
pub struct CallGraph {
    nodes: Vec<Node>,
    indices: FxHashMap<Op, usize>,
    edges: FxHashSet<(usize, usize)>,
    symbol_tables: Vec<Op>,
}

#[derive(Clone, Debug)]
struct Node {
    op: Op,
    is_nested: bool,
    holds_callables: bool,
    /// Nested callables first, then callees in the order of their first call.
    targets: Vec<usize>,
}

impl CallGraph {
    /// The graph of `root` and everything in it.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut graph = Self::default();
        let mut calls = Vec::new();
        let mut symbols = SymbolTables::new();
        graph.add_nodes(ir, root, None, &mut calls);
        for (caller, call) in calls {
            let callee = call.cast::<dyn Call>(ir).and_then(|call| call.resolve_callee(ir, &mut symbols));
            if let Some(&callee) = callee.and_then(|callee| graph.indices.get(&callee)) {
                graph.add_edge(caller, callee);
            }
        }
        graph
    }

    fn add_nodes(&mut self, ir: &Ir, op: Op, mut holder: Option<usize>, calls: &mut Vec<(usize, Op)>) {
        if op.is::<dyn Call>(ir) {
            if let Some(caller) = holder {
                calls.push((caller, op));
            }
            self.symbol_tables.extend(op.walk(ir).filter(|op| op.has_trait::<SymbolTable>(ir)));
            return;
        }
        if op.regions(ir).is_empty() {
            return;
        }
        if op.has_trait::<SymbolTable>(ir) {
            self.symbol_tables.push(op);
        }
        op.warm_up(ir);
        if op.cast::<dyn Callable>(ir).is_some_and(|callable| callable.callable_region(ir).is_some()) {
            let index = self.nodes.len();
            self.nodes.push(Node { op, is_nested: holder.is_some(), holds_callables: false, targets: Vec::new() });
            self.indices.insert(op, index);
            if let Some(outer) = holder {
                self.nodes[outer].holds_callables = true;
                self.add_edge(outer, index);
            }
            holder = Some(index);
        }
        stack::grow(|| op.children(ir).for_each(|child| self.add_nodes(ir, child, holder, calls)));
    }

    fn add_edge(&mut self, from: usize, to: usize) {
        if self.edges.insert((from, to)) {
            self.nodes[from].targets.push(to);
        }
    }

    fn node(&self, op: Op) -> Option<&Node> {
        self.indices.get(&op).map(|&index| &self.nodes[index])
    }

    /// Every callable, in the order of the IR.
    pub fn callables(&self) -> impl Iterator<Item = Op> {
        self.nodes.iter().map(|node| node.op)
    }

    /// Whether `op` is one of the [callables](Self::callables).
    pub fn contains(&self, op: Op) -> bool {
        self.indices.contains_key(&op)
    }

    /// What `caller` calls or holds, each once.
    pub fn callees(&self, caller: Op) -> impl Iterator<Item = Op> {
        self.node(caller).into_iter().flat_map(|node| &node.targets).map(|&target| self.nodes[target].op)
    }

    /// Whether `callee` is among the [callees](Self::callees) of `caller`.
    pub fn calls(&self, caller: Op, callee: Op) -> bool {
        self.indices.get(&caller).zip(self.indices.get(&callee)).is_some_and(|(&a, &b)| self.edges.contains(&(a, b)))
    }

    /// Where `op` is among the [callables](Self::callables).
    pub(crate) fn position(&self, op: Op) -> Option<usize> {
        self.indices.get(&op).copied()
    }

    /// Every symbol table in the root, which may be one itself. Finding them apart would take a second walk.
    pub(crate) fn symbol_tables(&self) -> &[Op] {
        &self.symbol_tables
    }

    pub(crate) fn holds_callables(&self, op: Op) -> bool {
        self.node(op).is_some_and(|node| node.holds_callables)
    }

    /// The first of the [components](Self::components) whose members can call themselves.
    pub fn first_cycle(&self) -> Option<Vec<Op>> {
        self.components().into_iter().find(|members| self.is_cycle(members))
    }

    /// The strongly connected components, in reverse topological order: a component comes after those that it calls.
    /// Each lists first the member that a depth-first search finds last.
    pub fn components(&self) -> Vec<Vec<Op>> {
        let roots = (0..self.nodes.len()).filter(|&index| !self.nodes[index].is_nested);
        let components = strong_components(self.nodes.len(), roots, |index| self.nodes[index].targets.iter().copied());
        components.into_iter().map(|members| members.into_iter().map(|index| self.nodes[index].op).collect()).collect()
    }

    /// Whether the members of one of the [components](Self::components) can call themselves.
    pub(crate) fn is_cycle(&self, members: &[Op]) -> bool {
        members.len() > 1 || members.iter().any(|&only| self.calls(only, only))
    }
}
