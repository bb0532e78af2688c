//! The boundary with C: the macros that declare the API, and all of the crate's `unsafe` code.
//!
//! The types in `pointers` have no constructors for foreign data. One comes only from a C caller, who vouches for it as
//! MLIR's API requires, so their methods are safe for the rest of the crate.

#![allow(unsafe_code)]

#[macro_use]
mod declare;
mod allocator;
mod guard;
mod loan;
mod pointers;

#[cfg(test)]
pub(crate) use self::declare::{Declaration, Declarations};
pub(crate) use self::guard::{guard, raise};
pub(crate) use self::loan::Loan;
pub(crate) use self::pointers::{Const, MlirStringRef, Mut, UserData};
