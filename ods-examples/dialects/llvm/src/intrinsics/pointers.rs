//! Functions of pointers, and promises about the memory behind them.

use opdef::prelude::*;
use opdef_slots::PromotableAccess;

use crate::AliasScopeAttr;
use crate::constraints::{DefaultPointer, IntVector, LlvmType, Pointer, Pointers};

/// Clears those bits of an address that are clear in a mask.
#[op(
    name = "intr.ptrmask",
    traits = [Pure, AllTypesMatch<ptr, res>],
    format = "$ptr `,` $mask attr-dict `:` functional-type(operands, results)"
)]
pub struct PtrMaskOp {
    ptr: Operand<Pointers>,
    mask: Operand<AnyTypeOf<AnyInteger, IntVector>>,
    res: OpResult<Pointers>,
}

/// The address of this thread's copy of a global.
#[op(name = "intr.threadlocal.address", traits = [Pure])]
pub struct ThreadlocalAddressOp {
    global: Operand<Pointer>,
    res: OpResult<LlvmType>,
}

/// Promises that `size` bytes do not change until the matching `llvm.intr.invariant.end`.
#[op(name = "intr.invariant.start", interfaces = [PromotableAccess], format = "$size `,` $ptr attr-dict `:` type($ptr)")]
pub struct InvariantStartOp {
    size: Attr<I64Attr>,
    ptr: Operand<Pointer>,
    res: OpResult<DefaultPointer>,
}

/// Ends the promise that gave `start`.
#[op(name = "intr.invariant.end", interfaces = [PromotableAccess], format = "$start `,` $size `,` $ptr attr-dict `:` type($ptr)")]
pub struct InvariantEndOp {
    start: Operand<DefaultPointer>,
    size: Attr<I64Attr>,
    ptr: Operand<Pointer>,
}

#[op_family(traits = [SameOperandsAndResultType], interfaces = [PromotableAccess], format = "$ptr attr-dict `:` type($ptr)")]
struct Regroup {
    ptr: Operand<Pointer>,
    res: OpResult<Pointer>,
}

members! { [extends = Regroup]
    /// The same address, in a new invariant group.
    LaunderInvariantGroupOp = "intr.launder.invariant.group",
    /// The same address, in no invariant group.
    StripInvariantGroupOp = "intr.strip.invariant.group",
}

/// Says that an alias scope begins here.
#[op(name = "intr.experimental.noalias.scope.decl", format = "$scope attr-dict")]
pub struct NoAliasScopeDeclOp {
    scope: Attr<AliasScopeAttr>,
}
