//! Writing a file.
//!
//! One walk encodes the ops, and gives each string, name, attribute and type an index when it first meets it. So the
//! output depends on nothing but the IR.

mod attributes;
mod buffer;
mod encoder;
mod ops;
mod properties;
mod resources;
mod tables;
mod types;
mod use_order;

use std::sync::Arc;

use opdef::syntax::BytecodeCodec;
use opdef::{Ir, Op, Result};

use self::buffer::Buffer;
pub use self::encoder::Encoder;
use self::tables::Tables;
use crate::format::{PRODUCER, VERSION, section};

pub(crate) fn file(ir: &Ir, top: Op) -> Result<Buffer<'_>> {
    let mut tables = Tables::new(Arc::clone(ir.context()));
    let ops = ops::write(ir, top, &mut tables)?;
    let resources = tables.resources(ir.external_resources(top)).map_err(|error| error.or_at(top.location(ir)))?;

    let mut file = Buffer::default();
    file.raw(BytecodeCodec::MAGIC).unsigned(VERSION);
    file.raw(PRODUCER.as_bytes()).raw(concat!(" ", env!("CARGO_PKG_VERSION"), "\0").as_bytes());
    file.section(section::DIALECTS, tables.dialect_section());
    let (sizes, elements) = tables.element_sections();
    file.section(section::ELEMENT_SIZES, sizes).section(section::ELEMENTS, elements).section(section::IR, ops);
    if let Some(resources) = resources {
        file.section(section::RESOURCE_SIZES, resources.sizes);
        file.aligned_section(section::RESOURCES, resources.alignment, resources.data);
    }
    // A file that is cut off between two sections then lacks one that it must have.
    file.section(section::STRINGS, tables.string_section()).section(section::PROPERTIES, tables.property_section());
    Ok(file)
}
