//! Long work, which runs without the interpreter lock and may call back into Python.
//!
//! A hook of the runtime cannot return an exception. So the first one is kept in the [`Job`], the hook gives the answer
//! that forbids every change, no further callback runs, and the exception is raised when the work returns.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use opdef::{Ir, Op, stack};
use pyo3::intern;
use pyo3::prelude::*;

use crate::context::Context;
use crate::error::{Error, Result, catching};
use crate::node::Node;
use crate::store::{Guard, Intent, Lent, lock};

pub(crate) struct Job {
    context: Py<Context>,
    exception: Mutex<Option<PyErr>>,
    has_failed: AtomicBool,
}

thread_local!(static CURRENT: RefCell<Option<Arc<Job>>> = const { RefCell::new(None) });

/// Runs `read` on the IR.
pub(crate) fn reading<T: Send>(
    py: Python<'_>,
    context: &Py<Context>,
    read: impl FnOnce(&Ir) -> Result<T> + Send,
) -> Result<T> {
    run(py, context, Intent::Read, |guard| read(guard.ir()))
}

/// Runs `write` on the IR.
pub(crate) fn writing<T: Send>(
    py: Python<'_>,
    context: &Py<Context>,
    write: impl FnOnce(&mut Ir) -> Result<T> + Send,
) -> Result<T> {
    run(py, context, Intent::Write, |guard| write(guard.ir_mut()?))
}

fn run<T: Send>(
    py: Python<'_>,
    context: &Py<Context>,
    intent: Intent,
    work: impl FnOnce(&mut Guard<'_>) -> Result<T> + Send,
) -> Result<T> {
    let job = Job { context: context.clone_ref(py), exception: Mutex::new(None), has_failed: AtomicBool::new(false) };
    let job = Arc::new(job);
    let context = context.get();
    let mut guard = context.store.check_out(py, intent)?;
    if let Ok(ir) = guard.ir_mut() {
        context.choose_threading(ir, false);
    }
    let outer = CURRENT.replace(Some(Arc::clone(&job)));
    // The guard ends before Python runs again.
    let result = py.detach(move || catching(|| stack::grow(|| work(&mut guard))));
    CURRENT.set(outer);
    let exception = lock(&job.exception).take();
    exception.map_or(result, |exception| Err(Error(exception)))
}

impl Job {
    /// The innermost work that this thread has started.
    pub(crate) fn current() -> Option<Arc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }

    pub(crate) fn context(&self) -> &Context {
        self.context.get()
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// The value of `result`. An error is kept, to be raised later.
    pub(crate) fn check<T>(&self, result: Result<T, impl Into<PyErr>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                lock(&self.exception).get_or_insert(error.into());
                self.has_failed.store(true, Ordering::Relaxed);
                None
            }
        }
    }

    /// Runs Python code that may use `ir`. There is no answer after an exception.
    pub(crate) fn call<T>(&self, ir: Lent<'_>, callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.has_failed() {
            return None;
        }
        // An interpreter that is shutting down runs nothing more.
        self.check(self.context().store.lend(ir, || Python::try_attach(callback))?)
    }

    /// Like [`Job::call`], for a callback that takes an op.
    pub(crate) fn call_on<T>(
        &self,
        ir: Lent<'_>,
        op: Op,
        callback: impl FnOnce(Python<'_>, Node) -> PyResult<T>,
    ) -> Option<T> {
        let node = match &ir {
            Lent::Shared(ir) => self.context().node(ir, op),
            Lent::Exclusive(ir) => self.context().node(ir, op),
        };
        let node = self.check(node)?;
        self.call(ir, |py| callback(py, node))
    }

    /// The function of a hook. Definitions live for ever, so they hold only its position in a list of the context.
    pub(crate) fn hook<'py>(&self, py: Python<'py>, key: usize) -> PyResult<Bound<'py, PyAny>> {
        self.context.bind(py).getattr(intern!(py, "_hooks"))?.get_item(key)
    }
}

/// The answer of the hook `key` about `op`.
pub(crate) fn ask<T: for<'py> FromPyObjectOwned<'py>>(ir: &Ir, op: Op, key: usize) -> Option<T> {
    let job = Job::current()?;
    job.call_on(Lent::Shared(ir), op, |py, node| job.hook(py, key)?.call1((node,))?.extract().map_err(Into::into))
}
