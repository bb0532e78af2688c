//! How diagnostics and panics become Python exceptions.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use opdef::syntax::PrintOptions;
use opdef::{Diagnostic, Ir, Op, Severity};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::term::Term;

pyo3::create_exception!(opdef._native, Failure, PyRuntimeError, "An error whose one argument is a `Report`.");

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An exception that `?` can also make of a diagnostic.
#[derive(Debug)]
pub(crate) struct Error(pub(crate) PyErr);

impl Error {
    pub(crate) fn runtime(message: impl Into<String>) -> Self {
        Self(PyRuntimeError::new_err(message.into()))
    }

    pub(crate) fn value(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Failure::new_err((Report(diagnostic),)))
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// A diagnostic.
#[pyclass(frozen, module = "opdef._native")]
pub(crate) struct Report(pub(crate) Diagnostic);

#[pymethods]
impl Report {
    #[getter]
    fn severity(&self) -> &'static str {
        match self.0.severity() {
            Severity::Note => "NOTE",
            Severity::Remark => "REMARK",
            Severity::Warning => "WARNING",
            _ => "ERROR",
        }
    }

    #[getter]
    fn location(&self) -> Term {
        self.0.location().into()
    }

    #[getter]
    fn message(&self) -> &str {
        self.0.message()
    }

    #[getter]
    fn notes(&self) -> Vec<Self> {
        self.0.notes().iter().cloned().map(Self).collect()
    }

    #[getter]
    fn followers(&self) -> Vec<Self> {
        self.0.followers().iter().cloned().map(Self).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// Adds to each diagnostic of `error` a note that shows the op which it is about, as MLIR does.
pub(crate) fn with_excerpts(ir: &Ir, error: &Diagnostic) -> Diagnostic {
    const MOST_ELEMENTS: u64 = 16;
    let options = PrintOptions::new().generic(true).local_scope(true).elide_elements_above(Some(MOST_ELEMENTS));
    let extend = |old: &Diagnostic| {
        let mut new = Diagnostic::new(old.severity(), old.location(), old.message());
        if let Some(op) = old.op(ir) {
            new = new.note(old.location(), format_args!("see current operation: {}", op.display(ir).with(options)));
        }
        old.notes().iter().fold(new, |new, note| new.note(note.location(), note.message()))
    };
    error.followers().iter().map(extend).fold(extend(error), Diagnostic::followed_by)
}

/// Verifies `op`, with [excerpts](with_excerpts).
pub(crate) fn verify(ir: &Ir, op: Op) -> Result<()> {
    op.verify(ir).map_err(|error| with_excerpts(ir, &error).into())
}

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Runs `work`. The runtime panics when it is misused, which in Python is an ordinary exception.
pub(crate) fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.unwrap_or_else(|panic| Err(Error::runtime(panic_message(&*panic))))
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    // The runtime unwinds without a message only when a pass leaves its op.
    const OUT_OF_REACH: &str = "a nested pass can change only the op that it runs on, and cannot look inside that op's \
                                siblings; to give the pass access, run it on an ancestor";
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or(OUT_OF_REACH)
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // This library has its own copy of `std`, so other extensions keep their hooks.
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_CATCHING.get() {
            print(info);
        }
    }));
    module.add("Failure", module.py().get_type::<Failure>())?;
    module.add_class::<Report>()
}
