//! How transforms fail.

use std::fmt::{self, Display};

use opdef::prelude::*;

/// The result of a transform.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a transform did not succeed. A [`Diagnostic`] converts to a definite failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The payload is not as the transform needs it, and is still valid. An op around the transform may go on.
    Silenceable(Diagnostic),
    /// The script is wrong, or the payload may be broken. The interpreter stops.
    Definite(Diagnostic),
}

/// What a sequence does when one of its ops fails silenceably.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(name = "FailurePropagationMode", summary = "Silenceable error propagation policy")]
pub enum FailureMode {
    /// It stops, and fails likewise.
    Propagate = 1,
    /// It goes on with the next op.
    Suppress = 2,
}

impl Failure {
    /// A silenceable failure at the transform that returns it.
    pub fn silenceable(message: impl Display) -> Self {
        Self::Silenceable(Diagnostic::error(Location::UNKNOWN, message))
    }

    /// A definite failure at the transform that returns it.
    pub fn definite(message: impl Display) -> Self {
        Self::Definite(Diagnostic::error(Location::UNKNOWN, message))
    }

    /// Attaches a note.
    #[must_use]
    pub fn note(self, location: Location, message: impl Display) -> Self {
        self.map(|diagnostic| diagnostic.note(location, message))
    }

    /// The error to show to the user.
    pub fn into_diagnostic(self) -> Diagnostic {
        let (Self::Silenceable(diagnostic) | Self::Definite(diagnostic)) = self;
        diagnostic
    }

    pub(crate) fn or_at(self, location: Location) -> Self {
        self.map(|diagnostic| diagnostic.or_at(location))
    }

    fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match self {
            Self::Silenceable(diagnostic) => Self::Silenceable(change(diagnostic)),
            Self::Definite(diagnostic) => Self::Definite(change(diagnostic)),
        }
    }

    /// The first definite failure, at which it stops, or else the first silenceable one.
    pub(crate) fn worst(mut outcomes: impl Iterator<Item = Outcome>) -> Outcome {
        outcomes.try_fold(Ok(()), |first: Outcome, next| match next {
            Err(definite @ Self::Definite(_)) => Err(definite),
            next => Ok(first.and(next)),
        })?
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Definite(diagnostic)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Silenceable(diagnostic) | Self::Definite(diagnostic)) = self;
        diagnostic.fmt(f)
    }
}

impl std::error::Error for Failure {}
