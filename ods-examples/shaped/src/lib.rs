//! What the `tensor` and `memref` dialects share: sizes that may be dynamic, slices and reshapes.

#![forbid(unsafe_code)]

mod reassociation;
pub mod reshape;
pub mod sizes;
mod slice;

pub use reassociation::Reassociation;
pub use slice::{Slice, SliceMismatch, check_rank_reduced, dropped_dims};
