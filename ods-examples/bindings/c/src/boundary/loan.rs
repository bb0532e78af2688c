//! Carries a reference to the IR past C's frames, from a hook of the runtime to the calls that its callback makes.

use std::ptr::NonNull;

use opdef::Ir;

/// Only `context::access` holds one. It keeps a loan no longer than the closure that got it runs, on the same thread,
/// and never has two references from it in use at once.
#[derive(Clone, Copy)]
pub(crate) struct Loan {
    ir: NonNull<Ir>,
    is_exclusive: bool,
}

impl Loan {
    pub(crate) fn shared<R>(ir: &Ir, work: impl FnOnce(Self) -> R) -> R {
        work(Self { ir: ir.into(), is_exclusive: false })
    }

    pub(crate) fn exclusive<R>(ir: &mut Ir, work: impl FnOnce(Self) -> R) -> R {
        work(Self { ir: ir.into(), is_exclusive: true })
    }

    pub(crate) fn read<R>(self, work: impl FnOnce(&Ir) -> R) -> R {
        // SAFETY: The lender's borrow is still running, and no other reference from the loan is in use.
        work(unsafe { self.ir.as_ref() })
    }

    pub(crate) fn write<R>(mut self, work: impl FnOnce(&mut Ir) -> R) -> R {
        require!(self.is_exclusive, "a verifier or a query cannot change the IR");
        // SAFETY: As for `read`, and the lender's borrow is exclusive.
        work(unsafe { self.ir.as_mut() })
    }
}
