//! The interprocedural control-flow graph on which every analysis runs.
//!
//! *Nodes* are program points, numbered in pre-order with the blocks of a region in reverse post-order. So a block is
//! its `Start`, its ops and its `End`, and an edge to a node that is not later is a back edge. Each value has a *cell*
//! for its fact. A *link* says that an edge copies one cell to another, as a branch does an operand to an argument.
//!
//! Every cell gets its fact from links, from the op that *produces* it, or is listed as unknown. A value that is used
//! before its definition, as in a graph region, is unknown unless it is a constant. So no cycle of ops waits for itself.

mod adjacency;
mod calls;
mod connect;
mod number;

use std::ops::Range;

use opdef::ir::{SideTable, Use};
use opdef::{Block, Ir, Location, Op, Value};
use rustc_hash::FxHashMap;

pub(crate) use self::adjacency::Adjacency;
use self::calls::Calls;

/// Which flows of values a graph follows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Follow {
    All,
    /// Only those from which a value can be removed.
    Removable,
}

#[derive(Clone, Copy)]
pub(crate) enum Point {
    Start(Block),
    /// Just before the op.
    Op(Op, Role),
    /// Where an op that is not [`Role::Plain`] gets control back.
    Resume(Op),
    /// After the last op of the block.
    End(Block),
    /// Where the returns of a callable op meet, so that `n` returns and `m` calls take `n + m` edges.
    Exit(Op),
}

/// What an op does with control.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It has no regions, and is no call that can be followed.
    Plain,
    /// A call that is followed into its callee.
    Call,
    /// It runs its regions as `RegionBranch` says.
    RegionBranch,
    /// It may run its regions in any order, any number of times.
    Opaque,
    /// Only calls run its region.
    Callable,
}

impl Role {
    /// Whether the op gets its results along edges.
    pub(crate) fn receives_results(self) -> bool {
        matches!(self, Self::Call | Self::RegionBranch)
    }
}

pub(crate) struct Node {
    pub(crate) point: Point,
    /// For an op, the node of the next op or of the block's end.
    next: u32,
    /// For an op, where its operands start in [`Graph::is_passed`].
    first_operand: u32,
}

impl Node {
    pub(crate) fn next(&self) -> usize {
        self.next as usize
    }

    /// The `Resume` of an op that is not [`Role::Plain`].
    pub(crate) fn resume(&self) -> usize {
        self.next() - 1
    }
}

pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) links: Range<usize>,
}

impl Edge {
    pub(crate) fn is_back_edge(&self) -> bool {
        self.to <= self.from
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) source: usize,
    pub(crate) target: usize,
    pub(crate) edge: usize,
    /// The operand that passes the source, unless that is a result of a callable op.
    pub(crate) operand: Option<Use>,
}

/// A callable op with a body.
pub(crate) struct Function {
    pub(crate) exit: usize,
    /// A cell for each result, if the returns pass them.
    pub(crate) results: Range<usize>,
    /// Whether it may have callers that are not followed.
    pub(crate) is_exposed: bool,
}

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) links: Vec<Link>,
    /// The edges that leave each node.
    pub(crate) edges_from: Adjacency,
    /// For each node of an op, the cells that it produces beside any results of its own: those that its edges leave
    /// out, such as an induction variable.
    pub(crate) produced: Adjacency,
    /// The value of each cell, if it has one.
    pub(crate) values: Vec<Option<Value>>,
    /// The cells whose values come from outside, or are used before their definition.
    pub(crate) unknown: Vec<usize>,
    /// The nodes at which control comes from outside.
    pub(crate) entries: Vec<usize>,
    /// The nodes at which control goes outside.
    pub(crate) exits: Vec<usize>,
    pub(crate) functions: FxHashMap<Op, Function>,
    /// For the node of each call that is followed, the edge back from its callee.
    pub(crate) returns: FxHashMap<usize, usize>,
    /// For each operand, whether its op only hands it on along links.
    is_passed: Vec<bool>,
    cells: SideTable<Value, Option<u32>>,
    op_nodes: SideTable<Op, Option<u32>>,
    block_nodes: SideTable<Block, Option<u32>>,
}

impl Graph {
    /// The graph of what is inside `root`.
    pub(crate) fn new(ir: &Ir, root: Op, follow: Follow) -> Self {
        let calls = Calls::new(ir, root, follow);
        let mut graph = number::number(ir, root, &calls, follow);
        connect::connect(ir, root, &calls, &mut graph);
        graph
    }

    pub(crate) fn cell(&self, value: Value) -> Option<usize> {
        self.cells[value].map(|cell| cell as usize)
    }

    pub(crate) fn op_node(&self, op: Op) -> Option<usize> {
        self.op_nodes[op].map(|node| node as usize)
    }

    pub(crate) fn start(&self, block: Block) -> Option<usize> {
        self.block_nodes[block].map(|node| node as usize)
    }

    /// The positions and cells of the operands that the op at `node` uses itself, and does not only hand on.
    pub(crate) fn consumed(&self, ir: &Ir, node: usize, op: Op) -> impl Iterator<Item = (usize, usize)> {
        let is_passed = &self.is_passed[self.nodes[node].first_operand as usize..];
        let operands = op.operands(ir).iter().enumerate().filter(|&(index, _)| !is_passed[index]);
        operands.filter_map(|(index, &operand)| Some((index, self.cell(operand)?)))
    }

    pub(crate) fn location(&self, ir: &Ir, node: usize) -> Location {
        let op = match self.nodes[node].point {
            Point::Op(op, _) | Point::Resume(op) | Point::Exit(op) => Some(op),
            Point::Start(block) => block.first_op(ir),
            Point::End(block) => block.last_op(ir),
        };
        op.map_or(Location::UNKNOWN, |op| op.location(ir))
    }
}
