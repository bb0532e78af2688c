//! Predicates, flags and modes of arithmetic.

use opdef::prelude::*;

/// How `llvm.icmp` compares. An order that starts with `s` is signed, and one with `u` unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "llvm.icmp comparison predicate")]
#[expect(missing_docs, reason = "the enum explains its cases")]
pub enum ICmpPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

/// How `llvm.fcmp` compares. If an operand is a NaN, a predicate that starts with `o` fails, and one with `u` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "llvm.fcmp comparison predicate")]
#[expect(missing_docs, reason = "the enum explains its cases")]
pub enum FCmpPredicate {
    #[keyword = "_false"]
    False,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    Uno,
    #[keyword = "_true"]
    True,
}

/// The ways in which an integer op promises not to wrap. If it does, its result is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(bits, separator = ", ", summary = "LLVM integer overflow flags")]
pub enum Overflow {
    /// No promise.
    None = 0,
    /// No signed wrap.
    Nsw = 1,
    /// No unsigned wrap.
    Nuw = 2,
}

/// [`Overflow`] as an attribute of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` $flags `>`")]
pub struct OverflowAttr {
    /// The promises.
    pub flags: Flags<Overflow>,
}

/// What a float op may assume, and how it may differ from IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(bits, separator = ", ", mnemonic = "fastmath", summary = "LLVM fastmath flags")]
pub enum FastMath {
    /// Nothing.
    None = 0,
    /// No value is a NaN.
    Nnan = 1,
    /// No value is infinite.
    Ninf = 2,
    /// The sign of a zero does not matter.
    Nsz = 4,
    /// A division may multiply by the reciprocal.
    Arcp = 8,
    /// Ops may fuse, and round once.
    Contract = 16,
    /// Functions may be approximated.
    Afn = 32,
    /// Ops may be reassociated.
    Reassoc = 64,
    /// All of these.
    Fast = 127,
}

/// What `llvm.getelementptr` promises about the address that it computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(bits, summary = "::mlir::LLVM::GEPNoWrapFlags")]
pub enum NoWrap {
    /// Nothing.
    None = 0,
    /// The part of `inbounds` that goes beyond `nusw`. It cannot stand alone.
    InboundsFlag = 1,
    /// The signed offset does not wrap the unsigned address.
    Nusw = 2,
    /// The unsigned offset does not wrap it.
    Nuw = 4,
    /// The address stays inside its allocation.
    Inbounds = 3,
}

/// How a constrained float op rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "LLVM Rounding Mode whose minimum value is 0")]
pub enum RoundingMode {
    /// Toward zero.
    #[keyword = "towardzero"]
    TowardZero = 0,
    /// To the nearest value, and on a tie to the even one.
    #[keyword = "tonearest"]
    NearestEven = 1,
    /// Toward positive infinity.
    Upward = 2,
    /// Toward negative infinity.
    Downward = 3,
    /// To the nearest value, and on a tie away from zero.
    #[keyword = "tonearestaway"]
    NearestAway = 4,
    /// As the processor is set to.
    Dynamic = 7,
}

/// How much the exceptions of a constrained float op matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "LLVM Exception Behavior")]
pub enum ExceptionBehavior {
    /// Not at all.
    Ignore,
    /// None may be added.
    #[keyword = "maytrap"]
    MayTrap,
    /// None may be added or lost.
    Strict,
}
