//! Chooses the aliases of a document, with the names and the order that MLIR gives them.
//!
//! The elements in the holes of a document, and their parts, form a DAG that is traversed depth first.
//!
//! - Aliases are sorted by depth, then types before attributes, then by name stem, and then by first visit. An element
//!   is deeper than every alias inside it, so the order is topological: a definition precedes its uses.
//! - An alias is deferred to the end of the file only if every request for it allows that. The parts of an element that
//!   is not deferred are not deferred either.
//! - Names are made unique after sorting, so numeric suffixes follow the sorted order.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::elements::{Hole, Request};
use super::{Printer, Style, Thresholds};
use crate::attributes::{AttrKind, Element};
use crate::syntax::push_with_room;
use crate::types::{LONGEST_INLINE_TUPLE, TypeKind};
use crate::{Attribute, LocationKind, Str, stack};

const END_OF_CHAIN: u32 = u32::MAX;

/// The position of a node that has an alias.
#[derive(Clone, Copy)]
pub(super) struct AliasId(u32);

/// Where the node of an element may be. A right guess spares a search, which in a large table misses the cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess(u32);

impl Guess {
    /// A wrong guess does no harm, so any position serves.
    pub(super) const NONE: Self = Self(0);
}

/// The elements that have an alias or hold one.
#[derive(Default)]
pub(super) struct Aliases {
    /// In the order of their first visit.
    nodes: Vec<Node>,
    /// A chained hash table of the nodes, with the newest of each bucket. Their number is a power of two, or zero.
    buckets: Vec<u32>,
    /// The aliases that are defined before the ops, each after those that it uses.
    pub(super) before: Vec<AliasId>,
    /// Likewise, those that are defined after the ops.
    pub(super) after: Vec<AliasId>,
}

struct Node {
    element: Element,
    /// The name of the alias without its suffix, if the element gets one.
    stem: Option<Str>,
    /// Tells apart the aliases of one stem. The first has 0, which is not written.
    suffix: u32,
    /// The number of nodes on the longest path from this node to one with an alias, or 0 if there is no such path.
    depth: u32,
    /// For the first parts of the element. Most locations have no more than these.
    parts: [Guess; 2],
    /// The next node in the same bucket.
    older: u32,
    is_deferred: bool,
    /// Whether the first visit was to the element without its type.
    lacks_type: bool,
}

impl Node {
    fn new(element: Element, style: Style) -> Self {
        let stem = stem_of(element);
        Self {
            element,
            stem,
            suffix: 0,
            depth: stem.is_some().into(),
            parts: [Guess::NONE; 2],
            older: END_OF_CHAIN,
            is_deferred: true,
            lacks_type: style == Style::WithoutType,
        }
    }
}

impl Aliases {
    /// The aliases for `holes`.
    pub(super) fn choose<'h>(holes: impl Iterator<Item = &'h mut Hole>) -> Self {
        let mut aliases = Self::default();
        // The hole for an op's location asks for nothing, and usually follows the one that does.
        let mut latest = Guess::NONE;
        for hole in holes {
            if hole.request != Request::None {
                latest = Guess(aliases.visit(hole.element, hole.style, hole.request == Request::BeforeOrAfter));
            }
            hole.guess = latest;
        }
        aliases.sort_and_name();
        aliases
    }

    #[inline]
    fn position_of(&self, element: Element, guesses: [Guess; 2]) -> Option<u32> {
        let is_at = |position: u32| self.nodes.get(position as usize).is_some_and(|node| node.element == element);
        guesses.into_iter().map(|guess| guess.0).find(|&position| is_at(position)).or_else(|| self.search(element))
    }

    #[inline]
    fn bucket(&self, element: Element) -> usize {
        let hash = match element {
            Element::Location(location) => location.clustered_hash(),
            _ => FxBuildHasher.hash_one(element) as usize,
        };
        hash & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    fn search(&self, element: Element) -> Option<u32> {
        let mut position = *self.buckets.get(self.bucket(element))?;
        loop {
            let node = self.nodes.get(position as usize)?;
            if node.element == element {
                return Some(position);
            }
            position = node.older;
        }
    }

    /// Returns the position of the new node.
    fn add(&mut self, node: Node) -> u32 {
        let position = self.nodes.len();
        assert!(position < END_OF_CHAIN as usize, "a file has fewer than 2^32 aliases");
        if 2 * position >= self.buckets.len() {
            self.buckets = vec![END_OF_CHAIN; (4 * self.buckets.len()).max(16)];
            (0..position).for_each(|position| self.link(position));
        }
        push_with_room(&mut self.nodes, node);
        self.link(position);
        position as u32
    }

    #[inline]
    fn link(&mut self, position: usize) {
        let bucket = self.bucket(self.nodes[position].element);
        self.nodes[position].older = std::mem::replace(&mut self.buckets[bucket], position as u32);
    }

    /// Returns the position of the element's node.
    fn visit(&mut self, element: Element, style: Style, may_defer: bool) -> u32 {
        let position = match self.search(element) {
            Some(known) if may_defer || !self.nodes[known as usize].is_deferred => return known,
            // Its parts are visited once more, so that they are not deferred either.
            Some(known) => known,
            None => self.add(Node::new(element, style)),
        };
        let node = &mut self.nodes[position as usize];
        node.is_deferred = may_defer;
        for (index, (part, style)) in parts(element, node.lacks_type).into_iter().enumerate() {
            let part = stack::grow(|| self.visit(part, style, may_defer));
            let depth = self.nodes[part as usize].depth;
            let node = &mut self.nodes[position as usize];
            if depth > 0 {
                node.depth = node.depth.max(depth + 1);
            }
            if let Some(guess) = node.parts.get_mut(index) {
                *guess = Guess(part);
            }
        }
        position
    }

    fn sort_and_name(&mut self) {
        let mut groups = FxHashMap::<_, Vec<AliasId>>::default();
        for (position, node) in (0..).zip(&self.nodes) {
            if let Some(stem) = node.stem {
                let is_attribute = !matches!(node.element, Element::Type(_));
                groups.entry((node.depth, is_attribute, stem)).or_default().push(AliasId(position));
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_unstable_by_key(|&(rank, _)| rank);

        // Only a stem that ends in a digit can be mistaken for another with its suffix.
        let may_clash = groups.iter().any(|&((.., stem), _)| ends_in_digit(stem));
        let mut taken = FxHashSet::default();
        let mut counts = FxHashMap::<Str, u32>::default();
        for ((.., stem), members) in groups {
            let count = counts.entry(stem).or_default();
            for id in members {
                while may_clash && !taken.insert(spelled(stem, *count)) {
                    *count += 1;
                }
                let node = &mut self.nodes[id.0 as usize];
                node.suffix = *count;
                *count += 1;
                if node.is_deferred { &mut self.after } else { &mut self.before }.push(id);
            }
        }
    }
}

impl Printer {
    /// The alias of `element`, if it has one.
    #[inline]
    pub(super) fn alias_of(&self, element: Element) -> Option<AliasId> {
        let aliases = self.names.aliases.as_ref()?;
        let position = aliases.position_of(element, self.names.guesses)?;
        aliases.nodes[position as usize].stem.map(|_| AliasId(position))
    }

    fn node(&self, id: AliasId) -> &Node {
        &self.names.aliases.as_ref().expect("an alias comes from the printer's own table").nodes[id.0 as usize]
    }

    /// Writes the line that defines an alias.
    pub(super) fn define_alias(&mut self, id: AliasId) {
        let &Node { element, parts, .. } = self.node(id);
        self.names.guesses = parts;
        self.alias_name(id);
        self.text(" = ").expand(element, Style::Full);
        self.text("\n");
    }

    pub(super) fn alias_name(&mut self, id: AliasId) {
        let &Node { element, stem, suffix, .. } = self.node(id);
        self.text(if matches!(element, Element::Type(_)) { "!" } else { "#" });
        self.suffixed(stem.unwrap_or_default(), suffix);
    }

    /// `map`, `map1`, `map2`; or `v2`, `v2_1`, `v2_2`.
    fn suffixed(&mut self, stem: Str, suffix: u32) {
        self.text(&stem);
        if suffix > 0 {
            self.text(if ends_in_digit(stem) { "_" } else { "" }).integer(suffix);
        }
    }
}

fn spelled(stem: Str, suffix: u32) -> Vec<u8> {
    let mut printer = Printer::new();
    printer.suffixed(stem, suffix);
    printer.out
}

fn ends_in_digit(stem: Str) -> bool {
    stem.bytes().last().is_some_and(u8::is_ascii_digit)
}

/// The parts of `element` that appear in its text and may get an alias or hold one.
fn parts(element: Element, lacks_type: bool) -> SmallVec<[(Element, Style); 2]> {
    let bare = |location: crate::Location| (location.into(), Style::BareLocation);
    if let Element::Location(location) = element {
        match location.kind() {
            LocationKind::Unknown | LocationKind::File { .. } => return SmallVec::new(),
            LocationKind::Named { child, .. } if !child.is_unknown() => return SmallVec::from_slice(&[bare(child)]),
            LocationKind::CallSite { callee, caller } => return [bare(callee), bare(caller)].into(),
            _ => {}
        }
    }
    // In general, only printing an element shows them.
    let mut printer = Printer::for_document(Thresholds::default());
    printer.expand(element, if lacks_type { Style::WithoutType } else { Style::Full });
    let holes = printer.holes.into_iter().flatten().filter(|hole| hole.style != Style::Digits);
    holes.map(|hole| (hole.element, hole.style)).collect()
}

/// The suggested name of the alias of `element`, before any suffix, or `None` if the element gets no alias.
fn stem_of(element: Element) -> Option<Str> {
    static LOC: LazyLock<Str> = LazyLock::new(|| "loc".into());
    let (def, params) = match element {
        Element::Type(ty) => match ty.kind() {
            TypeKind::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => return Some("tuple".into()),
            TypeKind::Parametric { def, params } => (def, params),
            _ => return None,
        },
        Element::Location(_) => return Some(*LOC),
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
    if suggestion.is_empty() { None } else { Some(sanitize(&suggestion).into()) }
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
