//! MLIR's text form: [`Parser`] reads it and [`Printer`] writes it. [`OpParser`] and [`OpPrinter`] add what
//! ops need, and [`Ir::parse`](crate::Ir::parse) and [`Op::display`](crate::Op::display) handle whole files.

mod bytecode;
mod dialect_syntax;
pub(crate) mod lexer;
pub mod limits;
mod name_table;
pub(crate) mod op;
mod parser;
mod printer;

pub use self::bytecode::{BytecodeCodec, is_bytecode};
pub use self::dialect_syntax::DialectSyntax;
#[cfg(feature = "driver")]
pub(crate) use self::op::Excerpts;
pub use self::op::{
    Argument, Arguments, AsmNames, Namer, OpDisplay, OpParser, OpPrinter, OperandName, OperandNames, ParseOptions,
    PrintOptions, RegionStyle, Syntax, Values,
};
pub use self::parser::{Delimiter, Identities, Parser};
pub use self::printer::Printer;
#[cfg(feature = "driver")]
pub(crate) use self::printer::Text;
use self::printer::Thresholds;

/// Pushes onto a vector that may get huge. Each time that one moves, all its memory is touched anew, while room that is
/// never written to costs nothing. So a long one grows in larger steps.
#[inline]
fn push_with_room<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() && (1 << 12..1 << 22).contains(&items.len()) {
        items.reserve(7 * items.len());
    }
    items.push(item);
}
