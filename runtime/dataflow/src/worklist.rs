//! The order in which the solver works.

use std::collections::BinaryHeap;

use crate::graph::Graph;

/// The way that facts travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// With the control flow.
    Forward,
    /// Against the control flow.
    Backward,
}

/// A visit to a node, or to one link of an edge that leaves the node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Task {
    pub(crate) node: usize,
    pub(crate) link: Option<usize>,
}

/// A set of tasks that yields the one furthest upstream, so that a loop settles before what follows it is visited.
pub(crate) struct Worklist {
    direction: Direction,
    heap: BinaryHeap<(usize, Task)>,
    has_node: Vec<bool>,
    has_link: Vec<bool>,
}

impl Worklist {
    pub(crate) fn new(graph: &Graph, direction: Direction) -> Self {
        let has_node = vec![false; graph.nodes.len()];
        let has_link = vec![false; graph.links.len()];
        Self { direction, heap: BinaryHeap::new(), has_node, has_link }
    }

    pub(crate) fn push_node(&mut self, node: usize) {
        self.push(Task { node, link: None });
    }

    pub(crate) fn push(&mut self, task: Task) {
        if std::mem::replace(self.membership(task), true) {
            return;
        }
        let priority = match self.direction {
            Direction::Forward => usize::MAX - task.node,
            Direction::Backward => task.node,
        };
        self.heap.push((priority, task));
    }

    pub(crate) fn pop(&mut self) -> Option<Task> {
        let (_, task) = self.heap.pop()?;
        *self.membership(task) = false;
        Some(task)
    }

    fn membership(&mut self, task: Task) -> &mut bool {
        match task.link {
            Some(link) => &mut self.has_link[link],
            None => &mut self.has_node[task.node],
        }
    }
}
