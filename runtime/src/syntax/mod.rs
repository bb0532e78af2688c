//! MLIR's text form: [`Parser`] reads it and [`Printer`] writes it.

pub(crate) mod lexer;
pub mod limits;
mod parser;
mod printer;
mod resources;

pub use self::parser::{Delimiter, Parser};
pub use self::printer::Printer;
pub(crate) use self::resources::ExternalResources;
