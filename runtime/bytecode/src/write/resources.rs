//! The blobs of `dense_resource` attributes, and the external resources.

use std::ops::Deref;

use opdef::attributes::{Blob, ExternalResources, ResourceValue};
use opdef::{Diagnostic, Location, Result, Str};

use super::buffer::Buffer;
use super::tables::Tables;
use crate::format::resource_kind;

/// Each blob may be preceded by nearly this much padding. It is the size of a huge page.
const MAX_ALIGNMENT: usize = 2 << 20;

/// The two sections of resources.
pub(super) struct Resources<'a> {
    pub(super) sizes: Buffer<'a>,
    pub(super) data: Buffer<'a>,
    /// The greatest alignment of a blob, which `data` must have in the file.
    pub(super) alignment: usize,
}

/// The bytes of a blob, however that is held.
struct BytesOf<B>(B);

impl<B: Deref<Target = Blob>> Deref for BytesOf<B> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl Tables {
    /// Encodes `external` and the resources that the attributes have named, if there are any.
    pub(super) fn resources<'a>(&mut self, external: &'a ExternalResources) -> Result<Option<Resources<'a>>> {
        for &resource in self.printer.resources() {
            self.resources.index(resource);
        }
        if external.groups.is_empty() && self.resources.items.is_empty() {
            return Ok(None);
        }

        let mut out = Resources { sizes: Buffer::default(), data: Buffer::default(), alignment: 1 };
        out.sizes.size(external.groups.len());
        for (owner, entries) in &external.groups {
            out.sizes.size(self.strings.index(*owner)).size(entries.len());
            for (key, value) in entries {
                let start = out.data.len();
                let kind = match value {
                    ResourceValue::Blob(blob) => out.blob(*key, blob).map(|()| resource_kind::BLOB)?,
                    ResourceValue::Bool(value) => {
                        out.data.byte((*value).into());
                        resource_kind::BOOL
                    }
                    ResourceValue::String(text) => {
                        out.data.size(self.strings.index(*text));
                        resource_kind::STRING
                    }
                };
                out.sizes.size(self.strings.index(*key)).size(out.data.len() - start).byte(kind);
            }
        }

        if !self.resources.items.is_empty() {
            out.sizes.size(self.dialects.index(self.builtin)).size(self.resources.items.len());
        }
        for resource in &self.resources.items {
            let start = out.data.len();
            if let Some(blob) = resource.blob() {
                out.blob(resource.name(), blob)?;
            }
            out.sizes.size(self.strings.index(resource.name())).size(out.data.len() - start).byte(resource_kind::BLOB);
        }
        Ok(Some(out))
    }
}

impl<'a> Resources<'a> {
    fn blob(&mut self, key: Str, blob: impl Deref<Target = Blob> + 'a) -> Result<()> {
        let alignment = blob.alignment.max(1) as usize;
        if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
            let message = format_args!(
                "cannot write bytecode: the resource '{key}' has the alignment {alignment}, which is not a power of \
                 two of at most {MAX_ALIGNMENT}"
            );
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        self.alignment = self.alignment.max(alignment);
        self.data.size(alignment).size(blob.bytes.len()).align(alignment).share(BytesOf(blob));
        Ok(())
    }
}
