//! The first stage: what the `.td` files and the hand-written Rust files say.

pub(crate) mod catalog;
pub(crate) mod cpp;
pub(crate) mod predicate;
pub(crate) mod records;
pub(crate) mod tblgen;
pub(crate) mod written;
