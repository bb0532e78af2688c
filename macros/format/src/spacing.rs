//! Where a printed format has spaces.

/// A literal that only steers the printer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    /// The empty literal, which suppresses a space.
    Glue,
    /// A literal space.
    Space,
    /// The literal `\n`.
    Newline,
}

/// MLIR's rules for the space before each element. Feed it the elements of a format in order: spacing follows
/// from the format alone, not from which optional parts get printed.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    pub(crate) wants_space: bool,
    pub(crate) after_punctuation: bool,
}

impl Spacing {
    /// The state after the mnemonic.
    pub const START: Self = Self { wants_space: true, after_punctuation: false };

    /// Passes a keyword or punctuation, and says whether a space precedes it.
    pub fn literal(&mut self, text: &str) -> bool {
        let hugs_previous = match text {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.after_punctuation,
            _ => false,
        };
        let space = self.wants_space && !hugs_previous;
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !crate::tree::is_keyword(text);
        space
    }

    /// Passes a variable or directive, and says whether a space precedes it.
    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::START;
        space
    }

    /// Passes `attr-dict` or `prop-dict`, which print their own leading space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    /// Passes a whitespace literal of an op's format.
    pub fn whitespace(&mut self, whitespace: Whitespace) {
        if whitespace != Whitespace::Newline {
            *self = Self { wants_space: false, after_punctuation: whitespace == Whitespace::Glue };
        }
    }
}
