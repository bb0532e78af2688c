//! Affine expressions.

use crate::intern::{Interned, Summary, interner};

/// An interned expression over dimensions (`d0`), symbols (`s0`) and integers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineExpr(Interned<AffineExprKind>);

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

interner!(static EXPRS: AffineExprKind);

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
            if let AffineExprKind::Binary(_, lhs, rhs) = kind {
                summary.add_child(lhs.summary());
                summary.add_child(rhs.summary());
            }
            (kind, summary)
        };
        Self(EXPRS.intern(kind, |stored| *stored == kind, make))
    }

    /// What to match on.
    pub fn kind(self) -> AffineExprKind {
        *self.0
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
