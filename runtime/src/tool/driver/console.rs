//! The two output streams, and what becomes of diagnostics.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use super::Failure;
use crate::ir::{Message, Stream};
use crate::syntax::{Excerpts, PrintOptions};
use crate::tool::report::{Expectations, Source, Sources, render};
use crate::{Diagnostic, Ir, Location, Severity};

/// It is behind a lock because the pipeline's instrument, which threads share, prints through it.
pub(super) struct Console<'a>(Mutex<State<'a>>);

struct State<'a> {
    output: &'a mut (dyn Write + Send),
    errors: &'a mut (dyn Write + Send),
    output_error: Option<io::Error>,
    sources: Sources,
    /// While there are some, diagnostics are checked and not shown.
    expectations: Option<Expectations>,
    shows_ops: bool,
    print: PrintOptions,
    /// A verifier warns each time that it runs, and once is enough.
    warnings: FxHashSet<(Location, String)>,
}

impl<'a> Console<'a> {
    pub(super) fn new(output: &'a mut (dyn Write + Send), errors: &'a mut (dyn Write + Send)) -> Self {
        Self(Mutex::new(State {
            output,
            errors,
            output_error: None,
            sources: Sources::on_disk(),
            expectations: None,
            shows_ops: false,
            print: PrintOptions::new(),
            warnings: FxHashSet::default(),
        }))
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says what the input is, and whether and how a diagnostic about one of its ops shows that op.
    pub(super) fn set_input(&self, source: Arc<Source>, shows_ops: bool, print: PrintOptions) {
        let mut state = self.state();
        state.sources.add(source);
        state.shows_ops = shows_ops;
        state.print = print;
    }

    /// Prints text. An error on the standard output is kept for [`Console::flush`].
    pub(super) fn write(&self, stream: Stream, text: &str) {
        self.state().write(stream, text);
    }

    pub(super) fn write_output_with(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let result = write(self.state().output);
        result.map_err(output_failure)
    }

    pub(super) fn flush(&self) -> Result<(), Failure> {
        let mut state = self.state();
        state.output_error.take().map_or_else(|| state.output.flush(), Err).map_err(output_failure)
    }

    /// Shows or checks a diagnostic and its followers.
    pub(super) fn report(&self, first: &Diagnostic, ir: Option<&Ir>) {
        let print = self.state().print;
        self.report_with(first, ir.map(|ir| Excerpts::new(ir, print)).as_mut());
    }

    fn report_with(&self, first: &Diagnostic, mut ops: Option<&mut Excerpts>) {
        let state = &mut *self.state();
        for diagnostic in std::iter::once(first).chain(first.followers()) {
            if let Some(expectations) = &mut state.expectations {
                expectations.observe(&mut state.sources, diagnostic);
            } else if diagnostic.severity() != Severity::Warning
                || state.warnings.insert((diagnostic.location(), diagnostic.message().to_owned()))
            {
                let op = if state.shows_ops { ops.as_mut().and_then(|ops| current_op(ops, diagnostic)) } else { None };
                let text = render(&mut state.sources, diagnostic, op.as_deref());
                state.write(Stream::Error, &text);
            }
        }
    }

    /// Passes on what was emitted and written so far.
    pub(super) fn deliver(&self, ir: &mut Ir) {
        let messages = ir.take_messages();
        let mut ops = Excerpts::new(ir, self.state().print);
        for message in messages {
            match message {
                Message::Diagnostic(diagnostic) => self.report_with(&diagnostic, Some(&mut ops)),
                Message::Text(stream, text) => self.write(stream, &text),
            }
        }
    }

    pub(super) fn start_checking(&self, expectations: Expectations) {
        self.state().expectations = Some(expectations);
    }

    /// Shows how the diagnostics differed from those expected, and says whether they were the same.
    pub(super) fn finish_checking(&self) -> bool {
        let mismatches = self.state().expectations.take().map(Expectations::mismatches).unwrap_or_default();
        for mismatch in &mismatches {
            self.report(mismatch, None);
        }
        mismatches.is_empty()
    }
}

impl State<'_> {
    fn write(&mut self, stream: Stream, text: &str) {
        match stream {
            Stream::Output if self.output_error.is_some() => {}
            Stream::Output => self.output_error = self.output.write_all(text.as_bytes()).err(),
            // There is nowhere left to report that this failed.
            Stream::Error => _ = self.errors.write_all(text.as_bytes()),
        }
    }
}

fn output_failure(error: io::Error) -> Failure {
    Failure::Io("write to the standard output".into(), error)
}

/// The text of the op that a diagnostic is about. After an error the op may be invalid, so its form is generic.
fn current_op(ops: &mut Excerpts, diagnostic: &Diagnostic) -> Option<String> {
    Some(ops.text(diagnostic.op(ops.ir)?, diagnostic.severity() == Severity::Error))
}
