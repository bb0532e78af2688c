//! Reads everything but ops: tokens, types, attributes, locations, aliases and resources.
//!
//! The parser is recursive descent and stops at the first error. Every recursion goes through `nesting`, which bounds
//! its depth. A fork of the parser, for another thread, gets a snapshot of the aliases and shares the table of distinct
//! attributes and resources.

mod affine;
mod aliases;
mod arrays;
mod attributes;
mod dense;
mod dialect;
mod identities;
mod kept_text;
mod lists;
mod location_aliases;
mod locations;
mod metadata;
mod nesting;
mod numbers;
mod recent;
mod shaped;
mod sparse;
mod tokens;
mod types;

use std::fmt::{self, Display};
use std::sync::Arc;

pub use self::identities::Identities;
use self::kept_text::Remainder;
pub use self::lists::Delimiter;
pub(crate) use self::locations::Deferred;
use self::recent::RecentTypes;
pub(crate) use self::tokens::{ascii, unquote};
use super::lexer::{Lexer, Token};
use super::name_table::NameTable;
use crate::attributes::{Element, ExternalResources};
use crate::{Attribute, Context, Diagnostic, Location, Str};

/// Reads MLIR text, one token ahead.
///
/// `at*` looks at the next token, `eat*` and `optional_*` take it if it fits, and the other methods
/// fail with MLIR's message if it does not.
///
/// ```
/// use opdef::syntax::{Delimiter, Parser};
/// use opdef::{Context, Type};
///
/// let context = Context::new();
/// let mut parser = Parser::new(&context, b"sizes [2, 3] : f32", "a.mlir".into());
/// parser.expect("sizes")?;
/// assert_eq!(parser.collect(Delimiter::Square, Parser::integer::<u8>)?, [2, 3]);
/// assert_eq!(parser.colon_type()?, Type::F32);
/// assert!(parser.at_end());
/// # Ok::<(), opdef::Diagnostic>(())
/// ```
pub struct Parser<'a> {
    context: &'a Context,
    file: Str,
    pub(crate) lexer: Lexer<'a>,
    /// The op whose own syntax is being read. [`Parser::error`] names it.
    pub(crate) custom_op: Option<&'a str>,
    pub(crate) deferred: Deferred,
    pub(crate) external_resources: ExternalResources,
    /// How many levels are open, for each kind of [`nesting::Nesting`].
    depths: [usize; 2],
    recent_types: RecentTypes<'a>,
    remainder: Remainder,
    /// By spelling, with the `#` or `!`.
    aliases: Arc<NameTable<'a, Element>>,
    /// In a fork that reads location aliases ahead, those that it has defined.
    piece_aliases: Option<NameTable<'a, Element>>,
    identities: Identities,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`, whose locations name `file`.
    pub fn new(context: &'a Context, source: &'a [u8], file: Str) -> Self {
        Self::from_line(context, source, file, 1)
    }

    /// The same parser, for which a distinct attribute or a resource is the one that other texts mean by that name.
    #[must_use]
    pub fn sharing(self, identities: &Identities) -> Self {
        Self { identities: identities.clone(), ..self }
    }

    /// A parser of a part of a file, which begins on `line`.
    pub(crate) fn from_line(context: &'a Context, source: &'a [u8], file: Str, line: u32) -> Self {
        Self {
            context,
            file,
            lexer: Lexer::new(source, line),
            custom_op: None,
            deferred: Deferred::Nowhere,
            external_resources: ExternalResources::default(),
            depths: [0; 2],
            recent_types: RecentTypes::default(),
            remainder: Remainder::default(),
            aliases: Arc::default(),
            piece_aliases: None,
            identities: Identities::default(),
        }
    }

    /// A parser at the same token, for another thread, that knows the aliases defined so far.
    /// [`Lexer::seek`] moves it.
    pub(crate) fn fork(&self) -> Self {
        Self {
            external_resources: ExternalResources::default(),
            recent_types: RecentTypes::default(),
            aliases: Arc::clone(&self.aliases),
            piece_aliases: None,
            identities: self.identities.clone(),
            ..*self
        }
    }

    /// The context in which dialects are looked up.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// What `name` stands for throughout this text, which is `definition` if this is its first mention.
    ///
    /// A type that is identified by a name uses this to refuse a second body.
    pub fn define_once(&self, name: Attribute, definition: Attribute) -> Attribute {
        *self.identities.lock().definitions.entry(name).or_insert(definition)
    }

    /// Where the next token starts.
    #[inline]
    pub fn location(&self) -> Location {
        let (line, column) = self.lexer.position();
        Location::file(self.file, line, column)
    }

    /// Where the next token starts, for [`Parser::location_of`].
    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.lexer.start
    }

    /// The location of an offset on the line of the next token.
    #[inline]
    pub(crate) fn location_ahead(&self, offset: usize) -> Location {
        let (line, column) = self.lexer.position();
        Location::file(self.file, line, column + (offset - self.offset()) as u32)
    }

    /// The location of `text`, which is a part of the source. Use this only for errors.
    pub(crate) fn location_of_text(&self, text: &[u8]) -> Location {
        self.location_of(text.as_ptr().addr() - self.lexer.source.as_ptr().addr())
    }

    /// The location of an offset. The cost is linear in the distance from the next token, so use this only for errors.
    pub(crate) fn location_of(&self, offset: usize) -> Location {
        let (line, column) = self.lexer.position_of(offset);
        Location::file(self.file, line, column)
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.location(), message)
    }

    /// An error at `location`. In an op's own syntax it begins with `custom op 'name'`.
    pub fn error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        match self.custom_op {
            Some(name) => self.plain_error_at(location, format_args!("custom op '{name}' {message}")),
            None => self.plain_error_at(location, message),
        }
    }

    /// An error that names no op. A lexical error at the next token is the likelier cause, and takes precedence.
    #[cold]
    pub(crate) fn plain_error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        match self.lexer.token {
            Token::Error(fault) => Diagnostic::error(self.location(), fault),
            _ => Diagnostic::error(location, message),
        }
    }

    #[cold]
    pub(crate) fn plain_error_at_offset(&self, offset: usize, message: impl Display) -> Diagnostic {
        self.plain_error_at(self.location_of(offset), message)
    }

    /// An error that names no op, at the next token or else the last byte.
    #[cold]
    pub(crate) fn plain_error(&self, message: impl Display) -> Diagnostic {
        self.plain_error_at_offset(self.offset().min(self.last_offset()), message)
    }

    /// An error that names no op, just after the last token: where something is missing.
    #[cold]
    pub(crate) fn wrong_token(&self, message: impl Display) -> Diagnostic {
        match self.lexer.previous_end {
            0 => self.plain_error(message),
            // MLIR overlooks the last byte of a file.
            end if end == self.lexer.source.len() => {
                self.plain_error_at_offset(self.lexer.source[..end - 1].trim_ascii_end().len(), message)
            }
            end => self.plain_error_at_offset(end, message),
        }
    }

    /// Appends an error about the enclosing construct to `error`. Only the innermost level does, to avoid a cascade.
    fn also(&self, error: Diagnostic, offset: usize, message: &str) -> Diagnostic {
        if matches!(self.token(), Token::Error(_)) || !error.followers().is_empty() {
            return error;
        }
        error.followed_by(self.plain_error_at_offset(offset, message))
    }

    fn last_offset(&self) -> usize {
        self.lexer.source.len().saturating_sub(1)
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("location", &self.location()).finish_non_exhaustive()
    }
}
