//! `#[derive(Type)]`, `#[derive(Attribute)]` and `#[derive(Enum)]`.

mod checks;
mod definition;
mod enumeration;
mod expand;
mod structure;

pub(crate) use self::enumeration::derive_enum;
pub(crate) use self::structure::{derive_attribute, derive_type};
