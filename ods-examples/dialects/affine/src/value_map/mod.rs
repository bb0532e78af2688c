//! A map together with its operands.

mod compose;
mod ranges;

use std::collections::HashMap;

use opdef::affine::{AffineExpr, AffineExprKind, AffineMap, AffineOp};
use opdef::prelude::*;
use opdef_arith::may_derive_from_poison;

pub(crate) use self::ranges::Extremum;
use self::ranges::known_bounds;
use crate::validity::Role;
use crate::{is_valid_dim, is_valid_symbol};

/// A map with the values that it is applied to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "AffineValueMap")]
pub struct ValueMap {
    /// The map.
    pub map: AffineMap,
    /// One value for each of its dimensions, and then one for each symbol.
    pub operands: Vec<Value>,
}

impl ValueMap {
    /// Expressions, with the values of the dimensions and symbols in them.
    pub fn new(results: &[AffineExpr], dims: &[Value], symbols: &[Value]) -> Self {
        Self {
            map: AffineMap::new(dims.len() as u32, symbols.len() as u32, results),
            operands: [dims, symbols].concat(),
        }
    }

    /// The map whose one result is `value`.
    pub fn constant(value: i64) -> Self {
        Self::of(AffineMap::constant(value), &[])
    }

    pub(crate) fn of(map: AffineMap, operands: &[Value]) -> Self {
        Self { map, operands: operands.to_vec() }
    }

    /// The results of all `parts`, one after another.
    pub fn concat(parts: &[Self]) -> Self {
        let mut inputs = Inputs::default();
        let results: Vec<_> = parts.iter().flat_map(|part| inputs.adopt(part)).collect();
        inputs.finish(&results)
    }

    /// The values of the dimensions.
    pub fn dims(&self) -> &[Value] {
        self.operands.get(..self.map.num_dims() as usize).unwrap_or(&self.operands)
    }

    /// The values of the symbols.
    pub fn symbols(&self) -> &[Value] {
        &self.operands[self.dims().len()..]
    }

    /// The value of `expr`, if it is a dimension or a symbol.
    pub fn operand(&self, expr: AffineExpr) -> Option<Value> {
        self.operands.get(self.map.position_of(expr)?).copied()
    }

    /// The value of `expr`, if all the operands in it are constants.
    pub fn evaluate(&self, ir: &Ir, expr: AffineExpr) -> Option<i64> {
        expr.evaluate(&|input| self.operand(input)?.constant_i64(ir))
    }

    /// The same function with no unused, repeated or constant operands, in which all that can be a symbol is one.
    ///
    /// It stays as it is if that form could [overflow](opdef::affine#overflow) where this one does not.
    #[must_use]
    pub fn canonical(&self, ir: &Ir) -> Self {
        self.checked_canonical(ir).unwrap_or_else(|| self.clone())
    }

    fn checked_canonical(&self, ir: &Ir) -> Option<Self> {
        let promoted = self.moved(ir, Role::Symbol, |dim| is_valid_symbol(ir, dim))?;
        let demoted = promoted.moved(ir, Role::Dim, |symbol| !is_valid_symbol(ir, symbol) && is_valid_dim(ir, symbol));
        let sorted = demoted.filter(|new| new.map.results().iter().copied().all(is_well_formed)).unwrap_or(promoted);
        let is_used = used_inputs(sorted.map);
        let (inputs, exprs) = sorted.merged_inputs(|position, value, role| match role {
            _ if is_used.get(position) != Some(&true) => Some(0),
            Role::Symbol => value.constant_i64(ir),
            Role::Dim => None,
        });
        inputs.substitute(ir, sorted.map, &exprs)
    }

    /// The same function, in which no value is two dimensions or two symbols.
    pub(crate) fn deduplicated(&self) -> Self {
        let (inputs, exprs) = self.merged_inputs(|_, _, _| None);
        inputs.finish(&self.map.substitute(&exprs).collect::<Vec<_>>())
    }

    /// The same operands with other results.
    pub(crate) fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::of(self.map.with_results(results), &self.operands)
    }

    /// Gives `role` to the operands that are `selected`. They come after those that have it already.
    fn moved(&self, ir: &Ir, role: Role, selected: impl Fn(Value) -> bool) -> Option<Self> {
        let mut inputs = Inputs::default();
        let mut exprs = vec![0.into(); self.operands.len()];
        let mut operands: Vec<_> = Role::assign(self.map, &self.operands).zip(&mut exprs).collect();
        operands.sort_by_key(|&((_, own), _)| own != role);
        for ((value, own), expr) in operands {
            *expr = inputs.add(value, if own != role && selected(value) { role } else { own });
        }
        inputs.substitute(ir, self.map, &exprs)
    }

    /// The operands without repeats and without those for which `constant` has a number, and what stands for each of
    /// the old ones.
    fn merged_inputs(&self, constant: impl Fn(usize, Value, Role) -> Option<i64>) -> (Inputs, Vec<AffineExpr>) {
        let mut inputs = Inputs::default();
        let mut known = HashMap::new();
        let mut exprs = Vec::new();
        for (position, (value, role)) in Role::assign(self.map, &self.operands).enumerate() {
            exprs.push(match constant(position, value, role) {
                Some(constant) => constant.into(),
                None => *known.entry((value, role)).or_insert_with(|| inputs.add(value, role)),
            });
        }
        (inputs, exprs)
    }
}

/// The operands of a map that is being put together.
#[derive(Clone, Default)]
struct Inputs {
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl Inputs {
    fn add(&mut self, value: Value, role: Role) -> AffineExpr {
        let (list, input): (_, fn(u32) -> AffineExpr) = match role {
            Role::Dim => (&mut self.dims, AffineExpr::dim),
            Role::Symbol => (&mut self.symbols, AffineExpr::symbol),
        };
        list.push(value);
        input(list.len() as u32 - 1)
    }

    /// Adds the operands of `other`, and returns its results in terms of them.
    fn adopt(&mut self, other: &ValueMap) -> Vec<AffineExpr> {
        let exprs: Vec<_> =
            Role::assign(other.map, &other.operands).map(|(value, role)| self.add(value, role)).collect();
        other.map.substitute(&exprs).collect()
    }

    /// `results` with parts replaced by expressions over these inputs, unless that could make one overflow.
    fn replace(
        &self,
        ir: &Ir,
        results: &[AffineExpr],
        mut replacement: impl FnMut(AffineExpr) -> Option<AffineExpr>,
    ) -> Option<Vec<AffineExpr>> {
        let bounds = |input| self.value_of(input).map(|value| known_bounds(ir, value)).unwrap_or_default();
        results.iter().map(|result| result.checked_replace(&mut replacement, &bounds)).collect()
    }

    /// `map` with `exprs` in place of its inputs, unless that could make a result overflow.
    fn substitute(&self, ir: &Ir, map: AffineMap, exprs: &[AffineExpr]) -> Option<ValueMap> {
        let results = self.replace(ir, map.results(), |part| exprs.get(map.position_of(part)?).copied())?;
        Some(self.finish(&results))
    }

    fn value_of(&self, input: AffineExpr) -> Option<Value> {
        match input.kind() {
            AffineExprKind::Dim(position) => self.dims.get(position as usize).copied(),
            AffineExprKind::Symbol(position) => self.symbols.get(position as usize).copied(),
            _ => None,
        }
    }

    fn finish(&self, results: &[AffineExpr]) -> ValueMap {
        ValueMap::new(results, &self.dims, &self.symbols)
    }
}

/// Every operator and operand in the results.
fn parts(map: AffineMap) -> impl Iterator<Item = AffineExpr> {
    map.results().iter().flat_map(|result| result.walk())
}

fn used_inputs(map: AffineMap) -> Vec<bool> {
    let mut is_used = vec![false; map.num_inputs()];
    for position in parts(map).filter_map(|part| map.position_of(part)) {
        is_used.get_mut(position).into_iter().for_each(|is_used| *is_used = true);
    }
    is_used
}

/// Each division and remainder in `map`, as its operator, its dividend and its divisor.
pub(crate) fn divisions(map: AffineMap) -> impl Iterator<Item = (AffineOp, AffineExpr, AffineExpr)> {
    parts(map).filter_map(|part| match part.kind() {
        AffineExprKind::Binary(op, lhs, rhs) if op.is_division() => Some((op, lhs, rhs)),
        _ => None,
    })
}

/// Whether the map may divide by a number that is not positive.
pub(crate) fn may_trap(ir: &Ir, map: AffineMap, operands: &[Value]) -> bool {
    let constant = |input| operands.get(map.position_of(input)?)?.constant_i64(ir);
    divisions(map).any(|(_, _, divisor)| matches!(divisor.evaluate(&constant), None | Some(..=0)))
}

/// Whether the results are sure not to be poison, so that control flow may depend on them anywhere.
pub(crate) fn is_safe_to_branch_on(ir: &Ir, applied: &ValueMap) -> bool {
    !may_trap(ir, applied.map, &applied.operands)
        && !applied.may_overflow(ir)
        && !may_derive_from_poison(ir, &applied.operands)
}

/// Whether no dimension is a divisor or is multiplied by another, which the text could not express.
fn is_well_formed(expr: AffineExpr) -> bool {
    expr.is_pure_affine()
        || expr.walk().all(|part| match part.kind() {
            AffineExprKind::Binary(op, _, rhs) => op == AffineOp::Add || rhs.is_symbolic_or_constant(),
            _ => true,
        })
}
