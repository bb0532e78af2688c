//! Exclusive access to the `Ir` of a context, for Python's threads and for callbacks.
//!
//! There is one [`Access`], which a thread takes out of the slot and puts back. While Rust calls Python, it puts a
//! [`Loan`] of the `Ir` that it is working on into the slot, so the callback reaches the IR as all other code does.
//!
//! - The slot's mutex is never held while Python runs or while a thread waits for the interpreter lock.
//! - Loans nest like a stack, and a lender does not go on before it has its own loan back.
//! - Other threads wait for a callback to end. A callback that lasts may be waiting for them, so they then use the loan.

#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use opdef::{Ir, Op};
use pyo3::prelude::*;

use crate::error::{Error, Result};

/// How long a callback runs before another thread may read through its loan.
const PATIENCE_TO_READ: Duration = Duration::from_millis(200);
/// The same for a write, which is longer because a loan may refuse it.
const PATIENCE_TO_WRITE: Duration = Duration::from_secs(2);
/// How often a waiting thread looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// Locks a mutex that guards no invariant which a panic could break.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub(crate) enum Intent {
    Read,
    Write,
}

/// The reference that Rust was given for a callback.
pub(crate) enum Lent<'a> {
    Shared(&'a Ir),
    Exclusive(&'a mut Ir),
}

struct Loan {
    ir: NonNull<Ir>,
    is_writable: bool,
    lender: ThreadId,
    since: Instant,
    /// The number of loans that are open, with this one.
    depth: usize,
}

// SAFETY: a loan stands for a `&Ir` or a `&mut Ir`, and `Ir` is `Send` and `Sync`.
unsafe impl Send for Loan {}

enum Access {
    Owned(Box<Ir>),
    Lent(Loan),
}

impl Access {
    fn is_open_to_this_thread(&self, intent: Intent) -> bool {
        let Self::Lent(loan) = self else { return true };
        let patience = match intent {
            Intent::Read => PATIENCE_TO_READ,
            Intent::Write => PATIENCE_TO_WRITE,
        };
        loan.lender == thread::current().id() || loan.since.elapsed() > patience
    }
}

struct Slot {
    access: Option<Access>,
    open_loans: usize,
    waiters: usize,
    /// Top-level ops that Python can no longer reach.
    garbage: Vec<Op>,
}

pub(crate) struct Store {
    slot: Mutex<Slot>,
    changed: Condvar,
}

impl Store {
    pub(crate) fn new(ir: Ir) -> Self {
        let slot = Slot { access: Some(Access::Owned(Box::new(ir))), open_loans: 0, waiters: 0, garbage: Vec::new() };
        Self { slot: Mutex::new(slot), changed: Condvar::new() }
    }

    /// Waits for the IR, without the interpreter lock.
    pub(crate) fn check_out(&self, py: Python<'_>, intent: Intent) -> PyResult<Guard<'_>> {
        loop {
            let access = lock(&self.slot).access.take_if(|access| access.is_open_to_this_thread(intent));
            if access.is_some() {
                return Ok(Guard { store: self, access });
            }
            py.detach(|| {
                let slot = lock(&self.slot);
                if !slot.access.as_ref().is_some_and(|access| access.is_open_to_this_thread(intent)) {
                    drop(self.wait(slot));
                }
            });
            py.check_signals()?;
        }
    }

    fn wait<'a>(&self, mut slot: MutexGuard<'a, Slot>) -> MutexGuard<'a, Slot> {
        slot.waiters += 1;
        let (mut slot, _) = self.changed.wait_timeout(slot, POLL).unwrap_or_else(PoisonError::into_inner);
        slot.waiters -= 1;
        slot
    }

    /// Runs `callback` with `ir` in the slot. The caller holds a [`Guard`], and not the interpreter lock.
    pub(crate) fn lend<T>(&self, ir: Lent<'_>, callback: impl FnOnce() -> T) -> T {
        let (ir, is_writable) = match ir {
            Lent::Shared(ir) => (NonNull::from(ir), false),
            Lent::Exclusive(ir) => (NonNull::from(ir), true),
        };
        let mut slot = lock(&self.slot);
        assert!(slot.access.is_none(), "only the holder of the IR can lend it");
        slot.open_loans += 1;
        let depth = slot.open_loans;
        let lender = thread::current().id();
        slot.access = Some(Access::Lent(Loan { ir, is_writable, lender, since: Instant::now(), depth }));
        drop(slot);
        let _recall = Recall { store: self, depth };
        callback()
    }

    /// Erases `ops` in order, as soon as no pass is running.
    pub(crate) fn discard(&self, ops: impl IntoIterator<Item = Op>) {
        let mut slot = lock(&self.slot);
        slot.garbage.extend(ops);
        let access = slot.access.take_if(|access| matches!(access, Access::Owned(_)));
        drop(slot);
        if let Some(access) = access {
            self.check_in(access);
        }
    }

    fn check_in(&self, mut access: Access) {
        let mut slot = lock(&self.slot);
        while let Access::Owned(ir) = &mut access
            && !slot.garbage.is_empty()
        {
            let garbage = std::mem::take(&mut slot.garbage);
            drop(slot);
            for op in garbage {
                // Python may have erased the op itself.
                ir.erase_op(op).ok();
            }
            slot = lock(&self.slot);
        }
        slot.access = Some(access);
        if slot.waiters > 0 {
            self.changed.notify_all();
        }
    }
}

/// Ends a loan, also when the callback unwinds.
struct Recall<'a> {
    store: &'a Store,
    depth: usize,
}

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        let is_own = |access: &mut Access| matches!(access, Access::Lent(loan) if loan.depth == self.depth);
        let mut slot = lock(&self.store.slot);
        while slot.access.take_if(is_own).is_none() {
            slot = self.store.wait(slot);
        }
        slot.open_loans -= 1;
    }
}

/// The access to the IR, until this is dropped.
pub(crate) struct Guard<'a> {
    store: &'a Store,
    access: Option<Access>,
}

impl Guard<'_> {
    pub(crate) fn ir(&self) -> &Ir {
        match self.access.as_ref().expect("a guard has the access until it is dropped") {
            Access::Owned(ir) => ir,
            // SAFETY: `lend` keeps the reference borrowed until it has the loan back, which this guard prevents.
            Access::Lent(loan) => unsafe { loan.ir.as_ref() },
        }
    }

    pub(crate) fn ir_mut(&mut self) -> Result<&mut Ir> {
        match self.access.as_mut().expect("a guard has the access until it is dropped") {
            Access::Owned(ir) => Ok(ir),
            // SAFETY: as above. The pointer is from an exclusive reference, and there is only one loan of that.
            Access::Lent(loan) if loan.is_writable => Ok(unsafe { loan.ir.as_mut() }),
            Access::Lent(_) => Err(Error::runtime("the IR cannot change while a verifier or a query is running")),
        }
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        if let Some(access) = self.access.take() {
            self.store.check_in(access);
        }
    }
}
