//! The interfaces that let a dialect's type be an element. A tensor takes any such type.

use crate::interface;

/// A type that a memref may hold, as in `memref<4x!my.handle>`.
#[interface(type)]
pub trait MemRefElement {}

/// A type that a vector may hold, as in `vector<4x!my.pointer>`.
#[interface(type)]
pub trait VectorElement {}
