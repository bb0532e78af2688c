//! `#[derive(Type)]`, `#[derive(Attribute)]`, `#[derive(Enum)]` and `#[derive(Parameter)]`.

mod checks;
mod definition;
mod enumeration;
mod expand;
mod record;
mod structure;

pub(crate) use self::enumeration::derive_enum;
pub(crate) use self::record::derive_parameter;
pub(crate) use self::structure::{derive_attribute, derive_type};
