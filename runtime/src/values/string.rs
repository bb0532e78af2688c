//! Interned strings.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;

use crate::values::intern::{Interned, Node, Summary, interner, leak};

/// An interned string: one pointer, compared and hashed by address, ordered by content.
///
/// MLIR's strings are bytes. One that is not UTF-8 keeps its [`bytes`](Self::bytes), and reads as
/// a `str` with replacement characters.
///
/// ```
/// use opdef::Str;
///
/// assert_eq!(Str::new("main"), Str::new(b"main"));
/// assert!(Str::new("main").starts_with("ma"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Str(Interned<Contents>);

struct Contents {
    bytes: &'static [u8],
    text: &'static str,
}

interner!(static STRINGS: Contents);
static EMPTY: Node<Contents> = Node::leaf(Contents { bytes: b"", text: "" });
static DEFERRED: Node<Contents> = Node::leaf(Contents { bytes: b"<deferred>", text: "<deferred>" });

impl Str {
    /// The empty string.
    pub const EMPTY: Self = Self(Interned(&EMPTY));

    /// Equal to no other string: the file of a location whose alias is not yet defined.
    pub(crate) const DEFERRED: Self = Self(Interned(&DEFERRED));

    /// Interns `bytes`.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self::intern(bytes.as_ref())
    }

    fn intern(bytes: &[u8]) -> Self {
        if bytes.is_empty() {
            return Self::EMPTY;
        }
        let make = || {
            let bytes = leak(bytes);
            let text = match String::from_utf8_lossy(bytes) {
                Cow::Borrowed(text) => text,
                Cow::Owned(text) => text.leak(),
            };
            (Contents { bytes, text }, Summary::LEAF)
        };
        Self(STRINGS.intern(bytes, |stored| stored.bytes == bytes, make))
    }

    /// The exact contents.
    pub fn bytes(self) -> &'static [u8] {
        self.0.bytes
    }

    /// The contents as text.
    pub fn as_str(self) -> &'static str {
        self.0.text
    }
}

impl Default for Str {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Deref for Str {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<[u8]> for Str {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&String> for Str {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl PartialEq<str> for Str {
    fn eq(&self, other: &str) -> bool {
        self.bytes() == other.as_bytes()
    }
}

impl PartialEq<&str> for Str {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl Ord for Str {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bytes().cmp(other.bytes())
    }
}

impl PartialOrd for Str {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
