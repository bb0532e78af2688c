//! Joins printed parts into a file: fills their holes, and adds alias definitions and resources.
//!
//! Printing has two phases, because the aliases are known only once the whole document has been seen. First each part
//! is printed with a hole for every element whose text depends on the rest of the document. Then one thread chooses the
//! aliases and fills the holes in document order, which also numbers distinct attributes and collects resources.

use std::io::{self, Write};

use super::aliases::{self, Alias};
use super::elements::Hole;
use super::{Printer, Style};
use crate::Str;
use crate::attributes::Blob;
use crate::attributes::ExternalResources;
use crate::attributes::ResourceValue;

/// How much text is gathered for one write.
const CHUNK: usize = 1 << 17;

impl Printer {
    /// Writes a whole file, whose ops `parts` have printed, up to the newline after the last.
    pub(crate) fn write_document(parts: &[Self], external: &ExternalResources, out: &mut dyn Write) -> io::Result<()> {
        let aliases = aliases::choose(parts.iter().flat_map(Self::holes));
        let mut printer = Self::joining(parts);
        printer.names.aliases = aliases.iter().map(|alias| (alias.element, alias.name.clone())).collect();
        printer.write_aliases(aliases.iter().filter(|alias| !alias.is_deferred), out)?;
        parts.iter().try_for_each(|part| printer.write_part(part, out))?;
        printer.write_aliases(aliases.iter().filter(|alias| alias.is_deferred), out)?;
        printer.metadata(external);
        printer.flush(out)
    }

    /// Writes only the text of `parts`, with every type and attribute in full.
    pub(crate) fn write_parts(parts: &[Self], out: &mut dyn Write) -> io::Result<()> {
        let mut printer = Self::joining(parts);
        parts.iter().try_for_each(|part| printer.write_part(part, out))?;
        printer.flush(out)
    }

    /// A printer that fills the holes of `parts` as they would have.
    fn joining(parts: &[Self]) -> Self {
        Self { thresholds: parts.first().map(|part| part.thresholds).unwrap_or_default(), ..Self::new() }
    }

    fn holes(&self) -> &[Hole] {
        self.holes.as_deref().unwrap_or_default()
    }

    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.out)?;
        self.out.clear();
        self.recent.clear();
        Ok(())
    }

    fn write_bytes(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        if self.out.len() + bytes.len() < CHUNK {
            self.bytes(bytes);
            return Ok(());
        }
        self.flush(out)?;
        out.write_all(bytes)
    }

    fn write_part(&mut self, part: &Self, out: &mut dyn Write) -> io::Result<()> {
        let mut written = 0;
        for hole in part.holes().iter().filter(|hole| hole.style != Style::Invisible) {
            self.write_bytes(&part.out[written..hole.offset], out)?;
            self.element(hole.element, hole.style);
            written = hole.offset;
        }
        self.write_bytes(&part.out[written..], out)
    }

    fn write_aliases<'a>(&mut self, aliases: impl Iterator<Item = &'a Alias>, out: &mut dyn Write) -> io::Result<()> {
        for alias in aliases {
            self.text(&alias.name).text(" = ").expand(alias.element, Style::Full);
            self.write_bytes(b"\n", out)?;
        }
        Ok(())
    }

    fn metadata(&mut self, external: &ExternalResources) {
        let mut blobs: Vec<_> =
            self.names.resources.iter().filter_map(|used| Some((used.name(), used.blob()?))).collect();
        if blobs.is_empty() && external.groups.iter().all(|(_, entries)| entries.is_empty()) {
            return;
        }
        blobs.retain(|(_, blob)| self.thresholds.keeps_resource(|| blob_len(blob)));
        let mut groups = Vec::new();
        for (owner, entries) in &external.groups {
            let is_kept = |(_, value): &&(Str, ResourceValue)| self.thresholds.keeps_resource(|| value_len(value));
            let kept: Vec<_> = entries.iter().filter(is_kept).collect();
            if !kept.is_empty() {
                groups.push((*owner, kept));
            }
        }

        self.text("\n{-#\n");
        if !blobs.is_empty() {
            self.text("  dialect_resources: ").resource_map(1, [(Str::from("builtin"), &blobs)], |p, blobs| {
                p.resource_map(2, blobs.iter().map(|(name, blob)| (*name, &**blob)), Self::blob)
            });
            self.text(if groups.is_empty() { "" } else { ",\n" });
        }
        if !groups.is_empty() {
            self.text("  external_resources: ").resource_map(1, groups, |p, entries| {
                p.resource_map(2, entries.iter().map(|(key, value)| (*key, value)), Self::resource_value)
            });
        }
        self.text("\n#-}\n");
    }

    /// `{ key: value, ... }`, one entry a line, as a value at the indentation `level`.
    fn resource_map<T>(
        &mut self,
        level: usize,
        entries: impl IntoIterator<Item = (Str, T)>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, (key, value)) in entries.into_iter().enumerate() {
            self.text(if index == 0 { "{\n" } else { ",\n" }).spaces(2 * level + 2);
            print(self.keyword_or_string(key).text(": "), value);
        }
        self.text("\n").spaces(2 * level).text("}")
    }

    fn resource_value(&mut self, value: &ResourceValue) -> &mut Self {
        match value {
            ResourceValue::Bool(value) => self.boolean(*value),
            ResourceValue::String(text) => self.string(text),
            ResourceValue::Blob(blob) => self.blob(blob),
        }
    }

    fn blob(&mut self, blob: &Blob) -> &mut Self {
        self.text("\"0x").hex(&blob.alignment.to_le_bytes()).hex(&blob.bytes).text("\"")
    }
}

/// The length of the text of `blob`, which starts with the alignment.
fn blob_len(blob: &Blob) -> usize {
    r#""0x""#.len() + 2 * (size_of::<u32>() + blob.bytes.len())
}

fn value_len(value: &ResourceValue) -> usize {
    match value {
        ResourceValue::Blob(blob) => blob_len(blob),
        _ => Printer::new().resource_value(value).out.len(),
    }
}
