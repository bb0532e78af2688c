//! The `{-# ... #-}` section, which holds the data of resources.

use std::sync::Arc;

use super::{Printer, Text};
use crate::Str;
use crate::attributes::{Blob, Bytes, ExternalResources, ResourceValue};

impl Printer {
    /// Adds the section to `text`, if the printer has named resources with data or there are `external` ones.
    pub(super) fn metadata(&mut self, external: &ExternalResources, text: &mut Text) {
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
                p.resource_map(2, blobs.iter().cloned(), |p, blob: Arc<Blob>| {
                    p.text("\"0x").hex(&blob.alignment.to_le_bytes()).defer_hex(Bytes::Bulk(blob), text);
                    p.text("\"")
                })
            });
            self.text(if groups.is_empty() { "" } else { ",\n" });
        }
        if !groups.is_empty() {
            self.text("  external_resources: ").resource_map(1, groups, |p, entries| {
                p.resource_map(2, entries.iter().map(|(key, value)| (*key, value)), Self::resource_value)
            });
        }
        text.push(self.text("\n#-}\n").take_exact_bytes());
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
