//! Affine maps, integer sets and their expressions.
//!
//! Expressions are parsed by recursive descent, with one function for each precedence level: sum, product and operand.
//! A product stays affine: one factor, and every divisor, must be symbolic or constant.

use smallvec::SmallVec;

use super::nesting::Nesting;
use super::{Delimiter, Parser, ascii};
use crate::Result;
use crate::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
use crate::syntax::lexer::Token;
use crate::values::small_map::SmallMap;

/// Collects the SSA values in `%i + symbol(%n)`, with their Rust type erased.
trait Values<'a> {
    /// Reads a value, and adds it to the dimensions or the symbols.
    fn read(&mut self, parser: &mut Parser<'a>, is_symbol: bool) -> Result<()>;
    /// Removes the last value read, which repeats an earlier one.
    fn forget(&mut self, is_symbol: bool);
}

struct ValueLists<T, F> {
    read: F,
    dims_and_symbols: [Vec<T>; 2],
}

impl<'a, T, F: FnMut(&mut Parser<'a>) -> Result<T>> Values<'a> for ValueLists<T, F> {
    fn read(&mut self, parser: &mut Parser<'a>, is_symbol: bool) -> Result<()> {
        let value = (self.read)(parser)?;
        self.dims_and_symbols[usize::from(is_symbol)].push(value);
        Ok(())
    }

    fn forget(&mut self, is_symbol: bool) {
        self.dims_and_symbols[usize::from(is_symbol)].pop();
    }
}

/// The dimensions and symbols that expressions may name.
struct Scope<'v, 'a> {
    names: SmallMap<&'a [u8], AffineExpr>,
    /// The values that are dimensions in `names`, but are also needed as symbols.
    also_symbols: SmallMap<&'a [u8], AffineExpr>,
    /// Whether a divisor or a second factor is being read, in which no dimension may occur.
    needs_symbols: bool,
    num_dims: u32,
    num_symbols: u32,
    /// Present where values may be named.
    values: Option<&'v mut dyn Values<'a>>,
}

impl<'v, 'a> Scope<'v, 'a> {
    fn new(values: Option<&'v mut dyn Values<'a>>) -> Self {
        Self {
            names: SmallMap::new(),
            also_symbols: SmallMap::new(),
            needs_symbols: false,
            num_dims: 0,
            num_symbols: 0,
            values,
        }
    }

    fn declare(&mut self, name: &'a [u8], is_symbol: bool) -> AffineExpr {
        let input = if is_symbol { AffineExpr::symbol(self.num_symbols) } else { AffineExpr::dim(self.num_dims) };
        if is_symbol {
            self.num_symbols += 1;
        } else {
            self.num_dims += 1;
        }
        let names = if self.names.get(&name).is_some() { &mut self.also_symbols } else { &mut self.names };
        names.insert(name, input);
        input
    }

    /// A value keeps the role that it was first given, except in `%n floordiv symbol(%n)` and the like.
    fn input_for(&self, name: &'a [u8], is_symbol: bool) -> Option<AffineExpr> {
        let first = self.names.get(&name)?;
        if is_symbol && self.needs_symbols && first.as_dim().is_some() {
            return self.also_symbols.get(&name);
        }
        Some(first)
    }
}

impl<'a> Parser<'a> {
    /// `(d0)[s0] -> (d0 + s0)`
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let start = self.offset();
        let mut scope = self.affine_inputs()?;
        if self.eat("->") {
            return self.affine_results(Delimiter::Paren, &mut scope);
        }
        self.affine_constraints(&mut scope)?;
        Err(self.plain_error_at_offset(start, "expected AffineMap, but got IntegerSet"))
    }

    /// `(d0)[s0] : (d0 - s0 >= 0)`
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let start = self.offset();
        let mut scope = self.affine_inputs()?;
        if !self.eat("->") {
            return self.affine_constraints(&mut scope);
        }
        self.affine_results(Delimiter::Paren, &mut scope)?;
        Err(self.plain_error_at_offset(start, "expected IntegerSet, but got AffineMap"))
    }

    /// A list of expressions over values, such as `[%i + 1, symbol(%n)]`, each of which `value` reads.
    ///
    /// Returns the map, and its inputs without repeats: the dimensions, and then the symbols.
    pub fn affine_map_over<T>(
        &mut self,
        delimiter: Delimiter,
        value: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(AffineMap, Vec<T>)> {
        self.over_values(value, |p, scope| p.affine_results(delimiter, scope))
    }

    /// Like [`affine_map_over`](Self::affine_map_over), for one expression without brackets. The map
    /// has that one result.
    pub fn affine_expr_over<T>(&mut self, value: impl FnMut(&mut Self) -> Result<T>) -> Result<(AffineMap, Vec<T>)> {
        self.over_values(value, |p, scope| {
            let expr = p.affine_sum(scope)?;
            Ok(AffineMap::new(scope.num_dims, scope.num_symbols, &[expr]))
        })
    }

    fn over_values<T>(
        &mut self,
        read: impl FnMut(&mut Self) -> Result<T>,
        parse: impl FnOnce(&mut Self, &mut Scope<'_, 'a>) -> Result<AffineMap>,
    ) -> Result<(AffineMap, Vec<T>)> {
        let mut values = ValueLists { read, dims_and_symbols: Default::default() };
        let map = parse(self, &mut Scope::new(Some(&mut values)))?;
        let [mut dims, mut symbols] = values.dims_and_symbols;
        dims.append(&mut symbols);
        Ok((map, dims))
    }

    fn affine_inputs<'v>(&mut self) -> Result<Scope<'v, 'a>> {
        let mut scope = Scope::new(None);
        let mut declare = |p: &mut Self, is_symbol| {
            if p.token() != Token::Word {
                return Err(p.wrong_token("expected bare identifier"));
            }
            if scope.names.get(&p.spelling()).is_some() {
                return Err(p.plain_error(format_args!("redefinition of identifier '{}'", ascii(p.spelling()))));
            }
            scope.declare(p.bump(), is_symbol);
            Ok(())
        };
        self.list_in(Delimiter::Paren, " in dimensional identifier list", |p| declare(p, false))?;
        self.list_in(Delimiter::OptionalSquare, " in symbol list", |p| declare(p, true))?;
        Ok(scope)
    }

    fn affine_results(&mut self, delimiter: Delimiter, scope: &mut Scope<'_, 'a>) -> Result<AffineMap> {
        let mut results = SmallVec::<[AffineExpr; 8]>::new();
        let place = if scope.values.is_some() { " in affine map" } else { " in affine map range" };
        self.list_in(delimiter, place, |p| {
            results.push(p.affine_sum(scope)?);
            Ok(())
        })?;
        Ok(AffineMap::new(scope.num_dims, scope.num_symbols, &results))
    }

    fn affine_constraints(&mut self, scope: &mut Scope<'_, 'a>) -> Result<IntegerSet> {
        self.expect_or(":", "expected '->' or ':'")?;
        let mut constraints = Vec::new();
        self.list_in(Delimiter::Paren, " in integer set constraint list", |p| {
            constraints.push(p.affine_constraint(scope)?);
            Ok(())
        })?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint { expr: 0.into(), is_equality: true });
        }
        Ok(IntegerSet::new(scope.num_dims, scope.num_symbols, &constraints))
    }

    fn affine_constraint(&mut self, scope: &mut Scope<'_, 'a>) -> Result<AffineConstraint> {
        let lhs = self.affine_sum(scope)?;
        let Some(first) = self.eat_comparison() else {
            return Err(self.plain_error("expected '== affine-expr' or '>= affine-expr' at end of affine constraint"));
        };
        let rhs = self.affine_sum(scope)?;
        Ok(AffineConstraint { expr: if first == "<" { rhs - lhs } else { lhs - rhs }, is_equality: first == "=" })
    }

    /// Takes `>=`, `<=` or `==`, each of which is two tokens, and returns the first token.
    fn eat_comparison(&mut self) -> Option<&'static str> {
        if self.eat(">") && self.eat("=") {
            return Some(">");
        }
        if self.eat("<") && self.eat("=") {
            return Some("<");
        }
        if self.eat("=") && self.eat("=") {
            return Some("=");
        }
        None
    }

    fn affine_sum(&mut self, scope: &mut Scope<'_, 'a>) -> Result<AffineExpr> {
        let start = self.offset();
        let mut sum = self.affine_product(scope, false)?;
        while self.at("+") || self.at("-") {
            let is_plus = self.bump() == b"+";
            let term = self.affine_product(scope, true)?;
            sum = if is_plus { sum + term } else { sum - term };
            self.check_limits(Nesting::Chain, start, sum.summary())?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, scope: &mut Scope<'_, 'a>, follows_operator: bool) -> Result<AffineExpr> {
        let start = self.offset();
        let mut product = self.affine_operand(scope, follows_operator)?;
        while let Some(op) = self.peek_product_operator() {
            let operator = self.offset();
            self.bump();
            let needs_symbols = op.is_division() || !product.is_symbolic_or_constant();
            let outer_needs_symbols = scope.needs_symbols;
            scope.needs_symbols |= needs_symbols;
            let factor = self.affine_operand(scope, true)?;
            scope.needs_symbols = outer_needs_symbols;
            if needs_symbols && !factor.is_symbolic_or_constant() {
                let operand = match op {
                    AffineOp::Mul => "at least one of the multiply operands".into(),
                    _ => format!("right operand of {}", op.spelling()),
                };
                // In a chain, MLIR points at the operator after the wrong one.
                let at = if self.peek_product_operator().is_some() { self.offset() } else { operator };
                let message = format!("non-affine expression: {operand} has to be either a constant or symbolic");
                return Err(self.plain_error_at_offset(at, message));
            }
            product = AffineExpr::binary(op, product, factor);
            self.check_limits(Nesting::Chain, start, product.summary())?;
        }
        Ok(product)
    }

    fn peek_product_operator(&self) -> Option<AffineOp> {
        [AffineOp::Mul, AffineOp::FloorDiv, AffineOp::CeilDiv, AffineOp::Mod]
            .into_iter()
            .find(|op| self.at(op.spelling()))
    }

    fn affine_operand(&mut self, scope: &mut Scope<'_, 'a>, follows_operator: bool) -> Result<AffineExpr> {
        match self.token() {
            Token::Value => self.affine_value(scope, false),
            Token::Integer => self
                .eat_unsigned()
                .map(AffineExpr::constant)
                .ok_or_else(|| self.plain_error("constant too large for index")),
            Token::Word if self.eat("symbol") => {
                self.expect_in("(", "at start of SSA symbol")?;
                let symbol = self.affine_value(scope, true)?;
                self.expect_in(")", "at end of SSA symbol")?;
                Ok(symbol)
            }
            Token::Word => {
                let Some(input) = scope.names.get(&self.spelling()) else {
                    return Err(self.wrong_token("use of undeclared identifier"));
                };
                self.lexer.advance();
                Ok(input)
            }
            _ if self.eat("(") => {
                if self.at(")") {
                    return Err(self.plain_error("no expression inside parentheses"));
                }
                let inner = self.chained(|p| p.affine_sum(scope))?;
                self.expect(")")?;
                Ok(inner)
            }
            _ if self.eat("-") => match self.chained(|p| p.affine_operand(scope, follows_operator)) {
                Ok(operand) => Ok(-operand),
                Err(error) => Err(self.also(error, self.offset(), "missing operand of negation")),
            },
            _ if follows_operator => Err(self.plain_error("missing right operand of binary operator")),
            _ if self.at("+") || self.at("*") => Err(self.plain_error("missing left operand of binary operator")),
            _ => Err(self.plain_error("expected affine expression")),
        }
    }

    fn affine_value(&mut self, scope: &mut Scope<'_, 'a>, is_symbol: bool) -> Result<AffineExpr> {
        let Some(values) = &mut scope.values else { return Err(self.wrong_token("unexpected ssa identifier")) };
        if self.token() != Token::Value {
            return Err(self.wrong_token("expected ssa identifier"));
        }
        let start = self.offset();
        values.read(self, is_symbol)?;
        let name = &self.lexer.source[start..self.lexer.previous_end.max(start)];
        let Some(known) = scope.input_for(name, is_symbol) else { return Ok(scope.declare(name, is_symbol)) };
        if let Some(values) = &mut scope.values {
            values.forget(is_symbol);
        }
        Ok(known)
    }
}
