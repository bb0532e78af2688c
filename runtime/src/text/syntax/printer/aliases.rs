//! Chooses the aliases of a document, with the names and the order that MLIR gives them.
//!
//! The elements in the holes of a document, and their parts, form a DAG that is traversed depth first.
//!
//! - Aliases are sorted by depth, then types before attributes, then by name stem, and then by first visit. An element
//!   is deeper than every alias inside it, so the order is topological: a definition precedes its uses.
//! - An alias is deferred to the end of the file only if every request for it allows that. The parts of an element that
//!   is not deferred are not deferred either.
//! - Names are made unique after sorting, so numeric suffixes follow the sorted order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::elements::{Hole, Request};
use super::{Printer, Style, Thresholds};
use crate::attributes::{AttrKind, Element};
use crate::types::{LONGEST_INLINE_TUPLE, TypeKind};
use crate::{Attribute, stack};

/// `#name = element`
pub(super) struct Alias {
    /// With its `#` or `!`.
    pub(super) name: String,
    pub(super) element: Element,
    /// Whether it is defined after the ops.
    pub(super) is_deferred: bool,
}

/// The aliases for `holes`, each after those that it uses.
pub(super) fn choose<'h>(holes: impl Iterator<Item = &'h Hole>) -> Vec<Alias> {
    let mut graph = Graph::default();
    for hole in holes.filter(|hole| hole.request != Request::None) {
        graph.visit(hole, hole.request == Request::BeforeOrAfter);
    }
    let mut named = Vec::new();
    for mut node in graph.nodes {
        if let Some(stem) = node.stem.take() {
            named.push((stem, node));
        }
    }
    let rank = |node: &Node| (node.depth, !matches!(node.element, Element::Type(_)));
    named.sort_by(|(a_stem, a), (b_stem, b)| (rank(a), a_stem).cmp(&(rank(b), b_stem)));

    let mut namer = Namer::default();
    let mut aliases = Vec::with_capacity(named.len());
    for (stem, node) in named {
        let sigil = if matches!(node.element, Element::Type(_)) { '!' } else { '#' };
        let name = format!("{sigil}{}", namer.unique(stem));
        aliases.push(Alias { name, element: node.element, is_deferred: node.is_deferred });
    }
    aliases
}

/// The elements that have an alias or hold one, in the order of their first visit.
#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    indices: FxHashMap<Element, usize>,
}

struct Node {
    element: Element,
    stem: Option<String>,
    /// The number of nodes on the longest path from this node to one with an alias, or 0 if there is no such path.
    depth: usize,
    is_deferred: bool,
    children: Vec<usize>,
}

impl Graph {
    fn visit(&mut self, hole: &Hole, may_defer: bool) -> usize {
        if let Some(&index) = self.indices.get(&hole.element) {
            if !may_defer && self.nodes[index].is_deferred {
                self.stop_deferring(index);
            }
            return index;
        }
        let index = self.nodes.len();
        let element = hole.element;
        let stem = stem_of(hole.element);
        let depth = stem.is_some().into();
        self.indices.insert(element, index);
        self.nodes.push(Node { element, stem, depth, is_deferred: may_defer, children: Vec::new() });

        // Printing an element shows which of its parts appear in its text.
        let mut printer = Printer::for_document(Thresholds::default());
        printer.expand(element, if hole.style == Style::WithoutType { hole.style } else { Style::Full });
        let holes = printer.holes.unwrap_or_default();
        let children: Vec<_> = stack::grow(|| holes.iter().map(|hole| self.visit(hole, may_defer)).collect());
        if let Some(deepest @ 1..) = children.iter().map(|&child| self.nodes[child].depth).max() {
            self.nodes[index].depth = deepest + 1;
        }
        self.nodes[index].children = children;
        index
    }

    fn stop_deferring(&mut self, index: usize) {
        let mut worklist = vec![index];
        while let Some(index) = worklist.pop() {
            let node = &mut self.nodes[index];
            if node.is_deferred {
                node.is_deferred = false;
                worklist.extend(&node.children);
            }
        }
    }
}

/// The suggested name of the alias of `element`, before any suffix, or `None` if the element gets no alias.
fn stem_of(element: Element) -> Option<String> {
    let (def, params) = match element {
        Element::Type(ty) => match ty.kind() {
            TypeKind::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => return Some("tuple".into()),
            TypeKind::Parametric { def, params } => (def, params),
            _ => return None,
        },
        Element::Location(_) => return Some("loc".into()),
        Element::Attribute(attr) => match attr.kind() {
            AttrKind::AffineMap(_) => return Some("map".into()),
            AttrKind::IntegerSet(_) => return Some("set".into()),
            AttrKind::Distinct { referenced, .. } if referenced != Attribute::unit() => return Some("distinct".into()),
            AttrKind::Parametric { def, params } => (def, params),
            _ => return None,
        },
    };
    let suggest_alias = def.alias?;
    let suggestion = suggest_alias(params)?;
    if suggestion.is_empty() { None } else { Some(sanitize(&suggestion)) }
}

/// Makes `suggestion` a name that reads back as an alias.
fn sanitize(suggestion: &str) -> String {
    let mut name = String::from(if suggestion.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    for byte in suggestion.bytes() {
        match byte {
            b' ' => name.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$_-".contains(&byte) => name.push(byte.into()),
            _ => name += &format!("{byte:X}"),
        }
    }
    name
}

#[derive(Default)]
struct Namer {
    counts: FxHashMap<String, usize>,
    taken: FxHashSet<String>,
}

impl Namer {
    /// `map`, `map1`, `map2`; or `v2`, `v2_1`, `v2_2`.
    fn unique(&mut self, stem: String) -> String {
        let separator = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            let name = if *count == 0 { stem.clone() } else { format!("{stem}{separator}{count}") };
            *count += 1;
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
