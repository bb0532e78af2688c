//! Affine expressions.

use num_integer::gcd;
use smallvec::{SmallVec, smallvec};

use crate::stack;
use crate::values::intern::{Interned, Summary, interner};

/// An interned expression over dimensions (`d0`), symbols (`s0`) and integers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineExpr(Interned<Contents>);

/// An expression, and facts that would take a walk to find.
struct Contents {
    kind: AffineExprKind,
    has_dims: bool,
    is_pure: bool,
    divisor: i64,
}

/// The forms of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineExprKind {
    /// `d0`
    Dim(u32),
    /// `s0`
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// An operator with its left and right operands.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// The operators of an [`AffineExpr`]. `a - b` is `a + b * -1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOp {
    /// How the operator is written.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// Whether it is `mod`, `floordiv` or `ceildiv`.
    pub fn is_division(self) -> bool {
        !matches!(self, Self::Add | Self::Mul)
    }

    /// The result for two numbers, unless it overflows, divides by zero or has a modulus below 1.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let rounded_off = || (lhs % rhs).signum() * rhs.signum();
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => Some(lhs.checked_div(rhs)? + rounded_off().min(0)),
            Self::CeilDiv => Some(lhs.checked_div(rhs)? + rounded_off().max(0)),
        }
    }
}

impl AffineExprKind {
    fn largest_known_divisor(self) -> Option<i64> {
        let (op, lhs, rhs) = match self {
            Self::Dim(_) | Self::Symbol(_) => return None,
            Self::Constant(value) => return value.checked_abs(),
            Self::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let a = lhs.largest_known_divisor();
        let b = rhs.largest_known_divisor();
        match op {
            AffineOp::Mul => a.checked_mul(b),
            AffineOp::FloorDiv | AffineOp::CeilDiv => (a.checked_rem(rhs.as_constant()?)? == 0).then(|| a / b),
            AffineOp::Add | AffineOp::Mod => Some(gcd(a, b)),
        }
    }
}

interner!(static EXPRS: Contents);

impl AffineExpr {
    /// The dimension at `position`.
    pub fn dim(position: u32) -> Self {
        Self::intern(AffineExprKind::Dim(position))
    }

    /// The symbol at `position`.
    pub fn symbol(position: u32) -> Self {
        Self::intern(AffineExprKind::Symbol(position))
    }

    /// An integer.
    pub fn constant(value: i64) -> Self {
        Self::intern(AffineExprKind::Constant(value))
    }

    pub(super) fn intern(kind: AffineExprKind) -> Self {
        let make = || {
            let mut summary = Summary::LEAF;
            let mut has_dims = matches!(kind, AffineExprKind::Dim(_));
            let mut is_pure = true;
            if let AffineExprKind::Binary(op, lhs, rhs) = kind {
                is_pure = lhs.0.is_pure && rhs.0.is_pure && (op == AffineOp::Add || rhs.as_constant().is_some());
                summary.add_child(lhs.summary());
                summary.add_child(rhs.summary());
                has_dims = lhs.0.has_dims || rhs.0.has_dims;
            }
            (Contents { kind, has_dims, is_pure, divisor: kind.largest_known_divisor().unwrap_or(1) }, summary)
        };
        Self(EXPRS.intern(kind, |stored| stored.kind == kind, make))
    }

    /// What to match on.
    pub fn kind(self) -> AffineExprKind {
        self.0.kind
    }

    /// Whether no dimension occurs in it.
    pub fn is_symbolic_or_constant(self) -> bool {
        !self.0.has_dims
    }

    /// Whether it multiplies and divides only by constants. Other expressions are called semi-affine.
    pub fn is_pure_affine(self) -> bool {
        self.0.is_pure
    }

    /// Whether it has more than 1,000 operators and operands. Such an expression is not simplified, and no
    /// simplification produces one.
    pub fn is_huge(self) -> bool {
        self.summary().size > 1000
    }

    /// The expression and everything in it, each operator before its operands.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut pending: SmallVec<[Self; 8]> = smallvec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if let AffineExprKind::Binary(_, lhs, rhs) = next.kind() {
                pending.extend([rhs, lhs]);
            }
            Some(next)
        })
    }

    /// Puts in place of each part what `replacement` gives for it. Only where that is `None` does it look inside.
    ///
    /// ```
    /// use opdef::affine::AffineExpr;
    ///
    /// let (i, n) = (AffineExpr::dim(0), AffineExpr::symbol(0));
    /// let known = (i * n + n).replace(&mut |part| (part == n).then_some(4.into()));
    /// assert_eq!(known, i * 4 + 4);
    /// ```
    #[must_use]
    pub fn replace(self, replacement: &mut impl FnMut(Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self.kind() {
            AffineExprKind::Binary(op, lhs, rhs) => {
                let new = stack::grow(|| (lhs.replace(replacement), rhs.replace(replacement)));
                if new == (lhs, rhs) { self } else { Self::binary(op, new.0, new.1) }
            }
            _ => self,
        })
    }

    /// The greatest number that the form of the expression shows to divide its value; 0 for zero.
    pub fn largest_known_divisor(self) -> i64 {
        self.0.divisor
    }

    /// The two operands, if the outermost operator is `op`.
    pub fn operands_of(self, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind() {
            AffineExprKind::Binary(own, lhs, rhs) if own == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The two operands, if this is `expr op constant`.
    pub(crate) fn split_constant(self, op: AffineOp) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.operands_of(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// The terms of a sum, from left to right.
    pub(super) fn summands(self) -> Vec<Self> {
        let mut terms = Vec::new();
        let mut pending = vec![self];
        while let Some(next) = pending.pop() {
            match next.operands_of(AffineOp::Add) {
                Some((lhs, rhs)) => pending.extend([rhs, lhs]),
                None => terms.push(next),
            }
        }
        terms
    }

    pub(crate) fn summary(self) -> Summary {
        self.0.summary()
    }

    /// The value, if this is a constant.
    pub fn as_constant(self) -> Option<i64> {
        match self.kind() {
            AffineExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The position, if this is a dimension.
    pub fn as_dim(self) -> Option<u32> {
        match self.kind() {
            AffineExprKind::Dim(position) => Some(position),
            _ => None,
        }
    }

    /// The position, if this is a symbol.
    pub fn as_symbol(self) -> Option<u32> {
        match self.kind() {
            AffineExprKind::Symbol(position) => Some(position),
            _ => None,
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}
