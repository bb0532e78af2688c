//! Chooses the aliases of a document, with the names and the order that MLIR gives them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::elements::{Hole, Request};
use super::{Printer, Style};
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
    let mut named: Vec<_> = graph.nodes.into_iter().filter_map(|mut node| Some((node.stem.take()?, node))).collect();
    let rank = |node: &Node| (node.depth, !matches!(node.element, Element::Type(_)));
    named.sort_by(|(a_stem, a), (b_stem, b)| (rank(a), a_stem).cmp(&(rank(b), b_stem)));

    let mut namer = Namer::default();
    let alias = |(stem, node): (String, Node)| {
        let sigil = if matches!(node.element, Element::Type(_)) { '!' } else { '#' };
        Alias { name: format!("{sigil}{}", namer.unique(stem)), element: node.element, is_deferred: node.is_deferred }
    };
    named.into_iter().map(alias).collect()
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
    /// The longest way down to an alias, counting both ends, or 0 if there is none.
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
        let (index, element, stem) = (self.nodes.len(), hole.element, stem_of(hole.element));
        let depth = stem.is_some().into();
        self.indices.insert(element, index);
        self.nodes.push(Node { element, stem, depth, is_deferred: may_defer, children: Vec::new() });

        // Printing an element shows which of its parts appear in its text.
        let mut printer = Printer::for_document();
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
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            if std::mem::take(&mut self.nodes[index].is_deferred) {
                pending.extend(&self.nodes[index].children);
            }
        }
    }
}

/// The name that `element` would like, if it wants an alias.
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
    def.alias?(params).filter(|wish| !wish.is_empty()).map(|wish| sanitize(&wish))
}

/// Makes `wish` a name that reads back as an alias.
fn sanitize(wish: &str) -> String {
    let mut name = String::from(if wish.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    for byte in wish.bytes() {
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
