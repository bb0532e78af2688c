//! The instructions of LLVM IR, and the ops that stand for its constants and globals.

mod aggregates;
mod alloca;
mod arithmetic;
mod atomics;
mod branches;
mod call;
mod call_syntax;
mod casts;
mod compare;
mod constant;
mod function;
mod function_syntax;
mod gep;
mod global;
mod keywords;
mod memory;
mod switch;
mod vectors;

pub use self::aggregates::*;
pub use self::alloca::*;
pub use self::arithmetic::*;
pub use self::atomics::*;
pub use self::branches::*;
pub use self::call::*;
pub(crate) use self::call_syntax::{Bundles, verify_bundles};
pub use self::casts::*;
pub use self::compare::*;
pub use self::constant::*;
pub use self::function::*;
pub use self::gep::*;
pub use self::global::*;
pub(crate) use self::memory::Access;
pub use self::memory::*;
pub use self::switch::*;
pub use self::vectors::*;
