//! The intrinsics of LLVM IR. `llvm.intr.name` is a call to `llvm.name`, whose constant arguments are attributes.

mod float;
mod hints;
mod integer;
mod memory;
mod reductions;

pub use self::float::*;
pub use self::hints::*;
pub use self::integer::*;
pub use self::memory::*;
pub use self::reductions::*;

use opdef::prelude::*;

/// A pure function of its operands.
#[op_family(traits = [Pure])]
pub(crate) struct Function {
    res: OpResult<LlvmType>,
}

/// The same, spelled like a call.
#[op_family(extends = Function, format = "`(` operands `)` attr-dict `:` functional-type(operands, results)")]
pub(crate) struct Applied {}
