//! Immediate dominators of a plain graph, after Lengauer and Tarjan: `O(m log n)`, and without recursion.
//!
//! This is the simple variant, with path compression and no balancing. Nodes are numbered in depth-first pre-order and
//! visited in reverse. Each gets its semidominator, waits in that node's bucket, and is linked into a forest. Emptying
//! a bucket gives either the immediate dominator or a node with the same one, which a last forward pass resolves.

/// A node, or a node's number in depth-first order.
pub(super) type Node = u32;

const NONE: Node = Node::MAX;

/// A list of nodes for each node.
pub(super) struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<Node>,
}

impl Adjacency {
    /// Groups `edges` by their source, and keeps their order.
    pub(super) fn new(nodes: usize, edges: impl DoubleEndedIterator<Item = (Node, Node)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 1];
        for (from, _) in edges.clone() {
            starts[from as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut targets = vec![0; starts[nodes]];
        for (from, to) in edges.rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize]] = to;
        }
        Self { starts, targets }
    }

    pub(super) fn of(&self, node: Node) -> &[Node] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }
}

/// The nodes that node 0 reaches, numbered in depth-first order.
struct Search {
    nodes: Vec<Node>,
    /// By node.
    numbers: Vec<Node>,
    parents: Vec<Node>,
}

impl Search {
    fn new(count: usize, successors: &Adjacency) -> Self {
        let mut search = Self { nodes: Vec::new(), numbers: vec![NONE; count], parents: Vec::new() };
        let mut stack = vec![(0, 0)];
        while let Some((node, parent)) = stack.pop() {
            if search.numbers[node as usize] == NONE {
                let number = search.nodes.len() as Node;
                search.numbers[node as usize] = number;
                search.nodes.push(node);
                search.parents.push(parent);
                stack.extend(successors.of(node).iter().rev().map(|&next| (next, number)));
            }
        }
        search
    }
}

/// The part of the depth-first tree that has been visited, with compressed paths.
struct Forest {
    semidominators: Vec<Node>,
    ancestors: Vec<Node>,
    /// The node with the least semidominator on the path that a link in `ancestors` stands for.
    least: Vec<Node>,
    path: Vec<usize>,
}

impl Forest {
    fn semidominator(&self, node: Node) -> Node {
        self.semidominators[node as usize]
    }

    /// The node with the least semidominator between `node` and the root of its tree.
    fn least_above(&mut self, node: Node) -> Node {
        let mut top = node as usize;
        while self.ancestors[top] != NONE && self.ancestors[self.ancestors[top] as usize] != NONE {
            self.path.push(top);
            top = self.ancestors[top] as usize;
        }
        while let Some(below) = self.path.pop() {
            if self.semidominator(self.least[top]) < self.semidominator(self.least[below]) {
                self.least[below] = self.least[top];
            }
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.least[node as usize]
    }
}

/// Each node that node 0 reaches, with its immediate dominator, which comes earlier in the list. Node 0 is left out.
pub(super) fn immediate_dominators(count: usize, edges: &[(Node, Node)]) -> Vec<(Node, Node)> {
    let Search { nodes, numbers, parents } = Search::new(count, &Adjacency::new(count, edges.iter().copied()));
    let predecessors = Adjacency::new(count, edges.iter().map(|&(from, to)| (to, numbers[from as usize])));
    let reached = nodes.len();
    let identity: Vec<Node> = (0..reached as Node).collect();
    let mut forest =
        Forest { semidominators: identity.clone(), ancestors: vec![NONE; reached], least: identity, path: Vec::new() };
    let mut dominators = vec![0; reached];
    // For each node, a linked list of those whose semidominator it is.
    let mut bucket_heads = vec![NONE; reached];
    let mut next_in_bucket = vec![NONE; reached];

    for current in (1..reached).rev() {
        for &predecessor in predecessors.of(nodes[current]).iter().filter(|&&number| number != NONE) {
            let least = forest.least_above(predecessor);
            forest.semidominators[current] = forest.semidominators[current].min(forest.semidominator(least));
        }
        let list = &mut bucket_heads[forest.semidominators[current] as usize];
        next_in_bucket[current] = std::mem::replace(list, current as Node);

        let parent = parents[current];
        forest.ancestors[current] = parent;
        let mut waiting = std::mem::replace(&mut bucket_heads[parent as usize], NONE);
        while waiting != NONE {
            let least = forest.least_above(waiting);
            let is_deferred = forest.semidominator(least) < forest.semidominator(waiting);
            dominators[waiting as usize] = if is_deferred { least } else { parent };
            waiting = next_in_bucket[waiting as usize];
        }
    }
    for current in 1..reached {
        if dominators[current] != forest.semidominators[current] {
            dominators[current] = dominators[dominators[current] as usize];
        }
    }
    (1..reached).map(|current| (nodes[current], nodes[dominators[current] as usize])).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const NODES: Node = 12;

    fn reached_without(edges: &[(Node, Node)], removed: Node) -> Vec<Node> {
        let mut reached = Vec::from_iter((removed != 0).then_some(0));
        while let Some(&(_, to)) =
            edges.iter().find(|(from, to)| reached.contains(from) && !reached.contains(to) && *to != removed)
        {
            reached.push(to);
        }
        reached
    }

    proptest! {
        #[test]
        fn a_dominator_is_a_node_whose_removal_cuts_off_another(
            edges in prop::collection::vec((0..NODES, 0..NODES), 0..30),
        ) {
            let found = immediate_dominators(NODES as usize, &edges);
            prop_assert_eq!(found.len() + 1, reached_without(&edges, NONE).len());
            let above = |node: &Node| found.iter().find(|(own, _)| own == node).map(|&(_, dominator)| dominator);
            for &(node, _) in &found {
                let mut chain: Vec<Node> = std::iter::successors(Some(node), above).collect();
                chain.sort_unstable();
                let cuts: Vec<Node> = (0..NODES).filter(|&cut| !reached_without(&edges, cut).contains(&node)).collect();
                prop_assert_eq!(chain, cuts);
            }
        }
    }

    #[test]
    fn a_long_chain_with_edges_back_needs_no_stack() {
        let edges: Vec<_> = (0..200_000).flat_map(|node| [(node, node + 1), (node + 1, node / 2)]).collect();
        assert!(immediate_dominators(200_001, &edges).iter().all(|&(node, dominator)| dominator + 1 == node));
    }
}
