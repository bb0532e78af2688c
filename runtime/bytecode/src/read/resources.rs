//! The blobs of `dense_resource` attributes, and the external resources.

use opdef::attributes::{Blob, ExternalResources, Resource, ResourceValue};
use opdef::{Result, Str};

use super::cursor::Cursor;
use super::tables::Tables;
use crate::format::{BUILTIN, resource_kind};

impl Tables<'_> {
    /// `sizes` lists the resources by owner, and `data` has their values in the same order.
    pub(super) fn read_resources(&mut self, mut sizes: Cursor, mut data: Cursor) -> Result<ExternalResources> {
        let mut external = ExternalResources::default();
        for _ in 0..sizes.count()? {
            let owner = self.string(&mut sizes)?;
            let entries = self.read_group(&mut sizes, &mut data)?;
            let entries = entries.into_iter().filter_map(|(key, value)| Some((key, value?)));
            external.groups.push((owner, entries.collect()));
        }

        while !sizes.is_empty() {
            let dialect = sizes.item(&self.dialects, "dialect")?.name;
            if dialect != BUILTIN {
                return Err(
                    sizes.unreadable(format_args!("the resources of the dialect '{dialect}' are not supported"))
                );
            }
            for (key, value) in self.read_group(&mut sizes, &mut data)? {
                let resource = Resource::new(key);
                match value {
                    Some(ResourceValue::Blob(blob)) => resource.provide(blob),
                    Some(_) => return Err(sizes.damaged(format_args!("the resource '{key}' is not a blob"))),
                    None => {}
                }
                self.identities.add_resource(resource);
                self.resources.push(resource);
            }
        }
        data.finish("the resources")?;
        Ok(external)
    }

    /// A resource whose data was left out has no value.
    fn read_group(&self, sizes: &mut Cursor, data: &mut Cursor) -> Result<Vec<(Str, Option<ResourceValue>)>> {
        let mut entries = Vec::new();
        for _ in 0..sizes.count()? {
            let key = self.string(sizes)?;
            let entry = data.part(sizes.unsigned()?)?;
            let kind = sizes.byte()?;
            entries.push((key, if entry.is_empty() { None } else { Some(self.read_value(entry, kind)?) }));
        }
        Ok(entries)
    }

    fn read_value(&self, mut entry: Cursor, kind: u8) -> Result<ResourceValue> {
        let value = match kind {
            resource_kind::BLOB => ResourceValue::Blob(read_blob(&mut entry)?),
            resource_kind::BOOL => ResourceValue::Bool(entry.byte()? != 0),
            resource_kind::STRING => ResourceValue::String(self.string(&mut entry)?),
            _ => return Err(entry.damaged(format_args!("no kind of resource has the number {kind}"))),
        };
        entry.finish("a resource")?;
        Ok(value)
    }
}

fn read_blob(entry: &mut Cursor) -> Result<Blob> {
    let alignment = u32::try_from(entry.unsigned()?).map_err(|_| entry.damaged("the alignment is too large"))?;
    let len = entry.unsigned()?;
    entry.align(alignment.into())?;
    Ok(Blob { alignment, bytes: entry.bytes(len)?.to_vec() })
}
