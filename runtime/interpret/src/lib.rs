//! A reference interpreter, and a check that passes keep the meaning of a program.
//!
//! An op says what it computes by implementing [`Interpret`]. A [`Machine`] runs functions made of such ops. It tracks
//! poison, and stops with a [`Fault`] at undefined behaviour. A [`Check`] runs each function before and after a
//! pipeline, and names the pattern or pass that changes a result.
//!
//! The crate `opdef-meanings` has the meanings of the ops of func, arith, cf, scf, ub, memref, tensor and affine.

#![forbid(unsafe_code)]

mod check;
mod datum;
mod fault;
mod machine;
mod meaning;
mod memory;
mod memref;
mod tensor;
mod typing;

#[cfg(feature = "driver")]
pub use check::add_flags;
pub use check::{Check, Report, Verdict};
pub use datum::Datum;
pub use fault::{Fault, FaultKind, Outcome};
pub use machine::{Event, Limits, Machine};
pub use meaning::{Flow, Interpret, Meanings};
pub use memory::Storage;
pub use memref::{Buffer, Layout, MemRef};
pub use tensor::{Tensor, indices};
