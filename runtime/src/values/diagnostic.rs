//! Located errors, warnings and remarks.

use std::fmt::{self, Display};

use crate::{Location, Op};

/// A result whose error is a [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// More about another diagnostic.
    Note,
    /// Information.
    Remark,
    /// A doubt that does not stop the work.
    Warning,
    /// A failure.
    Error,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A message about a place in the input, with notes. It is one pointer wide.
///
/// ```
/// use opdef::{Diagnostic, Location};
///
/// let error = Diagnostic::error(Location::file("a.mlir".into(), 3, 7), "redefinition")
///     .note(Location::file("a.mlir".into(), 1, 7), "first defined here");
/// assert_eq!(
///     error.to_string(),
///     "a.mlir:3:7: error: redefinition\na.mlir:1:7: note: first defined here"
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, PartialEq, Eq)]
struct Contents {
    severity: Severity,
    location: Location,
    message: String,
    subject: Option<Op>,
    notes: Vec<Diagnostic>,
    followers: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic of any severity.
    #[cold]
    pub fn new(severity: Severity, location: Location, message: impl Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Contents { severity, location, message, subject: None, notes: vec![], followers: vec![] }))
    }

    /// An error.
    pub fn error(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Error, location, message)
    }

    /// A warning.
    pub fn warning(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Warning, location, message)
    }

    /// A remark.
    pub fn remark(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Remark, location, message)
    }

    /// Attaches a note. One with an unknown location takes this diagnostic's.
    #[must_use]
    pub fn note(mut self, location: Location, message: impl Display) -> Self {
        let note = Self::new(Severity::Note, location, message).or_at(self.location());
        self.0.notes.push(note);
        self
    }

    pub(crate) fn with_subject(mut self, subject: Option<Op>) -> Self {
        self.0.subject = subject;
        self
    }

    /// Adds a separate diagnostic, to be reported after this one.
    #[must_use]
    pub fn followed_by(mut self, mut next: Self) -> Self {
        let rest = std::mem::take(&mut next.0.followers);
        self.0.followers.push(next);
        self.0.followers.extend(rest);
        self
    }

    /// Puts `location` wherever this diagnostic, its notes and its followers have an unknown one.
    #[must_use]
    pub fn or_at(mut self, location: Location) -> Self {
        self.fill_location(location);
        self
    }

    fn fill_location(&mut self, location: Location) {
        let contents = &mut *self.0;
        if contents.location.is_unknown() {
            contents.location = location;
        }
        for other in contents.notes.iter_mut().chain(&mut contents.followers) {
            other.fill_location(location);
        }
    }

    /// Puts `prefix` before the message.
    #[must_use]
    pub fn prefixed(mut self, prefix: impl Display) -> Self {
        self.0.message.insert_str(0, &prefix.to_string());
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The place it is about.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The text, without location or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn subject(&self) -> Option<Op> {
        self.0.subject
    }

    /// The attached notes.
    pub fn notes(&self) -> &[Self] {
        &self.0.notes
    }

    /// The diagnostics to report after this one. They have no followers of their own.
    pub fn followers(&self) -> &[Self] {
        &self.0.followers
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, line, column)) = self.location().file_position() {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().chain(self.followers()).try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// An error with no location. One that leaves a pass is put at the op that the pass runs on.
impl From<std::io::Error> for Diagnostic {
    fn from(error: std::io::Error) -> Self {
        Self::error(Location::UNKNOWN, error)
    }
}

/// Returns an [error at an op](Op::error) unless a condition holds: `ensure!(condition, op, ir, "format {string}")`.
///
/// With `plain` before the string, the message [does not name the op](Op::plain_error).
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $op:expr, $ir:expr, plain $($message:tt)*) => {
        if !$condition {
            return ::core::result::Result::Err($op.plain_error($ir, ::core::format_args!($($message)*)));
        }
    };
    ($condition:expr, $op:expr, $ir:expr, $($message:tt)*) => {
        if !$condition {
            return ::core::result::Result::Err($op.error($ir, ::core::format_args!($($message)*)));
        }
    };
}
