//! What work on the IR has to say. It is kept in the [`Ir`], so that its order does not depend on threads.

use std::sync::PoisonError;

use super::{Ir, Op};
use crate::Diagnostic;

/// Where a tool prints text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stream {
    /// The standard output.
    Output,
    /// The standard error.
    Error,
}

/// Something for the user to read. See [`Ir::take_messages`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// From [`Ir::emit`].
    Diagnostic(Diagnostic),
    /// From [`Ir::write`].
    Text(Stream, String),
}

impl Diagnostic {
    /// Says which op this is about, so that a tool can show it. [`Op::error`] does so itself.
    #[must_use]
    pub fn about(self, ir: &Ir, op: impl Into<Op>) -> Self {
        self.with_subject(Some(op.into()).filter(|op| !op.is_erased(ir)))
    }

    /// The op that it is [about](Self::about), if that is in `ir` and has not been erased.
    pub fn op(&self, ir: &Ir) -> Option<Op> {
        let op = self.subject()?;
        // A diagnostic may outlive its op and that op's `Ir`, so the handle is not simply read.
        let data = ir.present_unit(op.unit)?.ops.get(op.at())?;
        if data.rest.is_erased() { None } else { Some(op) }
    }
}

impl Ir {
    /// Keeps a diagnostic that does not stop the work at hand, such as a remark, for [`Ir::take_diagnostics`].
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.post(Message::Diagnostic(diagnostic));
    }

    /// Keeps text for the driver to print. A pass uses it in place of `print!`.
    pub fn write(&self, stream: Stream, text: impl Into<String>) {
        self.post(Message::Text(stream, text.into()));
    }

    pub(super) fn post(&self, message: Message) {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }

    /// Removes and returns what was emitted and written so far. The order does not depend on the number of threads.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(self.messages.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Like [`Ir::take_messages`], but leaves what was written.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for message in self.take_messages() {
            match message {
                Message::Diagnostic(diagnostic) => diagnostics.push(diagnostic),
                text => self.post(text),
            }
        }
        diagnostics
    }

    /// Whether this is the part of an `Ir` that one of several threads works on.
    #[cfg(feature = "driver")]
    pub(crate) fn is_on_loan(&self) -> bool {
        self.shared.is_some()
    }
}
