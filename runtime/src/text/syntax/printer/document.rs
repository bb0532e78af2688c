//! Joins printed parts into a file: fills their holes, and adds alias definitions and resources.
//!
//! Printing has two phases, because the aliases are known only once the whole document has been seen. First each part
//! is printed with a hole for every element whose text depends on the rest of the document. Then the aliases are chosen
//! and the holes are filled.
//!
//! Distinct attributes are numbered, and resources listed, in the order of the text. A section is filled on any thread
//! in the hope that it has neither. One that turns out to have some is filled again, in its turn.

use std::sync::Arc;

use rayon::prelude::*;

use super::aliases::{AliasId, Aliases};
use super::elements::Hole;
use super::{Printer, Style, Text, Thresholds};
use crate::Context;
use crate::attributes::ExternalResources;

/// A thread defines this many aliases at a time. Fewer holes than this are not worth threads.
const SECTION_SIZE: usize = 4096;

/// Some consecutive text of a document, with the holes that are left in it.
pub(crate) struct Part {
    text: Vec<u8>,
    holes: Vec<Hole>,
}

pub(crate) struct Document {
    parts: Vec<Part>,
    /// Fills the sections that have to be filled in order.
    printer: Printer,
    uses_threads: bool,
}

/// A stretch of the file that one thread fills.
enum Section<'a> {
    Part(Part),
    Definitions(&'a [AliasId]),
}

impl Printer {
    /// Removes the text so far and returns it. The printer keeps its buffer, which has grown to size.
    pub(crate) fn take_part(&mut self) -> Part {
        let holes = self.holes.as_mut().map(std::mem::take).unwrap_or_default();
        Part { text: self.take_exact_bytes(), holes }
    }

    pub(super) fn take_exact_bytes(&mut self) -> Vec<u8> {
        /// A buffer that is larger is not copied.
        const MOST_COPIED: usize = 1 << 20;
        self.recent.clear();
        if self.out.len() > MOST_COPIED {
            return std::mem::take(&mut self.out);
        }
        let text = self.out.clone();
        self.out.clear();
        text
    }

    fn fill(&mut self, section: &Section<'_>) -> Text {
        let mut text = Text::default();
        match section {
            Section::Part(part) => self.fill_holes(part, &mut text),
            Section::Definitions(ids) => ids.iter().for_each(|&id| self.define_alias(id)),
        }
        text.push(self.take_exact_bytes());
        text
    }

    fn fill_holes(&mut self, part: &Part, text: &mut Text) {
        let mut copied = 0;
        for hole in part.holes.iter().filter(|hole| hole.style != Style::Invisible) {
            self.bytes(&part.text[copied..hole.offset]);
            copied = hole.offset;
            self.names.guesses = [hole.guess; 2];
            match hole.hex_data() {
                Some(data) => self.defer_hex(data, text),
                None => _ = self.element(hole.element, hole.style),
            }
        }
        self.bytes(&part.text[copied..]);
    }

    /// Whether what was printed depends on the text before it.
    fn has_numbered_anything(&self) -> bool {
        !self.names.distinct.is_empty() || !self.names.resources.is_empty()
    }
}

impl Document {
    pub(crate) fn new(parts: Vec<Part>, thresholds: Thresholds, context: &Context) -> Self {
        let holes: usize = parts.iter().map(|part| part.holes.len()).sum();
        let uses_threads = holes > SECTION_SIZE && context.is_threading_enabled();
        Self { parts, printer: Printer { thresholds, ..Printer::new() }, uses_threads }
    }

    /// A whole file, whose ops the parts hold up to the newline after the last.
    pub(crate) fn into_file(mut self, external: &ExternalResources) -> Text {
        let aliases = Arc::new(Aliases::choose(self.parts.iter_mut().flat_map(|part| &mut part.holes)));
        self.printer.names.aliases = Some(Arc::clone(&aliases));
        let [before, after] =
            [&aliases.before, &aliases.after].map(|ids| ids.chunks(SECTION_SIZE).map(Section::Definitions));
        let parts = std::mem::take(&mut self.parts).into_iter().map(Section::Part);
        let mut text = self.join(before.chain(parts).chain(after).collect());
        self.printer.metadata(external, &mut text);
        text
    }

    /// Only the text of the parts, with every type and attribute in full.
    pub(crate) fn into_excerpt(mut self) -> Text {
        let sections = std::mem::take(&mut self.parts).into_iter().map(Section::Part).collect();
        self.join(sections)
    }

    fn join(&mut self, sections: Vec<Section<'_>>) -> Text {
        let attempts: Vec<Result<Text, Section<'_>>> = if self.uses_threads {
            sections
                .into_par_iter()
                .map_init(|| self.helper(), |helper, it| self.fill_out_of_turn(helper, it))
                .collect()
        } else {
            sections.into_iter().map(Section::into_complete_text).collect()
        };
        let mut whole = Text::default();
        for attempt in attempts {
            whole.append(attempt.unwrap_or_else(|section| self.printer.fill(&section)));
        }
        whole
    }

    /// A printer for another thread.
    fn helper(&self) -> Printer {
        let mut helper = Printer { thresholds: self.printer.thresholds, ..Printer::new() };
        helper.names.aliases.clone_from(&self.printer.names.aliases);
        helper
    }

    fn fill_out_of_turn<'a>(&self, helper: &mut Printer, section: Section<'a>) -> Result<Text, Section<'a>> {
        section.into_complete_text().or_else(|section| {
            let text = helper.fill(&section);
            if !helper.has_numbered_anything() {
                return Ok(text);
            }
            *helper = self.helper();
            Err(section)
        })
    }
}

impl Section<'_> {
    /// The text, if there is nothing to fill in.
    fn into_complete_text(self) -> Result<Text, Self> {
        match self {
            Self::Part(part) if part.holes.iter().all(|hole| hole.style == Style::Invisible) => Ok(part.text.into()),
            _ => Err(self),
        }
    }
}
