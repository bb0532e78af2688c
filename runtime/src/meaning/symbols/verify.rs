//! What the verifier asks of symbols and their tables.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::table::name_of;
use super::{NAME, SymbolTables, VISIBILITY, Visibility};
use crate::interfaces::{SymbolUser, SymbolUserAttr};
use crate::traits::SymbolTable;
use crate::{Ir, Op, Region, Result};

pub(crate) fn verify_symbol(ir: &Ir, op: Op) -> Result<()> {
    // If the name were required, its absence would have been reported with the fields.
    if op.attr(ir, NAME).is_none() {
        return Ok(());
    }
    name_of(ir, op)?;
    if let Some(attr) = op.attr(ir, VISIBILITY) {
        let Some(keyword) = attr.as_str() else {
            let message =
                format!("requires visibility attribute '{VISIBILITY}' to be a string attribute, but got {attr}");
            return Err(op.error(ir, message));
        };
        if Visibility::from_keyword(&keyword).is_none() {
            let message =
                format!(r#"visibility expected to be one of ["public", "private", "nested"], but got {attr}"#);
            return Err(op.error(ir, message));
        }
    }
    if op.is_declaration(ir) && op.visibility(ir) == Visibility::Public {
        return Err(op.error(ir, "symbol declaration cannot have public visibility"));
    }
    if op.parent(ir).is_some_and(|parent| !parent.might_have_trait::<SymbolTable>(ir)) {
        return Err(op.error(ir, "symbol's parent must have the SymbolTable trait"));
    }
    Ok(())
}

pub(crate) fn verify_table(ir: &Ir, table: Op) -> Result<()> {
    let Some(&region) = table.regions(ir).first().filter(|region| region.single_block(ir).is_some()) else {
        return Err(table.error(ir, "Operations with a 'SymbolTable' must have exactly one block"));
    };
    let mut seen = FxHashMap::default();
    for (name, op) in region.ops(ir).filter_map(|op| Some((op.symbol_name(ir)?, op))) {
        if let Some(first) = seen.insert(name, op) {
            let error = op.plain_error(ir, format_args!("redefinition of symbol named '{name}'"));
            return Err(error.note(first.location(ir), "see existing symbol definition here"));
        }
    }
    let mut tables = SymbolTables::new();
    possible_users(ir, region).into_iter().try_for_each(|op| verify_user(ir, op, &mut tables))
}

fn verify_user(ir: &Ir, op: Op, tables: &mut SymbolTables) -> Result<()> {
    if let Some(user) = op.cast::<dyn SymbolUser>(ir) {
        user.verify_symbol_uses(ir, tables)?;
    }
    for (_, attr) in op.discardable_attrs(ir) {
        if let Some(user) = attr.interface::<dyn SymbolUserAttr>() {
            user.verify_symbol_uses(ir, op, tables)?;
        }
    }
    Ok(())
}

/// The ops under a table that have references to check, in the order of MLIR's checks: a region's own ops, then
/// the regions in those, last first.
fn possible_users(ir: &Ir, body: Region) -> Vec<Op> {
    let mut users = Vec::new();
    let mut holders = Vec::new();
    scan(ir, body, &mut users, |op| holders.push(op));
    let add_inside = |mut users: Vec<Op>, holder: &Op| {
        holder.warm_up(ir);
        let mut worklist = holder.regions(ir).to_vec();
        while let Some(region) = worklist.pop() {
            scan(ir, region, &mut users, |op| worklist.extend(op.regions(ir)));
        }
        users
    };
    if !ir.is_worth_threads(&holders) {
        return holders.iter().rfold(users, add_inside);
    }
    users.par_extend(holders.par_iter().rev().fold(Vec::new, add_inside).flatten_iter());
    users
}

fn scan(ir: &Ir, region: Region, users: &mut Vec<Op>, mut enter: impl FnMut(Op)) {
    for block in region.blocks(ir) {
        for view in block.views(ir) {
            if view.name().implements::<dyn SymbolUser>(ir.context()) || !view.discardable_attrs().is_empty() {
                users.push(view.op);
            }
            if !view.regions().is_empty() && !view.name().has_trait::<SymbolTable>() {
                enter(view.op);
            }
        }
    }
}
