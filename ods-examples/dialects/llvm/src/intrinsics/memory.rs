//! Copying and filling memory, and managing the stack.

use opdef::prelude::*;
use opdef_slots::{DestructurableAccess, PromotableAccess};

use crate::constraints::{AccessGroups, AliasScopes, LlvmType, Pointer, TbaaTags};
use crate::ops::Access;

#[op_family(extends = Access, traits = [MemWrite<dst>])]
struct Writing {
    dst: Operand<Pointer>,
    /// The attributes of each operand.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    res_attrs: Option<Attr<DictArrayAttr>>,
}

#[op_family(extends = Writing, traits = [MemRead<src>])]
struct Copying {
    src: Operand<Pointer>,
}

/// Copies `len` bytes between places that are the same or do not overlap.
#[op(name = "intr.memcpy", extends = Copying, interfaces = [PromotableAccess, DestructurableAccess])]
pub struct MemcpyOp {
    len: Operand<AnySignlessInteger>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Copies `len` bytes between places that may overlap.
#[op(name = "intr.memmove", extends = Copying, interfaces = [PromotableAccess, DestructurableAccess])]
pub struct MemmoveOp {
    len: Operand<AnySignlessInteger>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Like `llvm.intr.memcpy`, and never calls a function.
#[op(name = "intr.memcpy.inline", extends = Copying, interfaces = [PromotableAccess, DestructurableAccess])]
pub struct MemcpyInlineOp {
    len: Attr<APIntAttr>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Sets `len` bytes to `val`.
#[op(name = "intr.memset", extends = Writing, interfaces = [PromotableAccess, DestructurableAccess])]
pub struct MemsetOp {
    val: Operand<I8>,
    len: Operand<AnySignlessInteger>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Like `llvm.intr.memset`, and never calls a function.
#[op(name = "intr.memset.inline", extends = Writing, interfaces = [PromotableAccess, DestructurableAccess])]
pub struct MemsetInlineOp {
    val: Operand<I8>,
    len: Attr<APIntAttr>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Marks the top of the stack.
#[op(name = "intr.stacksave", format = "attr-dict `:` type($res)")]
pub struct StackSaveOp {
    res: OpResult<LlvmType>,
}

#[op_family(format = "$ptr attr-dict `:` type($ptr)")]
struct OnPointer {
    ptr: Operand<Pointer>,
}

members! { [extends = OnPointer]
    /// Frees what `llvm.alloca` has given since `llvm.intr.stacksave` made the mark `ptr`.
    StackRestoreOp = "intr.stackrestore",
}

members! { [extends = OnPointer, interfaces = [PromotableAccess, DestructurableAccess]]
    /// Says that a stack slot is in use from here on. Its contents are undefined.
    LifetimeStartOp = "intr.lifetime.start",
    /// Says that a stack slot is no longer in use.
    LifetimeEndOp = "intr.lifetime.end",
}

/// Hints that memory will be used soon.
#[op(name = "intr.prefetch")]
pub struct PrefetchOp {
    addr: Operand<Pointer>,
    /// 0 for a read, and 1 for a write.
    rw: Attr<I32Attr>,
    /// How long to keep it in the cache, from 0 to 3.
    hint: Attr<I32Attr>,
    /// 0 for instructions, and 1 for data.
    cache: Attr<I32Attr>,
}
