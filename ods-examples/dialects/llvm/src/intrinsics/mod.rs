//! The intrinsics of LLVM IR. `llvm.intr.name` is a call to `llvm.name`, whose constant arguments are attributes.

mod constrained;
mod coroutines;
mod debug;
mod float;
mod hints;
mod integer;
mod masked;
mod matrix;
mod memory;
mod pointers;
mod predicated;
mod reductions;
mod vectors;

pub use self::constrained::*;
pub use self::coroutines::*;
pub use self::debug::*;
pub use self::float::*;
pub use self::hints::*;
pub use self::integer::*;
pub use self::masked::*;
pub use self::matrix::*;
pub use self::memory::*;
pub use self::pointers::*;
pub use self::predicated::*;
pub use self::reductions::*;
pub use self::vectors::*;

use opdef::prelude::*;

/// A pure function of its operands.
#[op_family(traits = [Pure])]
pub(crate) struct Function {
    res: OpResult<LlvmType>,
}

/// The same, spelled like a call.
#[op_family(extends = Function, format = "`(` operands `)` attr-dict `:` functional-type(operands, results)")]
pub(crate) struct Applied {}
