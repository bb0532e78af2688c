//! All that the ops of a file refer to by index.

use std::sync::atomic::{AtomicUsize, Ordering};

use opdef::attributes::{ExternalResources, Resource};
use opdef::syntax::{Identities, limits};
use opdef::{Context, Result, Str};

use super::cursor::Cursor;
use super::dialects::{Dialect, OpKind};
use super::elements::Elements;
use super::sections::Sections;
use crate::format::{section, since};

pub(super) struct Tables<'a> {
    pub(super) context: &'a Context,
    pub(super) sections: &'a Sections<'a>,
    pub(super) strings: Vec<Str>,
    pub(super) dialects: Vec<Dialect>,
    pub(super) op_kinds: Vec<OpKind>,
    pub(super) resources: Vec<Resource>,
    pub(super) elements: Elements<'a>,
    pub(super) properties: Vec<Cursor<'a>>,
    /// What the names in the text of entries stand for.
    pub(super) identities: Identities,
    /// How many bytes have been copied from one entry into another.
    copied: AtomicUsize,
}

impl<'a> Tables<'a> {
    pub(super) fn read(context: &'a Context, sections: &'a Sections, external: &mut ExternalResources) -> Result<Self> {
        let has_properties = sections.version >= since::PROPERTIES;
        let mut tables = Self {
            context,
            sections,
            strings: read_strings(sections.get(section::STRINGS)?)?,
            dialects: Vec::new(),
            op_kinds: Vec::new(),
            resources: Vec::new(),
            elements: Elements::new(sections.get(section::ELEMENTS)?),
            properties: if has_properties { read_properties(sections.get(section::PROPERTIES)?)? } else { Vec::new() },
            identities: Identities::default(),
            copied: AtomicUsize::new(0),
        };
        tables.read_dialects(sections.get(section::DIALECTS)?)?;
        if sections.has(section::RESOURCES) || sections.has(section::RESOURCE_SIZES) {
            *external =
                tables.read_resources(sections.get(section::RESOURCE_SIZES)?, sections.get(section::RESOURCES)?)?;
        }
        tables.elements.locate(sections.get(section::ELEMENT_SIZES)?, &tables.dialects)?;
        tables.decode_elements()?;
        Ok(tables)
    }

    pub(super) fn string(&self, cursor: &mut Cursor) -> Result<Str> {
        cursor.item(&self.strings, "string").copied()
    }

    /// Counts `len` bytes that an entry copies from others, as a small file could ask for that very often.
    pub(super) fn charge_copy(&self, len: usize, cursor: &Cursor) -> Result<()> {
        let limit = limits::max_size(self.sections.file_len());
        if self.copied.fetch_add(len, Ordering::Relaxed).saturating_add(len) > limit {
            return Err(cursor.unreadable(format_args!("its entries expand past the limit of {limit} bytes")));
        }
        Ok(())
    }
}

/// The lengths come first, from the last string to the first. Each counts a zero byte at the end.
fn read_strings(mut cursor: Cursor) -> Result<Vec<Str>> {
    let lengths: Vec<u64> = (0..cursor.count()?).map(|_| cursor.unsigned()).collect::<Result<_>>()?;
    let mut strings = Vec::with_capacity(lengths.len());
    for &len in lengths.iter().rev() {
        let [text @ .., 0] = cursor.bytes(len)? else { return Err(cursor.damaged("a string does not end in a zero")) };
        strings.push(Str::new(text));
    }
    cursor.finish("the strings")?;
    Ok(strings)
}

/// An entry can be decoded only for an op, since several kinds of op may share it.
fn read_properties(mut cursor: Cursor) -> Result<Vec<Cursor>> {
    let mut entries = Vec::new();
    if cursor.is_empty() {
        return Ok(entries);
    }
    for _ in 0..cursor.count()? {
        let len = cursor.unsigned()?;
        entries.push(cursor.part(len)?);
    }
    cursor.finish("the properties")?;
    Ok(entries)
}
