//! The ways in which a run ends early.

use std::io;
use std::process::ExitCode;

use super::Console;
use crate::Diagnostic;
use crate::ir::Stream;

pub(super) enum Failure {
    /// The user has been told why.
    Reported,
    /// Bad arguments, or a request for the help or the version.
    Usage(clap::Error),
    Diagnostic(Diagnostic),
    /// What could not be done, and why.
    Io(String, io::Error),
}

impl Failure {
    /// Whether the reader has seen all that it wants, as in `tool | head`.
    pub(super) fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Io(_, error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(super) fn report(self, console: &Console) -> ExitCode {
        match self {
            Self::Reported => {}
            Self::Usage(request) if !request.use_stderr() => {
                console.write(Stream::Output, &request.to_string());
                return console.flush().map_or_else(|failure| failure.report(console), |()| ExitCode::SUCCESS);
            }
            Self::Usage(error) => console.write(Stream::Error, &error.to_string()),
            Self::Diagnostic(diagnostic) => console.report(&diagnostic, None),
            Self::Io(..) if self.is_broken_pipe() => return ExitCode::SUCCESS,
            Self::Io(what, error) => console.write(Stream::Error, &format!("error: cannot {what}: {error}\n")),
        }
        ExitCode::FAILURE
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostic(diagnostic)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}
