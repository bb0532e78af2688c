//! Reading a file.
//!
//! The tables are decoded first, on one thread, and are then only read. The bodies of isolated ops follow, in parallel.
//!
//! Every count is compared with the bytes that are left before anything is allocated for it.

mod attributes;
mod cursor;
mod decoder;
mod dialects;
mod elements;
mod locations;
mod ops;
mod properties;
mod resources;
mod sections;
mod tables;
mod types;
mod use_order;

use std::sync::Arc;

use opdef::attributes::ExternalResources;
use opdef::syntax::ParseOptions;
use opdef::{Ir, Location, Op, Result, Str};

pub use self::decoder::Decoder;
use self::sections::Sections;
use self::tables::Tables;
use crate::format::section;

pub(crate) fn file(ir: &mut Ir, bytes: &[u8], name: Str, options: ParseOptions) -> Result<Op> {
    read(ir, bytes, name, options).map_err(|error| error.or_at(Location::file(name, 0, 0)))
}

fn read(ir: &mut Ir, bytes: &[u8], name: Str, options: ParseOptions) -> Result<Op> {
    let sections = Sections::read(bytes)?;
    let context = Arc::clone(ir.context());
    let mut external = ExternalResources::default();
    let mut dialects = Vec::new();
    let top = ir.read_top_level(name, options, |ir, block| {
        let tables = Tables::read(&context, &sections, &mut external)?;
        ops::read(ir, block, &tables, sections.get(section::IR)?)?;
        dialects = tables.dialects;
        Ok(())
    })?;
    *ir.external_resources_mut(top) = external;

    if let Err(error) = dialects.iter().try_for_each(|dialect| dialect.upgrade(ir, top)) {
        ir.erase_op(top)?;
        return Err(error);
    }
    Ok(top)
}
