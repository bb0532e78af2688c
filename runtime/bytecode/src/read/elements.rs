//! The tables of attributes and of types. Locations are among the attributes.
//!
//! An entry may refer to any other, so decoding is a memoized depth-first search. All entries are decoded before the
//! first op, on one thread, so to meet an entry that is started and not finished is to find a cycle.
//!
//! A location in a file is the exception. Nearly every op has its own, and making one takes no lookup, so it is decoded
//! where it is used, by whichever thread reads that op.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use opdef::attributes::Element;
use opdef::syntax::Parser;
use opdef::syntax::limits::{self, MAX_CHAIN_NESTING, MAX_NESTING};
use opdef::{Attribute, Result, Str, stack};

use super::Decoder;
use super::cursor::Cursor;
use super::dialects::Dialect;
use super::locations::is_file_location;
use super::tables::Tables;
use crate::Bytecode;
use crate::format::BUILTIN;

pub(super) struct Elements<'a> {
    data: Cursor<'a>,
    /// The attributes, and then the types.
    entries: Vec<Entry>,
    attr_count: usize,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    start: usize,
    /// The length, for a location in a file. For anything else, the position of its slot.
    len_or_slot: u32,
    is_file_location: bool,
}

struct Slot {
    end: usize,
    dialect: usize,
    is_type: bool,
    is_text: bool,
    is_started: AtomicBool,
    value: OnceLock<Element>,
}

impl Entry {
    pub(super) fn is_file_location(self) -> bool {
        self.is_file_location
    }
}

impl<'a> Elements<'a> {
    pub(super) fn new(data: Cursor<'a>) -> Self {
        Self { data, entries: Vec::new(), attr_count: 0, slots: Vec::new() }
    }

    /// Finds each entry from the section of `sizes`, which has runs of entries of one dialect.
    pub(super) fn locate(&mut self, mut sizes: Cursor, dialects: &[Dialect]) -> Result<()> {
        self.attr_count = sizes.count()?;
        let total = self.attr_count + sizes.count()?;
        self.entries.reserve_exact(sizes.fitting(total as u64)?);
        let mut data = self.data;
        while !sizes.is_empty() {
            let dialect = sizes.unsigned()?;
            let is_builtin = sizes.lookup(dialects, dialect, "dialect")?.name == BUILTIN;
            for _ in 0..sizes.count()? {
                let (len, is_binary) = sizes.flagged()?;
                let bytes = data.part(len)?;
                let is_type = self.entries.len() >= self.attr_count;
                let is_file_location = is_builtin && is_binary && !is_type && is_file_location(bytes);
                let len_or_slot = if is_file_location { len } else { self.slots.len() as u64 };
                let len_or_slot = len_or_slot.try_into().map_err(|_| sizes.damaged("the table is too large"))?;
                self.entries.push(Entry { start: bytes.position(), len_or_slot, is_file_location });
                if !is_file_location {
                    self.slots.push(Slot {
                        end: data.position(),
                        dialect: dialect as usize,
                        is_type,
                        is_text: !is_binary,
                        is_started: AtomicBool::new(false),
                        value: OnceLock::new(),
                    });
                }
            }
        }
        if self.entries.len() != total {
            let detail = format_args!("there are {} attributes and types in place of {total}", self.entries.len());
            return Err(sizes.damaged(detail));
        }
        data.finish("the attributes and types")
    }

    #[inline]
    pub(super) fn attrs(&self) -> &[Entry] {
        &self.entries[..self.attr_count]
    }

    #[inline]
    pub(super) fn types(&self) -> &[Entry] {
        &self.entries[self.attr_count..]
    }
}

impl Tables<'_> {
    pub(super) fn decode_elements(&self) -> Result<()> {
        let mut kept = self.elements.entries.iter().filter(|entry| !entry.is_file_location);
        kept.try_for_each(|&entry| self.element(entry, 0).map(drop))
    }

    /// What `entry` holds. `depth` is the number of entries that are waiting for it.
    #[inline]
    pub(super) fn element(&self, entry: Entry, depth: usize) -> Result<Element> {
        if entry.is_file_location {
            let bytes = self.elements.data.between(entry.start, entry.start + entry.len_or_slot as usize);
            return Decoder::new(self, bytes, depth, &[]).file_location().map(Element::Location);
        }
        let slot = &self.elements.slots[entry.len_or_slot as usize];
        match slot.value.get() {
            Some(&element) => Ok(element),
            None => self.fill(slot, self.elements.data.between(entry.start, slot.end), depth),
        }
    }

    #[inline(never)]
    fn fill(&self, slot: &Slot, bytes: Cursor, depth: usize) -> Result<Element> {
        if slot.is_started.swap(true, Ordering::Relaxed) {
            return Err(bytes.damaged("an attribute or type contains itself"));
        }
        if depth > MAX_CHAIN_NESTING + MAX_NESTING {
            return Err(bytes.unreadable(format_args!("entries nest past the limit of {MAX_CHAIN_NESTING} levels")));
        }
        let element =
            if slot.is_text { self.parse(slot, bytes)? } else { stack::grow(|| self.decode(slot, bytes, depth))? };
        limits::check(element, self.sections.file_len()).map_err(|error| bytes.unreadable(error.message()))?;
        Ok(*slot.value.get_or_init(|| element))
    }

    fn decode(&self, slot: &Slot, bytes: Cursor, depth: usize) -> Result<Element> {
        let dialect = &self.dialects[slot.dialect];
        let mut d = Decoder::new(self, bytes, depth + 1, &dialect.version);
        let element = match (dialect.hooks, slot.is_type) {
            (_, true) if dialect.name == BUILTIN => d.builtin_type()?.map(Element::Type),
            (_, false) if dialect.name == BUILTIN => d.builtin_attr()?,
            (Some(hooks), true) => hooks.read_type(&mut d)?.map(Element::Type),
            (Some(hooks), false) => hooks.read_attr(&mut d)?.map(element_of),
            (None, _) => None,
        };
        let noun = if slot.is_type { "a type" } else { "an attribute" };
        let Some(element) = element else {
            let detail =
                format_args!("{noun} of the dialect '{}' is in a binary encoding that is unknown", dialect.name);
            return Err(bytes.unreadable(detail));
        };
        d.cursor.finish(noun)?;
        Ok(element)
    }

    fn parse(&self, slot: &Slot, bytes: Cursor) -> Result<Element> {
        let [text @ .., 0] = bytes.rest() else { return Err(bytes.damaged("a text does not end in a zero")) };
        if !self.sections.is_ours {
            self.identities.forget_distinct();
        }
        let mut parser = Parser::new(self.context, text, Str::EMPTY).sharing(&self.identities);
        let element = if slot.is_type { parser.ty().map(Element::Type) } else { parser.attribute().map(element_of) };
        match element {
            Ok(element) if parser.at_end() => Ok(element),
            Ok(_) => Err(bytes.damaged("there is text left after an attribute or type")),
            Err(error) => Err(bytes.unreadable(error.message())),
        }
    }
}

/// A location is always kept as one.
fn element_of(attr: Attribute) -> Element {
    attr.cast().map_or(Element::Attribute(attr), Element::Location)
}
