//! Bringing the symbols of one table into another.

use opdef::ir::Mapping;
use opdef::prelude::*;
use opdef::symbols::{SymbolIndex, Visibility};
use rustc_hash::FxHashSet;

use super::calls::{verify_each_call, verify_no_recursion};
use crate::attr_names::{CONSUMED, READONLY};

/// Appends a copy of each symbol of `library` to `target`. Both are symbol tables.
///
/// Where both have a name, a declaration gives way to a public definition, or else a private symbol is renamed. Only
/// symbol tables, calls and callables are verified, never the rest of `target`.
///
/// # Errors
///
/// If a symbol is defined twice or differs from its declaration, or if the merge makes a call recursive or illegal
/// to inline. What was merged until then stays.
pub fn merge_symbols(ir: &mut Ir, target: Op, library: Op) -> Result<()> {
    if !library.children(ir).any(|op| op.is_symbol(ir)) {
        return Ok(());
    }
    let body = target.regions(ir).first().and_then(|region| region.entry(ir));
    let body = body.ok_or_else(|| target.error(ir, "has no block to take symbols"))?;
    let exempt: FxHashSet<Op> = illegal_calls(ir, target).into_iter().map(|(call, _)| call).collect();

    // The copy is a table of its own, so that the names on each side can change apart.
    let end = body.last_op(ir).filter(|last| last.has_trait::<Terminator>(ir));
    let incoming =
        ir.clone_op(library, end.map_or(InsertPoint::End(body), InsertPoint::Before), &mut Mapping::default());
    ir.remove_attr(incoming, "sym_name");
    let moved = rename_collisions(ir, target, incoming).and_then(|()| move_symbols(ir, target, incoming));
    ir.erase_op(incoming)?;
    moved?;

    verify_each_call(ir, target)?;
    if let Some((call, callee)) = illegal_calls(ir, target).into_iter().find(|(call, _)| !exempt.contains(call)) {
        let error = call.plain_error(ir, "merged call is not legal to inline into its caller");
        return Err(error.note(callee.location(ir), "callee defined here"));
    }
    verify_no_recursion(ir, target)
}

/// The calls inside `table` whose dialect does not allow inlining them, each with its callee.
fn illegal_calls(ir: &Ir, table: Op) -> Vec<(Op, Op)> {
    let mut symbols = SymbolTables::new();
    let calls = table.walk(ir).filter_map(|op| op.cast::<dyn Call>(ir));
    let resolved = calls.filter_map(|call| Some((*call, call.resolve_callee(ir, &mut symbols)?)));
    let is_legal = |call: Op, callee| {
        let inliner = ir.context().dialect_interface::<dyn Inliner>(call.name(ir).dialect());
        inliner.is_some_and(|inliner| inliner.allows_call(ir, call, callee))
    };
    resolved.filter(|&(call, callee)| !is_legal(call, callee)).collect()
}

/// Whether `declaration` is one, and `other` can stand for it.
fn gives_way(ir: &Ir, declaration: Op, other: Op) -> bool {
    let is_external = |op: Op| op.cast::<dyn FunctionLike>(ir).map(|function| function.is_external(ir));
    is_external(declaration) == Some(true)
        && is_external(other).is_some_and(|is_external| is_external || other.visibility(ir) == Visibility::Public)
}

fn rename_collisions(ir: &mut Ir, target: Op, incoming: Op) -> Result<()> {
    let mut ours = SymbolIndex::new(ir, target);
    let mut theirs = SymbolIndex::new(ir, incoming);
    for own in target.children(ir).collect::<Vec<_>>() {
        let Some((name, other)) = own.symbol_name(ir).and_then(|name| Some((name, theirs.get(name)?))) else {
            continue;
        };
        if gives_way(ir, own, other) || gives_way(ir, other, own) {
            continue;
        }
        let (renamed, kept, result) = if own.visibility(ir) == Visibility::Private {
            (own, other, ours.rename_to_unique(ir, own, &[&theirs]))
        } else if other.visibility(ir) == Visibility::Private {
            (other, own, theirs.rename_to_unique(ir, other, &[&ours]))
        } else {
            let error = own.plain_error(ir, format_args!("doubly defined symbol @{name}"));
            return Err(error.note(other.location(ir), "previously defined here"));
        };
        result.map_err(|_| {
            let error = renamed.plain_error(ir, "failed to rename symbol");
            error.note(kept.location(ir), "attempted renaming due to collision with this op")
        })?;
    }
    [target, incoming].into_iter().try_for_each(|table| {
        let summary = || table.plain_error(ir, "failed to verify symbol table after symbol renaming");
        table.verify_shallow(ir).map_err(|error| error.followed_by(summary()))
    })
}

fn move_symbols(ir: &mut Ir, target: Op, incoming: Op) -> Result<()> {
    let ours = SymbolIndex::new(ir, target);
    for symbol in incoming.children(ir).filter(|op| op.is_symbol(ir)).collect::<Vec<_>>() {
        let symbol = ir.move_op(symbol, InsertPoint::Before(incoming))?;
        match symbol.symbol_name(ir).and_then(|name| ours.get(name)) {
            Some(own) if gives_way(ir, symbol, own) => unify(ir, symbol, own)?,
            Some(own) => unify(ir, own, symbol)?,
            None => {}
        }
    }
    Ok(())
}

/// Erases `declaration`, once `survivor` is seen to agree with it.
fn unify(ir: &mut Ir, declaration: Op, survivor: Op) -> Result<()> {
    let function = |op: Op| op.cast::<dyn FunctionLike>(ir).ok_or_else(|| op.error(ir, "is not a function"));
    let declared = function(declaration)?;
    let defined = function(survivor)?;
    let signature = defined.signature(ir);
    if declared.signature(ir) != signature {
        let message = format!("external definition has a mismatching signature ('{signature}')");
        return Err(declaration.plain_error(ir, message));
    }
    for index in 0..signature.inputs().len() {
        let promised = declared.argument_attrs(ir, index);
        let own = defined.argument_attrs(ir, index);
        let marks = |attrs: Dictionary| [CONSUMED, READONLY].into_iter().filter(move |mark| attrs.contains(mark));
        if marks(own).next().is_none() {
            let marked = marks(promised).fold(own, |attrs, mark| attrs.with(mark, Attribute::unit()));
            defined.set_argument_attrs(ir, index, marked);
        } else if !marks(own).eq(marks(promised)) {
            let message = format!("external definition has mismatching consumption annotations for argument #{index}");
            return Err(declaration.plain_error(ir, message));
        }
    }
    ir.erase_op(declaration)
}
