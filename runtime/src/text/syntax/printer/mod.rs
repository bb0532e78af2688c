//! Writes everything but ops: tokens, types, attributes, locations, aliases and resources.

mod affine;
mod aliases;
mod attributes;
mod dense;
mod display;
mod document;
mod elements;
mod locations;
mod resources;
mod snippet;
mod text;
mod thresholds;
mod types;

use std::fmt;

pub(crate) use self::display::Commas;
pub(crate) use self::document::{Document, Part};
use self::elements::{Hole, Names, Recent, Style};
pub(crate) use self::snippet::{ShortText, Snippet};
pub(crate) use self::text::Text;
pub(crate) use self::thresholds::Thresholds;
use super::lexer::is_word;
use crate::attributes::{Bytes, Resource};
use crate::num::ApFloat;

/// Writes MLIR text. It adds no spaces of its own, and every method returns the printer.
///
/// ```
/// use opdef::Type;
/// use opdef::syntax::Printer;
///
/// let mut printer = Printer::new();
/// printer.symbol_name("my function").text(" : ").function_type([Type::I32], [Type::F32]);
/// assert_eq!(printer.finish(), r#"@"my function" : (i32) -> f32"#);
/// ```
#[derive(Default)]
pub struct Printer {
    out: Vec<u8>,
    /// The holes left for elements that may get an alias. Present only while the aliases are not known yet.
    holes: Option<Vec<Hole>>,
    /// While set, what is printed uses aliases but does not ask for any: see [`Printer::visit`].
    pub(crate) is_unvisited: bool,
    names: Names,
    recent: Recent,
    thresholds: Thresholds,
}

/// A point in the output of a [`Printer`].
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) len: usize,
    holes: usize,
}

impl Printer {
    /// A printer that writes every type and attribute in full.
    pub fn new() -> Self {
        Self::default()
    }

    /// A printer of [parts](Part) of a [`Document`], which may be printed on different threads.
    pub(crate) fn for_document(thresholds: Thresholds) -> Self {
        Self { holes: Some(Vec::new()), thresholds, ..Self::default() }
    }

    /// The text.
    pub fn finish(self) -> String {
        String::from_utf8(self.out).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// Removes the text so far and returns it. In what is printed next, distinct attributes keep their numbers.
    ///
    /// # Panics
    ///
    /// If this is the printer of an op, whose text is not complete until the whole file is.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        assert!(self.holes.is_none(), "the text of an op cannot be taken");
        self.recent.clear();
        std::mem::take(&mut self.out)
    }

    /// The resources that the text has named, in the order of their first mention.
    pub fn resources(&self) -> &[Resource] {
        &self.names.resources
    }

    /// A number that grows whenever something is printed.
    pub(crate) fn progress(&self) -> usize {
        self.out.len() + self.num_holes()
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark { len: self.out.len(), holes: self.num_holes() }
    }

    /// What was printed from `mark` on, unless it has a hole.
    pub(crate) fn text_since(&self, mark: Mark) -> Option<&[u8]> {
        (self.num_holes() == mark.holes).then(|| &self.out[mark.len..])
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend_from_slice(bytes);
        self
    }

    /// `text`, as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    /// Whatever `value` displays as. Types and attributes written this way get no alias.
    pub fn display(&mut self, value: impl fmt::Display) -> &mut Self {
        // Only `value` can fail, and then there is no more of it to print.
        let _ = fmt::Write::write_fmt(self, format_args!("{value}"));
        self
    }

    /// An integer, in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    /// A float in a form that reads back to the same bits: decimal if possible, or else hexadecimal.
    pub fn float(&mut self, value: ApFloat) -> &mut Self {
        self.display(value)
    }

    /// `"text"`, with escapes for all but printable ASCII.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let needs_escape = |byte: &u8| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\');
        self.text("\"");
        for run in text.as_ref().split_inclusive(needs_escape) {
            match run {
                [plain @ .., b'\\'] => self.bytes(plain).text("\\\\"),
                [plain @ .., last] if needs_escape(last) => self.bytes(plain).text("\\").hex(&[*last]),
                plain => self.bytes(plain),
            };
        }
        self.text("\"")
    }

    fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        text::append_hex(&mut self.out, bytes);
        self
    }

    /// Moves what was printed to `text`, and has the digits of `data` follow it.
    fn defer_hex(&mut self, data: Bytes<'static>, text: &mut Text) {
        text.push(self.take_exact_bytes());
        text.push_hex(data);
    }

    /// `name` if it is a bare word, or else `"any name"`.
    pub fn keyword_or_string(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        let name = name.as_ref();
        if is_word(name) { self.bytes(name) } else { self.string(name) }
    }

    /// `@name` or `@"any name"`
    pub fn symbol_name(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }

    /// Calls `print` for each item, with commas between.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }
}

impl fmt::Write for Printer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl fmt::Debug for Printer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Printer").field(&String::from_utf8_lossy(&self.out)).finish()
    }
}
