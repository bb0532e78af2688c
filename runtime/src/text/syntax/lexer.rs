//! Splits source bytes into tokens, without copying them.
//!
//! The lexer holds one token of lookahead and is `Copy`, so a copy serves for further lookahead or for backtracking.
//!
//! - `line` and `line_start` always describe the line of the current token. No token spans a line break.
//! - A lexical error is a token too. It is sticky: `advance` never moves past it, and the parser reports it in place of
//!   its own error.

use std::fmt;
use std::ops::Range;

/// The kinds of token. Words and punctuation are told apart by their spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    End,
    /// `name`, `i32`, `arith.addi`
    Word,
    /// `(`, `->`, `{-#`
    Punctuation,
    Integer,
    Float,
    /// `"text"`
    String,
    /// `@name` or `@"name"`
    Symbol,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `#name`
    Hash,
    /// `!name`
    Bang,
    /// An empty token at the fault. The lexer does not get past it.
    Error(Fault),
}

/// Why some text is not a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Character,
    Encoding,
    TerminalCode,
    Bytecode,
    Ellipsis,
    SymbolName,
    ValueName,
    BlockName,
    AttributeName,
    TypeName,
    OpenString,
    Escape,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Character => "unexpected character",
            Self::Encoding => "unexpected character: the input is not UTF-8 text",
            Self::TerminalCode => "unexpected character: the input holds terminal colour codes",
            Self::Bytecode => "the input is MLIR bytecode, which needs the crate `opdef-bytecode`",
            Self::Ellipsis => "expected three consecutive dots for an ellipsis",
            Self::SymbolName => "@ identifier expected to start with letter or '_'",
            Self::ValueName => "invalid SSA name",
            Self::BlockName => "invalid block name",
            Self::AttributeName => "invalid attribute name",
            Self::TypeName => "invalid type identifier",
            Self::OpenString => "expected '\"' in string literal",
            Self::Escape => "unknown escape in string literal",
        })
    }
}

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

const DIGIT: u8 = 1;
const HEX_DIGIT: u8 = 2;
const IN_WORD: u8 = 4;
/// After `%`, `^`, `#` or `!`.
const IN_NAME: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; _];
    let mut index = 0;
    while index < classes.len() {
        let byte = index as u8;
        let in_word = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        classes[index] = (byte.is_ascii_digit() as u8 * DIGIT)
            | (byte.is_ascii_hexdigit() as u8 * HEX_DIGIT)
            | (in_word as u8 * IN_WORD)
            | ((in_word || byte == b'-') as u8 * IN_NAME);
        index += 1;
    }
    classes
};

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether `byte` ends a string, starts an escape, or may not stand in a string.
#[inline]
fn interrupts_string(byte: u8) -> bool {
    (byte == b'"') | (byte == b'\\') | (b'\n'..=0x0C).contains(&byte)
}

/// How many bytes at the start of `text` need no attention inside a string.
fn plain_len(text: &[u8]) -> usize {
    // Without an early exit, the test of a chunk compiles to vector instructions.
    let is_plain = |chunk: &&[u8; 32]| !chunk.iter().fold(false, |any, &byte| any | interrupts_string(byte));
    let skipped = 32 * text.as_chunks().0.iter().take_while(is_plain).count();
    skipped + text[skipped..].iter().take_while(|&&byte| !interrupts_string(byte)).count()
}

/// Whether `text` is one [`Token::Word`].
pub(crate) fn is_word(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_')) && text.iter().all(|&byte| is(byte, IN_WORD))
}

/// Whether `byte` may be part of the name of a value or a block.
#[inline]
pub(crate) fn is_in_name(byte: u8) -> bool {
    is(byte, IN_NAME)
}

/// How many bytes at the start of `text` may be part of a word.
pub(crate) fn word_len(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| is(byte, IN_WORD)).count()
}

/// A token and its place in the source. A copy is a checkpoint to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    pub(crate) source: &'a [u8],
    pub(crate) token: Token,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// Where the token before this one ends.
    pub(crate) previous_end: usize,
    line: u32,
    line_start: usize,
}

impl<'a> Lexer<'a> {
    /// A lexer at the first token of `source`, whose first line has the number `line`.
    pub(crate) fn new(source: &'a [u8], line: u32) -> Self {
        let mut lexer = Self { source, token: Token::End, start: 0, end: 0, previous_end: 0, line, line_start: 0 };
        if super::is_bytecode(source) {
            lexer.token = Token::Error(Fault::Bytecode);
        } else {
            lexer.seek(0, line);
        }
        lexer
    }

    /// Moves to the first token from `offset` on, which the caller knows to be on `line`.
    pub(crate) fn seek(&mut self, offset: usize, line: u32) {
        self.line = line;
        self.line_start = self.start_of_line(offset);
        self.resume_at(offset.max(self.line_start));
    }

    fn start_of_line(&self, offset: usize) -> usize {
        let first = if self.source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        memchr::memrchr(b'\n', &self.source[..offset]).map_or(first, |newline| newline + 1)
    }

    /// Moves to the first token from `offset` on, however many lines away that is.
    pub(crate) fn skip_to(&mut self, offset: usize) {
        (self.line, self.line_start) = self.line_of(offset);
        self.resume_at(offset);
    }

    /// The number and the start of the line of `offset`. The cost is linear in the distance from this token.
    fn line_of(&self, offset: usize) -> (u32, usize) {
        let between = &self.source[offset.min(self.start)..offset.max(self.start)];
        match memchr::memchr_iter(b'\n', between).count() as u32 {
            0 => (self.line, self.line_start),
            lines if offset < self.start => (self.line.wrapping_sub(lines), self.start_of_line(offset)),
            lines => (self.line.wrapping_add(lines), self.start_of_line(offset)),
        }
    }

    /// The line and column of this token. Columns count bytes, from 1.
    #[inline]
    pub(crate) fn position(&self) -> (u32, u32) {
        (self.line, (self.start - self.line_start + 1) as u32)
    }

    /// The line and column of any offset.
    pub(crate) fn position_of(&self, offset: usize) -> (u32, u32) {
        let (line, line_start) = self.line_of(offset);
        (line, (offset.saturating_sub(line_start) + 1) as u32)
    }

    #[inline]
    pub(crate) fn spelling(&self) -> &'a [u8] {
        &self.source[self.start..self.end]
    }

    /// The byte at `offset`, or 0 past the end.
    #[inline]
    pub(crate) fn byte(&self, offset: usize) -> u8 {
        self.source.get(offset).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn advance(&mut self) {
        if !matches!(self.token, Token::Error(_)) {
            self.resume_at(self.end);
        }
    }

    /// Moves to the first token from `offset` on, which is on this token's line.
    pub(crate) fn resume_at(&mut self, offset: usize) {
        self.previous_end = offset;
        let mut start = offset;
        let (token, end) = loop {
            while self.source.get(start) == Some(&b' ') {
                start += 1;
            }
            let Some(&first) = self.source.get(start) else { break (Token::End, start) };
            let next = start + 1;
            match first {
                b'\t' | b'\r' | 0 => start = next,
                b'\n' => {
                    start = next;
                    self.line = self.line.wrapping_add(1);
                    self.line_start = next;
                }
                b'/' if self.byte(next) == b'/' => {
                    start = memchr::memchr2(b'\n', b'\r', &self.source[next..]).map_or(self.source.len(), |n| next + n);
                }
                _ => break self.scan(first, start),
            }
        };
        self.token = token;
        self.end = end;
        self.start = if matches!(token, Token::Error(_)) { end } else { start };
    }

    /// The kind and the end of the token that begins with `first`.
    #[inline]
    fn scan(&self, first: u8, start: usize) -> (Token, usize) {
        let next = start + 1;
        let is_followed_by = |pair: &[u8; 2]| self.source[next..].first_chunk() == Some(pair);
        match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Token::Word, self.end_of_run(next, IN_WORD)),
            b'0'..=b'9' => self.scan_number(start),
            b'"' => self.scan_string(Token::String, next),
            b'-' if self.byte(next) == b'>' => (Token::Punctuation, start + 2),
            b'{' if is_followed_by(b"-#") => (Token::Punctuation, start + 3),
            b'#' if is_followed_by(b"-}") => (Token::Punctuation, start + 3),
            b'.' if is_followed_by(b"..") => (Token::Punctuation, start + 3),
            b'.' => (Token::Error(Fault::Ellipsis), next),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b':' | b',' | b'=' | b'+' | b'-' | b'*' | b'/'
            | b'?' | b'|' => (Token::Punctuation, next),
            b'%' => self.scan_name(Token::Value, Fault::ValueName, next),
            b'^' => self.scan_name(Token::Block, Fault::BlockName, next),
            b'#' => self.scan_name(Token::Hash, Fault::AttributeName, next),
            b'!' => self.scan_name(Token::Bang, Fault::TypeName, next),
            b'@' => match self.byte(next) {
                b'"' => self.scan_string(Token::Symbol, next + 1),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Token::Symbol, self.end_of_run(next, IN_WORD)),
                _ => (Token::Error(Fault::SymbolName), next),
            },
            _ => (Token::Error(self.fault_of_character(start)), start),
        }
    }

    #[cold]
    fn fault_of_character(&self, start: usize) -> Fault {
        let character = &self.source[start..self.source.len().min(start + 4)];
        if character.starts_with(b"\x1B[") {
            return Fault::TerminalCode;
        }
        let is_text = character.utf8_chunks().next().is_some_and(|chunk| !chunk.valid().is_empty());
        if is_text { Fault::Character } else { Fault::Encoding }
    }

    #[inline]
    fn end_of_run(&self, mut offset: usize, class: u8) -> usize {
        while self.source.get(offset).is_some_and(|&byte| is(byte, class)) {
            offset += 1;
        }
        offset
    }

    /// Where the name ends that starts at `name`, just after its `%`, `^`, `#` or `!`.
    #[inline(always)]
    pub(crate) fn end_of_name(&self, name: usize) -> usize {
        self.end_of_run(name, if is(self.byte(name), DIGIT) { DIGIT } else { IN_NAME })
    }

    #[inline(always)]
    fn scan_name(&self, token: Token, fault: Fault, name: usize) -> (Token, usize) {
        match self.end_of_name(name) {
            end if end == name => (Token::Error(fault), name - 1),
            end => (token, end),
        }
    }

    /// Moves `offset` past a number, a comma and a space, as in `-1.5, `, and returns the number's sign, kind and place.
    /// It makes no tokens, which suits a list of millions.
    #[inline]
    pub(crate) fn listed_number(&self, offset: &mut usize) -> Option<(bool, Token, Range<usize>)> {
        let is_negative = self.byte(*offset) == b'-';
        let start = *offset + usize::from(is_negative);
        if !is(self.byte(start), DIGIT) {
            return None;
        }
        let (token, end) = self.scan_number(start);
        if self.byte(end) != b',' {
            return None;
        }
        *offset = end + 1 + usize::from(self.byte(end + 1) == b' ');
        Some((is_negative, token, start..end))
    }

    #[inline]
    fn scan_number(&self, start: usize) -> (Token, usize) {
        if self.source[start..].starts_with(b"0x") && is(self.byte(start + 2), HEX_DIGIT) {
            return (Token::Integer, self.end_of_run(start + 2, HEX_DIGIT));
        }
        let end = self.end_of_run(start, DIGIT);
        if self.byte(end) != b'.' {
            return (Token::Integer, end);
        }
        let end = self.end_of_run(end + 1, DIGIT);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        let has_exponent = matches!(self.byte(end), b'e' | b'E') && is(self.byte(exponent), DIGIT);
        (Token::Float, if has_exponent { self.end_of_run(exponent, DIGIT) } else { end })
    }

    /// Scans from just after an opening quote.
    pub(crate) fn scan_string(&self, token: Token, mut offset: usize) -> (Token, usize) {
        loop {
            offset += plain_len(&self.source[offset..]);
            offset += match (self.byte(offset), self.byte(offset + 1)) {
                (b'"', _) => return (token, offset + 1),
                (b'\\', b'"' | b'\\' | b'n' | b't') => 2,
                (b'\\', high) if is(high, HEX_DIGIT) && is(self.byte(offset + 2), HEX_DIGIT) => 3,
                (b'\\', _) => return (Token::Error(Fault::Escape), offset),
                _ => return (Token::Error(Fault::OpenString), offset),
            };
        }
    }
}
