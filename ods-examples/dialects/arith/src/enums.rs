//! Predicates, flags and modes.

use std::cmp::Ordering;

use opdef::num::{ApFloat, ApInt, Rounding};
use opdef::prelude::*;

/// How [`CmpIOp`](crate::CmpIOp) compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64)]
pub enum CmpIPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, read as signed.
    Slt,
    /// Less or equal, read as signed.
    Sle,
    /// Greater, read as signed.
    Sgt,
    /// Greater or equal, read as signed.
    Sge,
    /// Less, read as unsigned.
    Ult,
    /// Less or equal, read as unsigned.
    Ule,
    /// Greater, read as unsigned.
    Ugt,
    /// Greater or equal, read as unsigned.
    Uge,
}

impl CmpIPredicate {
    /// Whether it holds for two integers of one width.
    pub fn holds(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        let is_unsigned = matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge);
        self.accepts(if is_unsigned { lhs.cmp_unsigned(rhs) } else { lhs.cmp_signed(rhs) })
    }

    /// Whether it holds for operands in this order.
    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that holds when this one does not.
    #[must_use]
    pub fn inverted(self) -> Self {
        use CmpIPredicate::*;
        self.partner([(Eq, Ne), (Slt, Sge), (Sle, Sgt), (Ult, Uge), (Ule, Ugt)])
    }

    /// The predicate that gives the same answer when the operands change places.
    #[must_use]
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        self.partner([(Slt, Sgt), (Sle, Sge), (Ult, Ugt), (Ule, Uge)])
    }

    fn partner<const N: usize>(self, pairs: [(Self, Self); N]) -> Self {
        let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both_ways.find(|&(own, _)| own == self).map_or(self, |(_, other)| other)
    }
}

/// How [`CmpFOp`](crate::CmpFOp) compares. If an operand is a NaN, an *ordered* predicate fails and an *unordered*
/// one holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64)]
pub enum CmpFPredicate {
    /// Never.
    False,
    /// Ordered and equal.
    Oeq,
    /// Ordered and greater.
    Ogt,
    /// Ordered, and greater or equal.
    Oge,
    /// Ordered and less.
    Olt,
    /// Ordered, and less or equal.
    Ole,
    /// Ordered and not equal.
    One,
    /// Neither is a NaN.
    Ord,
    /// Unordered or equal.
    Ueq,
    /// Unordered or greater.
    Ugt,
    /// Unordered, greater or equal.
    Uge,
    /// Unordered or less.
    Ult,
    /// Unordered, less or equal.
    Ule,
    /// Unordered or not equal.
    Une,
    /// Either is a NaN.
    Uno,
    /// Always.
    True,
}

impl CmpFPredicate {
    /// Whether it holds for two floats.
    pub fn holds(self, lhs: ApFloat, rhs: ApFloat) -> bool {
        self.accepts(lhs.compare(rhs))
    }

    /// Whether it holds for operands in this order, or in none.
    pub(crate) fn accepts(self, order: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        match order {
            None => matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True),
            Some(Ordering::Less) => matches!(self, Olt | Ole | One | Ult | Ule | Une | Ord | True),
            Some(Ordering::Equal) => matches!(self, Oeq | Ole | Oge | Ueq | Ule | Uge | Ord | True),
            Some(Ordering::Greater) => matches!(self, Ogt | Oge | One | Ugt | Uge | Une | Ord | True),
        }
    }
}

/// The liberties that may be taken with a float op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(bits, separator = ",", mnemonic = "fastmath")]
#[enum_def(name = "::mlir::arith::FastMathFlags", summary = "Floating point fast math flags")]
pub enum FastMath {
    /// No liberty.
    None = 0,
    /// Operations may be regrouped.
    Reassoc = 1,
    /// No operand or result is a NaN.
    Nnan = 1 << 1,
    /// No operand or result is infinite.
    Ninf = 1 << 2,
    /// The sign of a zero does not matter.
    Nsz = 1 << 3,
    /// A division may become a multiplication by the reciprocal.
    Arcp = 1 << 4,
    /// Operations may be fused, and round only once.
    Contract = 1 << 5,
    /// Functions may be approximated.
    Afn = 1 << 6,
    /// Every liberty.
    Fast = 0b111_1111,
}

/// The ways in which an integer op promises not to wrap. If it does wrap, its result is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(bits, separator = ", ", mnemonic = "overflow")]
#[enum_def(name = "::mlir::arith::IntegerOverflowFlags", summary = "Integer overflow arith flags")]
pub enum Overflow {
    /// No promise.
    None = 0,
    /// Not as signed.
    Nsw = 1,
    /// Not as unsigned.
    Nuw = 1 << 1,
}

/// Where a float goes that the result type cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(summary = "Floating point rounding mode")]
pub enum RoundingMode {
    /// To the nearest; from halfway, to the even neighbour.
    ToNearestEven,
    /// Down.
    Downward,
    /// Up.
    Upward,
    /// Toward zero.
    TowardZero,
    /// To the nearest; from halfway, away from zero.
    ToNearestAway,
}

impl From<RoundingMode> for Rounding {
    fn from(mode: RoundingMode) -> Self {
        match mode {
            RoundingMode::ToNearestEven => Self::NearestEven,
            RoundingMode::Downward => Self::TowardNegative,
            RoundingMode::Upward => Self::TowardPositive,
            RoundingMode::TowardZero => Self::TowardZero,
            RoundingMode::ToNearestAway => Self::NearestAway,
        }
    }
}

/// How an atomic update or a reduction combines two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64)]
pub enum AtomicRmwKind {
    /// As `arith.addf`.
    Addf,
    /// As `arith.addi`.
    Addi,
    /// As `arith.andi`.
    Andi,
    /// The new value replaces the old.
    Assign,
    /// As `arith.maximumf`.
    Maximumf,
    /// As `arith.maxnumf`.
    Maxnumf,
    /// As `arith.maxsi`.
    Maxs,
    /// As `arith.maxui`.
    Maxu,
    /// As `arith.minimumf`.
    Minimumf,
    /// As `arith.minnumf`.
    Minnumf,
    /// As `arith.minsi`.
    Mins,
    /// As `arith.minui`.
    Minu,
    /// As `arith.mulf`.
    Mulf,
    /// As `arith.muli`.
    Muli,
    /// As `arith.ori`.
    Ori,
    /// As `arith.xori`.
    Xori,
}
