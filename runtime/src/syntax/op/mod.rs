//! The text form of ops, regions and whole files.

mod function;
mod hooks;
mod parser;
mod printer;

pub use self::hooks::{AsmNames, Syntax};
pub(crate) use self::hooks::{AsmNamesHooks, SyntaxHooks};
pub use self::parser::{Argument, Arguments, OpParser, OperandName, OperandNames, ParseOptions, Values};
pub use self::printer::{Namer, OpDisplay, OpPrinter, PrintOptions, RegionStyle};

/// The dialect of ops that are written without one, outside any op.
const TOP_DIALECT: &str = "builtin";

// Stands in until `crate::format` can read and write.
mod format {
    pub(super) fn parse(p: &mut super::OpParser<'_>, _: &mut crate::OpState) -> crate::Result<()> {
        Err(p.error("has a format, and formats cannot be read yet"))
    }

    pub(super) fn print(_: &crate::Ir, _: crate::Op, _: &mut super::OpPrinter<'_>) {}
}
