//! Getting at the IR of a context, from an ordinary call or from within a callback.
//!
//! An ordinary call locks the IR. When the runtime calls C, it has the IR already, so the hook *lends* its reference to
//! the calls that C makes in turn. Each thread keeps a stack of frames, and the innermost one of a context decides:
//!
//! - With no frame, a call takes the lock.
//! - With a loan, it uses the lent reference. The hook does not touch that until the callback has returned.
//! - While a call has the IR, its frame is busy, and another call is refused. So no two references are in use at once.

use std::cell::RefCell;
use std::io::Write;
use std::sync::PoisonError;

use opdef::ir::{Message, Stream};
use opdef::{Diagnostic, Ir, Location, Result};

use super::{Context, Editor, View};
use crate::boundary::Loan;
use crate::diagnostics::Report;
use crate::ir::MlirContext;

/// What part of the IR a callback may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// None, as for a verifier.
    Nothing,
    /// The isolated op that a nested pass runs on.
    IsolatedOp,
    Everything,
}

struct Frame {
    context: MlirContext,
    /// `None` if the frame is busy.
    loan: Option<Loan>,
    scope: Scope,
    /// Whether a call that the callback made was ended for misuse.
    has_failed: bool,
    /// What a callback that changes nothing has emitted.
    emitted: Vec<Diagnostic>,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

/// Pops a frame, also on unwinding.
struct Pushed;

impl Pushed {
    fn new(context: MlirContext, loan: Option<Loan>, scope: Scope) -> Self {
        FRAMES.with_borrow_mut(|frames| {
            frames.push(Frame { context, loan, scope, has_failed: false, emitted: Vec::new() })
        });
        Self
    }
}

impl Drop for Pushed {
    fn drop(&mut self) {
        FRAMES.with_borrow_mut(Vec::pop);
    }
}

/// Notes that the running callback, if there is one, has got a made-up answer.
pub(crate) fn fail_callback() {
    // A call may come from a destructor that runs after this thread's storage is gone.
    let _ = FRAMES.try_with(|frames| {
        if let Some(frame) = frames.borrow_mut().last_mut() {
            frame.has_failed = true;
        }
    });
}

/// The error of a callback that has said what it had to say itself. No handler gets it.
pub(crate) fn silent_failure() -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, "")
}

impl Context {
    fn with_frame<R>(&self, work: impl FnOnce(&mut Frame) -> R) -> Option<R> {
        FRAMES.with_borrow_mut(|frames| frames.iter_mut().rfind(|frame| frame.context == self.handle).map(work))
    }

    /// Whether this thread is inside a call on this context.
    pub(super) fn is_in_use(&self) -> bool {
        self.with_frame(|_| ()).is_some()
    }

    /// Marks the IR as busy, and returns the loan that it is to be reached through.
    fn enter(&self) -> (Pushed, Option<Loan>, Scope) {
        let (loan, scope) = match self.with_frame(|frame| (frame.loan, frame.scope)) {
            Some((None, _)) => misuse!("the IR cannot be used from this callback"),
            Some(lent) => lent,
            None => (None, Scope::Everything),
        };
        (Pushed::new(self.handle, None, scope), loan, scope)
    }

    pub(crate) fn read<R>(&self, work: impl FnOnce(&View<'_>) -> R) -> R {
        let (_busy, loan, _) = self.enter();
        let work = |ir: &Ir| work(&View::new(self, ir));
        match loan {
            Some(loan) => loan.read(work),
            None => work(&self.ir.read().unwrap_or_else(PoisonError::into_inner)),
        }
    }

    /// Runs `work`, and then delivers what the runtime has had to say.
    pub(crate) fn write<R>(&self, work: impl FnOnce(&mut Editor<'_>) -> R) -> R {
        let (busy, loan, scope) = self.enter();
        let work = |ir: &mut Ir| {
            let result = work(&mut Editor::new(self, ir, scope));
            let reports = take_reports(ir);
            if loan.is_none() {
                self.free_staging(ir);
                self.sweep(ir);
            }
            (result, reports)
        };
        let (result, reports) = match loan {
            Some(loan) => loan.write(work),
            None => work(&mut self.ir.write().unwrap_or_else(PoisonError::into_inner)),
        };
        drop(busy);
        self.deliver(reports);
        result
    }

    /// Like [`write`](Self::write), and delivers the error.
    pub(crate) fn attempt<R>(&self, work: impl FnOnce(&mut Editor<'_>) -> Result<R>) -> Option<R> {
        let outcome = self.write(|ir| work(ir).map_err(|error| Report::all(Some(ir), &error)));
        outcome.map_err(|reports| self.deliver(reports)).ok()
    }

    /// Like [`read`](Self::read), and delivers the error.
    pub(crate) fn check<R>(&self, work: impl FnOnce(&View<'_>) -> Result<R>) -> Option<R> {
        let outcome = self.read(|ir| work(ir).map_err(|error| Report::all(Some(ir), &error)));
        outcome.map_err(|reports| self.deliver(reports)).ok()
    }

    /// Like [`attempt`](Self::attempt), for an edit whose failure C is not told of. It fails the running callback.
    pub(crate) fn edit<R>(&self, work: impl FnOnce(&mut Editor<'_>) -> Result<R>) -> Option<R> {
        let result = self.attempt(work);
        if result.is_none() {
            fail_callback();
        }
        result
    }

    /// Delivers a diagnostic from C. That of a verifier is held back, to become its error.
    pub(crate) fn emit(&self, diagnostic: Diagnostic) {
        if self.with_frame(|frame| frame.scope) == Some(Scope::Nothing) {
            self.with_frame(|frame| frame.emitted.push(diagnostic));
        } else {
            self.deliver(vec![Report::new(None, &diagnostic)]);
        }
    }

    /// Calls C, which may read `ir`. Returns its answer unless it misused the API, and what it emitted.
    pub(crate) fn lend<R>(&self, ir: &Ir, callback: impl FnOnce() -> R) -> (Option<R>, Vec<Diagnostic>) {
        Loan::shared(ir, |loan| self.call(loan, Scope::Nothing, callback))
    }

    /// Like [`lend`](Self::lend), for a query. What it emitted waits in `ir`.
    pub(crate) fn ask<R>(&self, ir: &Ir, callback: impl FnOnce() -> R) -> Option<R> {
        let (answer, emitted) = self.lend(ir, callback);
        emitted.into_iter().for_each(|diagnostic| ir.emit(diagnostic));
        answer
    }

    /// Calls C, which may change `ir`. Returns its answer unless it misused the API.
    pub(crate) fn lend_mut<R>(&self, ir: &mut Ir, is_nested: bool, callback: impl FnOnce() -> R) -> Option<R> {
        let outer = self.with_frame(|frame| frame.scope).unwrap_or(Scope::Everything);
        let scope = if is_nested { Scope::IsolatedOp } else { outer };
        Loan::exclusive(ir, |loan| self.call(loan, scope, callback)).0
    }

    fn call<R>(&self, loan: Loan, scope: Scope, callback: impl FnOnce() -> R) -> (Option<R>, Vec<Diagnostic>) {
        let _lent = Pushed::new(self.handle, Some(loan), scope);
        let answer = callback();
        let frame = self.with_frame(|frame| (frame.has_failed, std::mem::take(&mut frame.emitted)));
        let (has_failed, emitted) = frame.expect("the frame is pushed above");
        (if has_failed { None } else { Some(answer) }, emitted)
    }
}

/// Prints the text that passes have written, and returns their diagnostics.
fn take_reports(ir: &mut Ir) -> Vec<Report> {
    let mut reports = Vec::new();
    for message in ir.take_messages() {
        // As for C's `fputs`, nobody looks at whether the stream took the text.
        match message {
            Message::Diagnostic(diagnostic) => reports.extend(Report::all(Some(ir), &diagnostic)),
            Message::Text(Stream::Output, text) => _ = std::io::stdout().write_all(text.as_bytes()),
            Message::Text(_, text) => _ = std::io::stderr().write_all(text.as_bytes()),
            _ => {}
        }
    }
    reports
}
