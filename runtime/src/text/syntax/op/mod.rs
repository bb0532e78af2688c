//! The text form of ops, regions and whole files.

mod function;
mod hooks;
mod parser;
mod printer;

pub use self::hooks::{AsmNames, Syntax};
pub(crate) use self::hooks::{AsmNamesHooks, NameArguments, NameParts, ParseOp, PrintOp, SyntaxHooks};
pub use self::parser::{Argument, Arguments, OpParser, OperandName, OperandNames, ParseOptions, Values};
#[cfg(feature = "driver")]
pub(crate) use self::printer::Excerpts;
pub use self::printer::{Namer, OpDisplay, OpPrinter, PrintOptions, RegionStyle};

/// The dialect of ops that are written without one, outside any op.
const TOP_DIALECT: &str = "builtin";
