//! Affine maps, integer sets and their expressions.

use super::Printer;
use crate::affine::{AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet};
use crate::stack;

/// Writes a dimension, or a symbol if the flag is set, from its position.
type Inputs<'a> = dyn FnMut(&mut Printer, bool, u32) + 'a;

impl Printer {
    /// `(d0)[s0] -> (d0 + s0)`
    pub fn affine_map(&mut self, map: AffineMap) -> &mut Self {
        self.affine_inputs(map).text(" -> (").list(map.results().iter().copied(), Self::affine_expr).text(")")
    }

    /// `(d0)[s0] : (d0 - s0 >= 0)`
    pub fn integer_set(&mut self, set: IntegerSet) -> &mut Self {
        self.affine_inputs(set.to_map()).text(" : (");
        self.list(set.constraints(), |p, constraint| {
            p.affine_expr(constraint.expr).text(if constraint.is_equality { " == 0" } else { " >= 0" })
        });
        self.text(")")
    }

    /// `d0 + s0`
    pub fn affine_expr(&mut self, expr: AffineExpr) -> &mut Self {
        self.affine_expr_over(expr, |p, is_symbol, position| _ = p.affine_input(is_symbol, position))
    }

    /// An expression whose inputs `input` writes. It is told whether each is a symbol, and its position.
    pub fn affine_expr_over(&mut self, expr: AffineExpr, mut input: impl FnMut(&mut Self, bool, u32)) -> &mut Self {
        self.affine_term(expr, false, &mut input)
    }

    fn affine_input(&mut self, is_symbol: bool, position: u32) -> &mut Self {
        self.text(if is_symbol { "s" } else { "d" }).integer(position)
    }

    fn affine_inputs(&mut self, map: AffineMap) -> &mut Self {
        self.text("(").list(0..map.num_dims(), |p, position| p.affine_input(false, position)).text(")");
        if map.num_symbols() > 0 {
            self.text("[").list(0..map.num_symbols(), |p, position| p.affine_input(true, position)).text("]");
        }
        self
    }

    /// An operator gets parentheses if it `is_bound`.
    fn affine_term(&mut self, expr: AffineExpr, is_bound: bool, inputs: &mut Inputs<'_>) -> &mut Self {
        match expr.kind() {
            AffineExprKind::Dim(position) => inputs(self, false, position),
            AffineExprKind::Symbol(position) => inputs(self, true, position),
            // The sign is an operator, and no literal is large enough to follow it.
            AffineExprKind::Constant(i64::MIN) => _ = self.text("(-").integer(i64::MAX).text(" - 1)"),
            AffineExprKind::Constant(value) => _ = self.integer(value),
            AffineExprKind::Binary(..) if is_bound => _ = self.text("(").affine_term(expr, false, inputs).text(")"),
            AffineExprKind::Binary(op, lhs, rhs) => stack::grow(|| _ = self.affine_operator(op, lhs, rhs, inputs)),
        }
        self
    }

    fn affine_operator(
        &mut self,
        op: AffineOp,
        lhs: AffineExpr,
        rhs: AffineExpr,
        inputs: &mut Inputs<'_>,
    ) -> &mut Self {
        match op {
            AffineOp::Add => self.affine_term(lhs, false, inputs).affine_addend(rhs, inputs),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => self.text("-").affine_term(lhs, true, inputs),
            _ => self
                .affine_term(lhs, true, inputs)
                .text(" ")
                .text(op.spelling())
                .text(" ")
                .affine_term(rhs, true, inputs),
        }
    }

    /// ` + term`, or a subtraction if the term is negative.
    fn affine_addend(&mut self, term: AffineExpr, inputs: &mut Inputs<'_>) -> &mut Self {
        match (term.as_constant(), term.split_constant(AffineOp::Mul)) {
            (Some(i64::MIN), _) | (_, Some((_, i64::MIN))) => self.text(" + ").affine_term(term, false, inputs),
            (Some(value @ ..0), _) => self.text(" - ").integer(-value),
            (_, Some((negated, -1))) => {
                self.text(" - ").affine_term(negated, negated.operands_of(AffineOp::Add).is_some(), inputs)
            }
            (_, Some((scaled, factor @ ..0))) => {
                self.text(" - ").affine_term(scaled, true, inputs).text(" * ").integer(-factor)
            }
            _ => self.text(" + ").affine_term(term, false, inputs),
        }
    }
}
