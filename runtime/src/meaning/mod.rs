//! What ops mean: traits, standard interfaces, effects, symbols, dominance and the verifier.

pub mod analysis;
pub mod builtin;
pub mod effects;
mod equivalence;
pub mod interfaces;
pub mod symbols;
pub(crate) mod traits;
pub(crate) mod verify;
