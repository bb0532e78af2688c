//! MLIR's text: the lexer, the parser, the printer and the interpreter of formats.

pub mod format;
pub mod syntax;
