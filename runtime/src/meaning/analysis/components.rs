//! The strongly connected components of a graph, by Tarjan's algorithm.
//!
//! `open` is Tarjan's stack: the visited nodes that are in no component yet. A node's position in that stack serves as
//! its index, and `lowest` is its low-link. A node whose low-link is its own position is the root of a component.

/// The strongly connected components among the nodes that `roots` reach, in reverse topological order. Nodes are the
/// numbers below `count`. Each component lists first the member that was found last.
pub(crate) fn strong_components<I: Iterator<Item = usize>>(
    count: usize,
    mut roots: impl Iterator<Item = usize>,
    targets: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    const FINISHED: usize = usize::MAX;
    let mut position: Vec<Option<usize>> = vec![None; count];
    let mut open = Vec::new();
    // An explicit stack, so that the length of a path does not matter.
    let mut path = Vec::<Visit<I>>::new();
    let mut components = Vec::new();
    loop {
        let next = match path.last_mut() {
            Some(visit) => visit.targets.next(),
            None => roots.next(),
        };
        let reached = match next {
            Some(node) if let Some(position) = position[node] => position,
            Some(node) => {
                position[node] = Some(open.len());
                path.push(Visit { start: open.len(), lowest: open.len(), targets: targets(node) });
                open.push(node);
                continue;
            }
            None => {
                let Some(Visit { start, lowest, .. }) = path.pop() else { return components };
                if lowest == start {
                    for &member in &open[start..] {
                        position[member] = Some(FINISHED);
                    }
                    components.push(open.drain(start..).rev().collect());
                }
                lowest
            }
        };
        if let Some(visit) = path.last_mut() {
            visit.lowest = visit.lowest.min(reached);
        }
    }
}

/// A node on the path of the search. Positions are among the nodes that are in no component yet.
struct Visit<I> {
    start: usize,
    /// The lowest position that the node is known to reach.
    lowest: usize,
    targets: I,
}
