//! The base class of `ir.Context`: one `Ir`, with the tables that keep Python's handles valid.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use opdef::ir::{Message, Stream};
use opdef::{Ir, OpName};
use pyo3::prelude::*;

use crate::error::{Report, Result, catching};
use crate::links::Links;
use crate::node::Registry;
use crate::store::{Intent, Store};

static SETUP: OnceLock<fn(&mut opdef::Context)> = OnceLock::new();
static LIVE_COUNT: AtomicUsize = AtomicUsize::new(0);
/// A forked process has the thread pool of its parent, but none of the threads.
static IS_FORKED: AtomicBool = AtomicBool::new(false);

/// The dialects and passes that every context starts with.
pub(crate) fn standard_context() -> opdef::Context {
    let mut context = opdef_opt::driver().into_context();
    if let Some(setup) = SETUP.get() {
        setup(&mut context);
    }
    context
}

#[pyclass(frozen, subclass, module = "opdef._native")]
pub(crate) struct Context {
    pub(crate) store: Store,
    pub(crate) registry: Mutex<Registry>,
    pub(crate) links: Mutex<Links>,
    /// The address of the runtime's context, by which an `Ir` is recognised as this one's.
    address: usize,
    wants_threads: AtomicBool,
    /// Whether a definition calls Python. Callbacks run on the thread that has started the work.
    pub(crate) has_hooks: AtomicBool,
}

impl Context {
    pub(crate) fn owns(&self, ir: &Ir) -> bool {
        Arc::as_ptr(ir.context()).addr() == self.address
    }

    /// Reads the IR, briefly and without callbacks.
    pub(crate) fn read<T>(&self, py: Python<'_>, read: impl FnOnce(&Ir) -> Result<T>) -> Result<T> {
        let guard = self.store.check_out(py, Intent::Read)?;
        catching(|| read(guard.ir()))
    }

    /// Changes the IR, briefly and without callbacks.
    pub(crate) fn write<T>(&self, py: Python<'_>, write: impl FnOnce(&mut Ir) -> Result<T>) -> Result<T> {
        let mut guard = self.store.check_out(py, Intent::Write)?;
        catching(|| write(guard.ir_mut()?))
    }

    /// Allows threads for the work that follows, unless that may call Python.
    pub(crate) fn choose_threading(&self, ir: &mut Ir, calls_python: bool) {
        let is_serial = calls_python || self.has_hooks.load(Ordering::Relaxed) || IS_FORKED.load(Ordering::Relaxed);
        // This is refused only inside a pass that has called Python, where threads are off already.
        if let Ok(context) = ir.context_mut() {
            context.enable_threading(self.wants_threads.load(Ordering::Relaxed) && !is_serial);
        }
    }
}

#[pymethods]
impl Context {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyAny>, _keywords: Option<&Bound<'_, PyAny>>) -> Self {
        LIVE_COUNT.fetch_add(1, Ordering::Relaxed);
        let ir = Ir::new(standard_context());
        Self {
            address: Arc::as_ptr(ir.context()).addr(),
            store: Store::new(ir),
            registry: Mutex::default(),
            links: Mutex::default(),
            wants_threads: AtomicBool::new(true),
            has_hooks: AtomicBool::new(false),
        }
    }

    #[staticmethod]
    fn _get_live_count() -> usize {
        LIVE_COUNT.load(Ordering::Relaxed)
    }

    /// Whether ops, types and attributes of unknown dialects pass.
    #[getter]
    fn allow_unregistered_dialects(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |ir| Ok(ir.context().allows_unregistered_dialects()))
    }

    #[setter]
    fn set_allow_unregistered_dialects(&self, py: Python<'_>, allow: bool) -> Result<()> {
        self.write(py, |ir| {
            ir.context_mut()?.allow_unregistered_dialects(allow);
            Ok(())
        })
    }

    /// Lets work that calls no Python be spread over threads, or not.
    fn enable_multithreading(&self, enable: bool) {
        self.wants_threads.store(enable, Ordering::Relaxed);
    }

    /// Whether a dialect of the context defines the op.
    fn is_registered_operation(&self, py: Python<'_>, operation_name: &str) -> Result<bool> {
        self.read(py, |ir| Ok(ir.context().find_op(operation_name).is_some()))
    }

    fn _has_dialect(&self, py: Python<'_>, name: &str) -> Result<bool> {
        self.read(py, |ir| Ok(ir.context().has_dialect(name)))
    }

    fn _infers_results(&self, py: Python<'_>, name: &str) -> Result<bool> {
        self.read(py, |ir| Ok(ir.context().find_op(name).is_some_and(OpName::infers_result_types)))
    }

    fn _op_traits(&self, py: Python<'_>, name: &str) -> Result<Vec<&'static str>> {
        self.read(py, |ir| {
            let traits = ir.context().find_op(name).map(|op| op.traits()).unwrap_or_default();
            Ok(traits.iter().map(|def| def.id().name()).collect())
        })
    }

    /// What passes have said so far. Inside a verifier or a query, that is left to the work around it.
    fn _take_messages(&self, py: Python<'_>) -> Result<Vec<Said>> {
        let mut guard = self.store.check_out(py, Intent::Read)?;
        let messages = guard.ir_mut().map(Ir::take_messages).unwrap_or_default();
        let convert = |message| match message {
            Message::Diagnostic(diagnostic) => Some(Said::Diagnostic(Report(diagnostic))),
            Message::Text(stream, text) => Some(Said::Text(stream == Stream::Error, text)),
            _ => None,
        };
        Ok(messages.into_iter().filter_map(convert).collect())
    }
}

#[derive(IntoPyObject)]
enum Said {
    Diagnostic(Report),
    /// With whether it is for the standard error.
    Text(bool, String),
}

impl Drop for Context {
    fn drop(&mut self) {
        LIVE_COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}

#[pyfunction]
fn note_fork() {
    IS_FORKED.store(true, Ordering::Relaxed);
}

pub(crate) fn install(module: &Bound<'_, PyModule>, setup: fn(&mut opdef::Context)) -> PyResult<()> {
    SETUP.get_or_init(|| setup);
    crate::export!(module, note_fork);
    module.add_class::<Context>()
}
