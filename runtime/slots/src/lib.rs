//! Memory slots: the interfaces and passes that turn the variables of a front end into SSA values.
//!
//! A *slot* is memory that one op allocates, and that holds one value.
//!
//! | Pass | Does | On the allocation | On its users |
//! |---|---|---|---|
//! | [`Mem2Reg`] | Replaces loads with the values that were stored | [`PromotableSlot`] | [`PromotableAccess`] |
//! | [`Sroa`] | Gives each part of an aggregate a slot of its own | [`DestructurableSlot`] | [`DestructurableAccess`] |
//!
//! An op has an interface once it lists it under `interfaces`. The manual's page on slots has an example.

#![forbid(unsafe_code)]

mod interfaces;
mod mem2reg;
mod scope;
mod sroa;

use opdef::Context;

pub use crate::interfaces::{Access, DestructurableAccess, DestructurableSlot, PromotableAccess, PromotableSlot, Slot};
pub use crate::mem2reg::Mem2Reg;
pub use crate::sroa::Sroa;

/// Registers the passes `mem2reg` and `sroa`.
pub fn register(context: &mut Context) {
    context.register_pass::<Mem2Reg>().register_pass::<Sroa>();
}
