//! Reading the arguments of a variadic function.

use opdef::prelude::*;

use crate::constraints::{LlvmType, Pointer};

/// Takes the next argument from a list.
#[op(format = "$arg attr-dict `:` functional-type($arg, $res)")]
pub struct VaArgOp {
    arg: Operand<Pointer>,
    res: OpResult<LlvmType>,
}

#[op_family(format = "$arg_list attr-dict `:` type($arg_list)")]
struct OnList {
    arg_list: Operand<Pointer>,
}

members! { [extends = OnList]
    /// Makes a list of the arguments that follow the fixed ones.
    VaStartOp = "intr.vastart",
    /// Says that a list of arguments is no longer in use.
    VaEndOp = "intr.vaend",
}

/// Copies a list of arguments.
#[op(name = "intr.vacopy", format = "$src_list `to` $dest_list attr-dict `:` type(operands)")]
pub struct VaCopyOp {
    dest_list: Operand<Pointer>,
    src_list: Operand<Pointer>,
}
