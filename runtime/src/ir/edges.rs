//! Use lists: the references from ops to values or blocks, and for each target the list of its uses.
//!
//! An edge is an index into two parallel vectors. The edges of one op are contiguous, so its operands are a slice. The
//! edges to one target form a doubly linked list, so a use is added or removed in constant time.

use super::Handle;
use super::capacity::{Home, rehouse};
use super::pool::touch;
use super::unit::{Link, Span, slot};

#[derive(Clone, Copy)]
struct Node {
    user: u32,
    previous: Link,
    next: Link,
}

/// A pool of edges. Those of one op are adjacent; those of one target form a list, newest first.
pub(super) struct Edges<T> {
    targets: Vec<T>,
    nodes: Vec<Node>,
    /// The first edge of each target, by its slot.
    heads: Vec<Link>,
}

impl<T> Default for Edges<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), nodes: Vec::new(), heads: Vec::new() }
    }
}

impl<T: Handle> Edges<T> {
    #[inline]
    pub(super) fn add_target(&mut self) {
        self.heads.push(Link::NONE);
    }

    #[inline]
    pub(super) fn targets(&self, span: Span) -> &[T] {
        &self.targets[span.range()]
    }

    #[inline]
    pub(super) fn warm_up(&self) {
        touch(&self.targets, |&target| target);
    }

    pub(super) fn rehouse(&mut self, spare: &mut Self, home: Home) {
        rehouse(&mut self.targets, &mut spare.targets, home);
        rehouse(&mut self.nodes, &mut spare.nodes, home);
        rehouse(&mut self.heads, &mut spare.heads, home);
    }

    pub(super) fn reserve(&mut self, edges: usize, targets: usize) {
        self.targets.reserve(edges);
        self.nodes.reserve(edges);
        self.heads.reserve(targets);
    }

    /// Adds the edges of the op in slot `user`.
    #[inline(always)]
    pub(super) fn add(&mut self, user: u32, targets: &[T]) -> Span {
        let start = self.targets.len();
        let span = Span::between(start, start + targets.len());
        for (edge, &target) in (span.start..).zip(targets) {
            let next = std::mem::replace(&mut self.heads[target.parts().1 as usize], Link::to(edge));
            if let Some(next) = next.get() {
                self.nodes[next as usize].previous = Link::to(edge);
            }
            self.targets.push(target);
            self.nodes.push(Node { user, previous: Link::NONE, next });
        }
        span
    }

    /// Gives an op new targets, in its old entries if they fit.
    pub(super) fn replace(&mut self, user: u32, old: Span, targets: &[T]) -> Span {
        self.unlink_all(old);
        if targets.len() > old.len as usize {
            return self.add(user, targets);
        }
        for (edge, &target) in (old.start..).zip(targets) {
            self.targets[edge as usize] = target;
            self.link(edge);
        }
        Span { start: old.start, len: slot(targets.len()) }
    }

    #[inline]
    pub(super) fn retarget(&mut self, edge: u32, target: T) {
        self.unlink(edge);
        self.targets[edge as usize] = target;
        self.link(edge);
    }

    /// Points the newest edge to `old` at `new`, and returns the slot of the op that it comes from.
    #[inline]
    pub(super) fn retarget_newest(&mut self, old: T, new: T) -> Option<u32> {
        let (edge, user) = self.edges_to(old).next()?;
        self.retarget(edge, new);
        Some(user)
    }

    /// Takes the edges off their targets' lists. The targets can still be read.
    #[inline]
    pub(super) fn unlink_all(&mut self, span: Span) {
        for edge in span.start..span.start + span.len {
            self.unlink(edge);
        }
    }

    /// Whether the targets have no edge.
    #[inline]
    pub(super) fn are_unused(&self, targets: &[T]) -> bool {
        targets.iter().all(|target| self.heads[target.parts().1 as usize] == Link::NONE)
    }

    /// Each edge to `target`, with the slot of the op that it comes from.
    #[inline]
    pub(super) fn edges_to(&self, target: T) -> impl Iterator<Item = (u32, u32)> + Clone {
        let first = self.heads.get(target.parts().1 as usize).and_then(|head| head.get());
        std::iter::successors(first, |&edge| self.nodes[edge as usize].next.get())
            .map(|edge| (edge, self.nodes[edge as usize].user))
    }

    #[inline]
    fn head_of(&mut self, edge: u32) -> &mut Link {
        &mut self.heads[self.targets[edge as usize].parts().1 as usize]
    }

    #[inline]
    fn link(&mut self, edge: u32) {
        let next = std::mem::replace(self.head_of(edge), Link::to(edge));
        let node = &mut self.nodes[edge as usize];
        node.previous = Link::NONE;
        node.next = next;
        if let Some(next) = next.get() {
            self.nodes[next as usize].previous = Link::to(edge);
        }
    }

    #[inline]
    fn unlink(&mut self, edge: u32) {
        let Node { previous, next, .. } = self.nodes[edge as usize];
        match previous.get() {
            Some(previous) => self.nodes[previous as usize].next = next,
            None => *self.head_of(edge) = next,
        }
        if let Some(next) = next.get() {
            self.nodes[next as usize].previous = previous;
        }
    }
}
