//! Coroutines, which LLVM splits at each point where they may be suspended, and the types of exceptions.

use opdef::prelude::*;

use crate::TokenType;
use crate::constraints::{LlvmType, Pointer};

#[op_family(format = "operands attr-dict `:` functional-type(operands, results)")]
struct Step {
    res: OpResult<LlvmType>,
}

#[op_family(format = "attr-dict `:` type($res)")]
struct Query {
    res: OpResult<LlvmType>,
}

/// The token that identifies a coroutine.
#[op(name = "intr.coro.id", extends = Step)]
pub struct CoroIdOp {
    align: Operand<I32>,
    promise: Operand<Pointer>,
    coroaddr: Operand<Pointer>,
    fnaddrs: Operand<Pointer>,
}

/// Sets up the frame of a coroutine in `mem`, and gives its handle.
#[op(name = "intr.coro.begin", extends = Step)]
pub struct CoroBeginOp {
    token: Operand<TokenType>,
    mem: Operand<Pointer>,
}

members! { [extends = Query]
    /// The size of the coroutine's frame.
    CoroSizeOp = "intr.coro.size",
    /// The alignment of the coroutine's frame.
    CoroAlignOp = "intr.coro.align",
}

/// Marks where a coroutine counts as suspended.
#[op(name = "intr.coro.save", extends = Step)]
pub struct CoroSaveOp {
    handle: Operand<Pointer>,
}

/// Suspends a coroutine. It gives -1 then, 0 when that is resumed, and 1 when it is destroyed.
#[op(name = "intr.coro.suspend", format = "$save `,` $final attr-dict `:` type($res)")]
pub struct CoroSuspendOp {
    save: Operand<TokenType>,
    #[name = "final"]
    is_final: Operand<I1>,
    res: OpResult<LlvmType>,
}

/// Marks where a resumed coroutine returns to its caller.
#[op(name = "intr.coro.end", extends = Step)]
pub struct CoroEndOp {
    handle: Operand<Pointer>,
    unwind: Operand<I1>,
    retvals: Operand<TokenType>,
}

/// The memory of a frame, or null if none has to be freed.
#[op(name = "intr.coro.free", extends = Step)]
pub struct CoroFreeOp {
    id: Operand<TokenType>,
    handle: Operand<Pointer>,
}

/// Runs a suspended coroutine.
#[op(name = "intr.coro.resume", format = "$handle attr-dict `:` type($handle)")]
pub struct CoroResumeOp {
    handle: Operand<Pointer>,
}

/// The promise of a coroutine, or with `from` the coroutine of a promise.
#[op(name = "intr.coro.promise", extends = Step)]
pub struct CoroPromiseOp {
    handle: Operand<Pointer>,
    align: Operand<I32>,
    from: Operand<I1>,
    res: OpResult<Pointer>,
}

/// The number by which a landing pad of this function tells a type of exception.
#[op(name = "intr.eh.typeid.for", extends = Step)]
pub struct EhTypeidForOp {
    type_info: Operand<Pointer>,
}
