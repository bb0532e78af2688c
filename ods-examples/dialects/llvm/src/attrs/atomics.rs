//! The orderings and operations of atomic accesses.

use opdef::prelude::*;

/// How an access is ordered with those of other threads, as in C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum)]
#[enum_def(width = 64, summary = "Atomic ordering for LLVM's memory model")]
pub enum AtomicOrdering {
    /// An ordinary access.
    NotAtomic = 0,
    /// Indivisible, and no more.
    Unordered = 1,
    /// All threads agree on the order of the accesses to this address.
    Monotonic = 2,
    /// Later accesses stay after it.
    Acquire = 4,
    /// Earlier accesses stay before it.
    Release = 5,
    /// Both.
    AcqRel = 6,
    /// Both, and all threads agree on the order of all such accesses.
    SeqCst = 7,
}

/// How `llvm.atomicrmw` combines the value in memory with its operand. The names are those of LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "llvm.atomicrmw binary operations")]
#[expect(missing_docs, reason = "the enum explains its cases")]
pub enum AtomicBinOp {
    Xchg,
    Add,
    Sub,
    #[keyword = "_and"]
    And,
    Nand,
    #[keyword = "_or"]
    Or,
    #[keyword = "_xor"]
    Xor,
    Max,
    Min,
    Umax,
    Umin,
    Fadd,
    Fsub,
    Fmax,
    Fmin,
    UincWrap,
    UdecWrap,
    UsubCond,
    UsubSat,
    Fmaximum,
    Fminimum,
}

/// A label that relaxes the memory model: accesses with different suffixes for one prefix are not ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` $prefix `` `:` `` $suffix `>`", alias = |_| Some("mmra_tag".into()))]
pub struct MmraTagAttr {
    /// The question.
    pub prefix: Str,
    /// The answer.
    pub suffix: Str,
}
