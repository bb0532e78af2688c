//! The ops that apply one map, and transfers.

use std::collections::HashSet;

use opdef::affine::{AffineExpr, AffineOp};
use opdef::prelude::*;
use opdef_memref::{GetGlobalOp, GlobalOp, bypass_casts};
use opdef_ub::PoisonAttr;

use crate::validity::Scope;
use crate::value_map::{Extremum, divisions};
use crate::{
    AppliesMap, ApplyOp, DmaStartOp, DmaWaitOp, LoadOp, MaxOp, MinOp, PrefetchOp, StoreOp, ValueMap, VectorLoadOp,
    VectorStoreOp,
};

impl Fold for ApplyOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let applied = self.value_map(ir);
        let expr = *applied.map.results().first()?;
        if let Some(operand) = applied.operand(expr) {
            return Some(operand.into());
        }
        if let Some(value) = applied.evaluate(ir, expr) {
            return Some(Attribute::index(value).into());
        }
        let is_undefined = |(op, dividend, divisor)| {
            applied.evaluate(ir, divisor).is_some_and(|divisor| divisor == 0 || divisor < 0 && op == AffineOp::Mod)
                && applied.evaluate(ir, dividend).is_some()
        };
        divisions(applied.map).any(is_undefined).then(|| PoisonAttr.into())
    }
}

fn fold_extremum(ir: &Ir, op: Op, applied: &ValueMap, extremum: Extremum) -> Option<Folded> {
    let evaluated = |&expr: &AffineExpr| applied.evaluate(ir, expr).map_or(expr, AffineExpr::constant);
    let map = applied.map.with_results(applied.map.results().iter().map(evaluated));
    if map.num_symbols() == 1 && map.results() == [AffineExpr::symbol(0)] {
        return Some(applied.operand(AffineExpr::symbol(0))?.into());
    }
    match map.results().iter().map(|result| result.as_constant()).collect::<Option<Vec<_>>>() {
        Some(values) => Some(Attribute::index(extremum.of(values)?).into()),
        None => (map != applied.map).then(|| Folded::in_place(move |ir| ir.set_attr(op, "map", map))),
    }
}

impl Fold for LoadOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        bypass_casts(ir, *self, |_| true).or_else(|| constant_element(ir, self).map(Folded::from))
    }
}

/// What `load` reads from a constant global.
fn constant_element(ir: &Ir, load: LoadOp) -> Option<Attribute> {
    let get = load.memref(ir).defined_by::<GetGlobalOp>(ir)?;
    let global = get.nearest_symbol_table(ir)?.lookup_symbol(ir, get.global(ir))?.cast::<GlobalOp>(ir)?;
    let elements: DenseElementsAttr = global.initial_value(ir).filter(|_| global.constant(ir))?.cast()?;
    elements.splat_value().or_else(|| {
        let mut subscripts = load.map(ir).results().iter().zip(elements.ty().shape());
        let position = subscripts.try_fold(0, |outer, (subscript, &size)| {
            Some(outer * size + subscript.as_constant().filter(|index| (0..size).contains(index))?)
        });
        elements.get(position?.unsigned_abs())
    })
}

impl Fold for StoreOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // A value that is itself a memref must keep its type.
        bypass_casts(ir, *self, |cast| cast.dest(ir) != self.value(ir))
    }
}

macro_rules! folds_through_casts {
    ($($name:ident),*) => {$(
        impl Fold for $name {
            fn fold(self, ir: &Ir) -> Option<Folded> {
                bypass_casts(ir, *self, |_| true)
            }
        }
    )*};
}

folds_through_casts!(PrefetchOp, DmaStartOp, DmaWaitOp);

macro_rules! simplifies_its_map {
    ($($name:ident),*) => {$(
        impl Canonicalize for $name {
            fn canonicalize(patterns: &mut Patterns) {
                patterns.add(simplify_map::<Self>);
            }
        }
    )*};
}

simplifies_its_map!(ApplyOp, LoadOp, StoreOp, VectorLoadOp, VectorStoreOp, PrefetchOp);

macro_rules! extrema {
    ($($name:ident = $extremum:ident),*) => {$(
        impl Fold for $name {
            fn fold(self, ir: &Ir) -> Option<Folded> {
                fold_extremum(ir, *self, &self.value_map(ir), Extremum::$extremum)
            }
        }

        impl Canonicalize for $name {
            fn canonicalize(patterns: &mut Patterns) {
                patterns.add(apply_only_result::<Self>).add(drop_repeated_results::<Self>).add(merge_nested::<Self>);
                patterns.add(simplify_map::<Self>).add(sort_results::<Self>);
            }
        }
    )*};
}

extrema!(MinOp = Min, MaxOp = Max);

/// Replaces `op` with one that has the map that `edit` makes, unless that is the same.
fn remap<O: TypedOp + AppliesMap>(
    op: O,
    rw: &mut Rewriter,
    edit: impl FnOnce(&Ir, &ValueMap) -> ValueMap,
) -> Option<()> {
    let old = op.value_map(rw);
    let new = Some(edit(rw, &old)).filter(|new| *new != old)?;
    let mut state = OpState::new(O::NAME, op.location(rw));
    state.add_operands(op.operands(rw).strip_suffix(&*old.operands)?.iter().copied()).add_operands(new.operands);
    state.set_attrs(op.inherent_attrs(rw)).set_attr("map", new.map).add_result_types(op.result_types(rw));
    let new = rw.create_from(state);
    rw.replace(*op, new)
}

fn simplify_map<O: TypedOp + AppliesMap>(op: O, rw: &mut Rewriter) -> Option<()> {
    remap(op, rw, |ir, old| old.composed(ir).canonical(ir).narrowed(ir))
}

fn apply_only_result<O: TypedOp + AppliesMap>(op: O, rw: &mut Rewriter) -> Option<()> {
    let applied = Some(op.value_map(rw)).filter(|applied| applied.map.results().len() == 1)?;
    // `affine.apply` is stricter about its symbols.
    let is_varying = |&symbol: &Value| Scope::around(rw, *op).is_only_dim(symbol);
    let fit = if applied.symbols().iter().any(is_varying) { applied.canonical(rw) } else { applied };
    if fit.symbols().iter().any(is_varying) {
        return None;
    }
    rw.replace(*op, ApplyOp::build(fit.map, fit.operands))
}

fn drop_repeated_results<O: TypedOp + AppliesMap>(op: O, rw: &mut Rewriter) -> Option<()> {
    let mut seen = HashSet::new();
    remap(op, rw, |_, old| old.with_results(old.map.results().iter().copied().filter(|&result| seen.insert(result))))
}

/// `min(a, min(b, c))` is `min(a, b, c)`.
fn merge_nested<O: TypedOp + AppliesMap>(op: O, rw: &mut Rewriter) -> Option<()> {
    remap(op, rw, |ir, old| {
        let inner = |&result: &AffineExpr| {
            let source =
                old.operand(result)?.defining_op(ir).filter(|&source| source.name(ir) == O::NAME && source != *op)?;
            Some(source.cast::<dyn AppliesMap>(ir)?.value_map(ir))
        };
        let results = old.map.results().iter();
        let own = old.with_results(results.clone().filter(|result| inner(result).is_none()).copied());
        ValueMap::concat(&[own].into_iter().chain(results.filter_map(inner)).collect::<Vec<_>>())
    })
}

fn sort_results<O: TypedOp + AppliesMap>(op: O, rw: &mut Rewriter) -> Option<()> {
    remap(op, rw, |_, old| {
        let mut results = old.map.results().to_vec();
        AffineExpr::sort_linear(&mut results);
        old.with_results(results)
    })
}
