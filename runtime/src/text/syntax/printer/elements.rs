//! The entry point for printing a type or an attribute, which leaves a hole, copies cached text, writes an alias, or
//! writes the element in full.
//!
//! `Recent` is a direct-mapped cache of ranges of the output buffer. Text with a hole in it is never cached, and the
//! cache is cleared whenever the buffer is flushed.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Printer;
use super::aliases::{Aliases, Guess};
use crate::attributes::{Bytes, DenseElementsAttr, Element, Resource};
use crate::stack;

/// How an element is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Style {
    Full,
    /// Without `: i64` or `: f64`.
    WithoutDefaultType,
    WithoutType,
    /// Without the dialect and the mnemonic.
    Stripped,
    /// A location without `loc()`.
    BareLocation,
    /// A location without `loc()`, and never as an alias.
    ExpandedLocation,
    /// Only the hexadecimal digits of a dense constant.
    Digits,
    Invisible,
}

/// Whether a hole asks for an alias, and where its definition may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    None,
    Before,
    BeforeOrAfter,
}

/// The place of an element whose text depends on the rest of the document.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    pub(super) offset: usize,
    pub(super) element: Element,
    pub(super) style: Style,
    pub(super) request: Request,
    pub(super) guess: Guess,
}

impl Hole {
    /// The data whose digits go here, if that is what the hole is for.
    pub(super) fn hex_data(&self) -> Option<Bytes<'static>> {
        match self.element {
            Element::Attribute(attr) if self.style == Style::Digits => attr.cast::<DenseElementsAttr>()?.raw_bytes(),
            _ => None,
        }
    }
}

/// What has been named or numbered in the text so far.
#[derive(Default)]
pub(super) struct Names {
    pub(super) aliases: Option<Arc<Aliases>>,
    /// For the elements that are about to be written.
    pub(super) guesses: [Guess; 2],
    pub(super) distinct: FxHashMap<u64, usize>,
    /// In the order of their first use.
    pub(super) resources: Vec<Resource>,
    pub(super) seen_resources: FxHashSet<Resource>,
}

/// Where in the output some elements were last written.
#[derive(Default)]
pub(super) struct Recent(Vec<Option<(Element, Style, Range<usize>)>>);

impl Recent {
    const SLOTS: usize = 256;
    /// Shorter output does not repay the table.
    const WORTHWHILE_FROM: usize = 2048;

    fn slot(element: Element) -> usize {
        FxBuildHasher.hash_one(element) as usize % Self::SLOTS
    }

    fn find(&self, element: Element, style: Style) -> Option<Range<usize>> {
        let (cached, cached_style, range) = self.0.get(Self::slot(element))?.as_ref()?;
        if *cached == element && *cached_style == style { Some(range.clone()) } else { None }
    }

    fn remember(&mut self, element: Element, style: Style, range: Range<usize>) {
        if range.end >= Self::WORTHWHILE_FROM {
            self.0.resize(Self::SLOTS, None);
            self.0[Self::slot(element)] = Some((element, style, range));
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

impl Printer {
    /// Asks for the aliases of `element` as if it were printed here. Aliases are numbered in the
    /// order of asking, which in MLIR is not always that of the text.
    #[inline]
    pub(crate) fn visit(&mut self, element: impl Into<Element>) -> &mut Self {
        self.leave_hole(element.into(), Style::Invisible, Request::Before);
        self
    }

    /// Leaves a hole, if `element` needs one and this printer makes any.
    #[inline]
    pub(super) fn leave_hole(&mut self, element: Element, style: Style, request: Request) -> bool {
        let Some(holes) = &mut self.holes else { return false };
        if !element.summary().needs_names {
            return false;
        }
        holes.push(Hole { offset: self.out.len(), element: in_one_form(element), style, request, guess: Guess::NONE });
        true
    }

    /// Leaves a hole for the digits of `dense`, if this printer makes any.
    pub(super) fn leave_hole_for_hex(&mut self, dense: DenseElementsAttr) -> bool {
        let Some(holes) = &mut self.holes else { return false };
        let element = Element::Attribute(dense.into());
        let offset = self.out.len();
        holes.push(Hole { offset, element, style: Style::Digits, request: Request::None, guess: Guess::NONE });
        true
    }

    pub(super) fn element(&mut self, element: Element, style: Style) -> &mut Self {
        let request = if self.is_unvisited { Request::None } else { Request::Before };
        if self.leave_hole(element, style, request) {
            return self;
        }
        if style != Style::ExpandedLocation
            && element.summary().needs_names
            && let Some(alias) = self.alias_of(in_one_form(element))
        {
            self.alias_name(alias);
            return self;
        }
        if let Some(range) = self.recent.find(element, style) {
            self.out.extend_from_within(range);
            return self;
        }
        let start = self.out.len();
        let num_holes = self.num_holes();
        self.expand(element, style);
        if self.num_holes() == num_holes {
            self.recent.remember(element, style, start..self.out.len());
        }
        self
    }

    /// Writes `element` itself, whether or not it has an alias.
    pub(super) fn expand(&mut self, element: Element, style: Style) {
        stack::grow(|| match element {
            Element::Type(ty) => _ = self.expand_type(ty, style),
            Element::Attribute(attr) => _ = self.expand_attribute(attr, style),
            Element::Location(location) => match style {
                Style::BareLocation | Style::ExpandedLocation => _ = self.expand_location(location.kind()),
                _ => _ = self.text("loc(").expand_location(location.kind()).text(")"),
            },
        });
    }

    #[inline]
    pub(super) fn num_holes(&self) -> usize {
        self.holes.as_ref().map_or(0, Vec::len)
    }

    /// A dialect's type or attribute without its dialect and mnemonic, as in `<fast>`, if that
    /// leaves anything. Any other is written in full.
    pub fn stripped(&mut self, element: impl Into<Element>) -> &mut Self {
        self.element(element.into(), Style::Stripped)
    }
}

/// A location has one alias, whether or not it is held by an attribute.
#[inline]
fn in_one_form(element: Element) -> Element {
    match element {
        Element::Attribute(attr) => attr.cast().map_or(element, Element::Location),
        _ => element,
    }
}
