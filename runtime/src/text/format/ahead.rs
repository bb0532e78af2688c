//! Lookahead, for the places where one token cannot tell whether an optional part of an op is present.
//!
//! Each test scans a copy of the lexer, so the parser consumes nothing and never backtracks.

use crate::OpName;
use crate::syntax::Parser;
use crate::syntax::lexer::{Lexer, Token};
use crate::traits::Terminator;

/// Whether the `{` that is next opens a dictionary, and not a region.
pub(super) fn at_dictionary(p: &Parser<'_>) -> bool {
    let mut ahead = p.lexer;
    ahead.advance();
    let name = ahead.token;
    let hugs_brace = ahead.start == p.lexer.end;
    ahead.advance();
    // `{ return }` is a region and `{flag}` is not.
    matches!(name, Token::Word | Token::String)
        && (matches!(ahead.spelling(), b"=" | b",") || hugs_brace && ahead.spelling() == b"}")
}

/// Whether a new line starts with `%a, %b:2 =`, `"name"(%a)` or `^label:`, which belong to what follows the op.
/// Only a label can follow a terminator.
pub(super) fn at_next_line_of_block(p: &Parser<'_>, op: OpName) -> bool {
    let mut ahead = p.lexer;
    if !ahead.source[ahead.previous_end..ahead.start].contains(&b'\n') {
        return false;
    }
    ahead.advance();
    match p.token() {
        Token::Block => matches!(ahead.spelling(), b":" | b"("),
        _ if op.has_trait::<Terminator>() => false,
        Token::Value => after_names(ahead, true) == b"=",
        Token::String if ahead.spelling() == b"(" => {
            ahead.advance();
            after_names(ahead, false) == b")"
        }
        _ => false,
    }
}

/// The token after a list of SSA names, which may have `counts` as results do.
fn after_names(mut ahead: Lexer<'_>, counts: bool) -> &[u8] {
    while matches!(ahead.token, Token::Value | Token::Hash)
        || ahead.spelling() == b","
        || counts && (ahead.token == Token::Integer || ahead.spelling() == b":")
    {
        ahead.advance();
    }
    ahead.spelling()
}
