//! Affine expressions.

use opdef::affine::{AffineExpr, AffineExprKind, AffineMap, AffineOp};

use super::number;
use crate::prelude::*;

handles! {
    MlirAffineExpr("const void", mlirAffineExprIsNull);
    MlirAffineMap("const void", mlirAffineMapIsNull);
}

members! {
    MlirAffineExpr => AffineExpr(AffineExpr);
    MlirAffineMap => AffineMap(AffineMap);
}

impl MlirAffineExpr {
    fn part<T>(self, kind: &str, get: impl FnOnce(AffineExpr) -> Option<T>) -> T {
        get(self.get()).unwrap_or_else(|| misuse!("'{}' is not {kind}", self.get()))
    }

    fn operands(self) -> (AffineExpr, AffineExpr) {
        self.part("a binary expression", |expr| match expr.kind() {
            AffineExprKind::Binary(_, lhs, rhs) => Some((lhs, rhs)),
            _ => None,
        })
    }

    /// Adds `shift` to each position in `range` of the inputs that `position` finds and `make` makes.
    fn shift(self, range: std::ops::Range<u32>, shift: u32, position: Position, make: fn(u32) -> AffineExpr) -> Self {
        let shifted = |position: u32| position.checked_add(shift).unwrap_or_else(|| misuse!("the shift is too large"));
        self.wrap(self.get().replace(&mut |part| position(part).filter(|at| range.contains(at)).map(shifted).map(make)))
    }
}

type Position = fn(AffineExpr) -> Option<u32>;

macro_rules! operators {
    ($($op:ident: $is:ident, $get:ident;)*) => {
        export! {$(
            fn $is(expr: MlirAffineExpr) -> bool { expr.get().operands_of(AffineOp::$op).is_some() }
            fn $get(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr {
                lhs.wrap(AffineExpr::binary(AffineOp::$op, lhs.get(), rhs.get()))
            }
        )*}
    };
}

uniqued!(MlirAffineExpr: mlirAffineExprGetContext, mlirAffineExprEqual, mlirAffineExprPrint, mlirAffineExprDump);

export!(
    fn mlirAffineExprIsSymbolicOrConstant(expr: MlirAffineExpr) -> bool {
        expr.get().is_symbolic_or_constant()
    }

    /// Whether it multiplies and divides only by constants.
    fn mlirAffineExprIsPureAffine(expr: MlirAffineExpr) -> bool {
        expr.get().is_pure_affine()
    }

    fn mlirAffineExprGetLargestKnownDivisor(expr: MlirAffineExpr) -> i64 {
        expr.get().largest_known_divisor()
    }

    fn mlirAffineExprIsMultipleOf(expr: MlirAffineExpr, factor: i64) -> bool {
        let divisor = expr.get().largest_known_divisor();
        divisor.unsigned_abs().is_multiple_of(factor.unsigned_abs())
    }

    fn mlirAffineExprIsFunctionOfDim(expr: MlirAffineExpr, position: isize) -> bool {
        expr.get().walk().any(|part| part.as_dim() == Some(number(position)))
    }

    /// Puts the results of the map in place of the dimensions.
    fn mlirAffineExprCompose(expr: MlirAffineExpr, map: MlirAffineMap) -> MlirAffineExpr {
        let results = map.get().results();
        expr.wrap(expr.get().replace(&mut |part| results.get(part.as_dim()? as usize).copied()))
    }

    /// Adds `shift` to the positions from `start` up to, but not including, `end`.
    fn mlirAffineExprShiftDims(expr: MlirAffineExpr, end: u32, shift: u32, start: u32) -> MlirAffineExpr {
        expr.shift(start..end, shift, AffineExpr::as_dim, AffineExpr::dim)
    }

    fn mlirAffineExprShiftSymbols(expr: MlirAffineExpr, end: u32, shift: u32, start: u32) -> MlirAffineExpr {
        expr.shift(start..end, shift, AffineExpr::as_symbol, AffineExpr::symbol)
    }

    fn mlirSimplifyAffineExpr(expr: MlirAffineExpr, _dims: u32, _symbols: u32) -> MlirAffineExpr {
        expr.wrap(expr.get().simplified())
    }

    fn mlirAffineExprIsADim(expr: MlirAffineExpr) -> bool {
        expr.get().as_dim().is_some()
    }

    fn mlirAffineDimExprGet(context: MlirContext, position: isize) -> MlirAffineExpr {
        context.object().wrap(AffineExpr::dim(number(position)))
    }

    fn mlirAffineDimExprGetPosition(expr: MlirAffineExpr) -> isize {
        expr.part("a dimension", AffineExpr::as_dim) as isize
    }

    fn mlirAffineExprIsASymbol(expr: MlirAffineExpr) -> bool {
        expr.get().as_symbol().is_some()
    }

    fn mlirAffineSymbolExprGet(context: MlirContext, position: isize) -> MlirAffineExpr {
        context.object().wrap(AffineExpr::symbol(number(position)))
    }

    fn mlirAffineSymbolExprGetPosition(expr: MlirAffineExpr) -> isize {
        expr.part("a symbol", AffineExpr::as_symbol) as isize
    }

    fn mlirAffineExprIsAConstant(expr: MlirAffineExpr) -> bool {
        expr.get().as_constant().is_some()
    }

    fn mlirAffineConstantExprGet(context: MlirContext, value: i64) -> MlirAffineExpr {
        context.object().wrap(value)
    }

    fn mlirAffineConstantExprGetValue(expr: MlirAffineExpr) -> i64 {
        expr.part("a constant", AffineExpr::as_constant)
    }

    /// The functions that make a binary expression simplify it, so the result may be of another kind.
    fn mlirAffineExprIsABinary(expr: MlirAffineExpr) -> bool {
        matches!(expr.get().kind(), AffineExprKind::Binary(..))
    }

    fn mlirAffineBinaryOpExprGetLHS(expr: MlirAffineExpr) -> MlirAffineExpr {
        expr.wrap(expr.operands().0)
    }

    fn mlirAffineBinaryOpExprGetRHS(expr: MlirAffineExpr) -> MlirAffineExpr {
        expr.wrap(expr.operands().1)
    }
);

operators! {
    Add: mlirAffineExprIsAAdd, mlirAffineAddExprGet;
    Mul: mlirAffineExprIsAMul, mlirAffineMulExprGet;
    Mod: mlirAffineExprIsAMod, mlirAffineModExprGet;
    FloorDiv: mlirAffineExprIsAFloorDiv, mlirAffineFloorDivExprGet;
    CeilDiv: mlirAffineExprIsACeilDiv, mlirAffineCeilDivExprGet;
}
