//! Symbol tables.

use std::ops::ControlFlow;
use std::sync::Mutex;

use opdef::attributes::SymbolRefAttr;
use opdef::symbols::{NAME, VISIBILITY, Visibility};
use opdef::traits::{SymbolTable, Terminator};
use opdef::{Attribute, InsertPoint, Op, Result, Str};
use rustc_hash::FxHashMap;

use crate::prelude::*;

handles! {
    /// The symbols directly in an op, by name. It stays right while they are added and erased through it.
    MlirSymbolTable("void", mlirSymbolTableIsNull);
}

callbacks! {
    /// Also learns whether the IR at hand has every use of the table's symbols.
    OpdefSymbolTableCallback(table: MlirOperation, sees_all_uses: bool, user_data: UserData);
}

/// The runtime's `SymbolIndex` would go stale when a move copies the ops, so this one has C's handles.
pub(crate) struct Index {
    table: MlirOperation,
    symbols: FxHashMap<Str, MlirOperation>,
    next_suffix: usize,
}

owned! {
    MlirSymbolTable => Mutex<Index>;
}

impl Index {
    fn insert(&mut self, ir: &mut Editor<'_>, handle: MlirOperation) -> Result<Str> {
        let table = ir.get(self.table);
        let mut symbol = ir.get(handle);
        let stem = symbol
            .symbol_name(ir)
            .ok_or_else(|| symbol.error(ir, format_args!("requires string attribute '{NAME}'")))?;
        if symbol.parent(ir) != Some(table) {
            let block = table.regions(ir).first().and_then(|region| region.entry(ir));
            let block = block.ok_or_else(|| table.error(ir, "has no block to hold a symbol"))?;
            let terminator = block.last_op(ir).filter(|last| last.has_trait::<Terminator>(ir));
            symbol = ir.place_op(symbol, terminator.map_or(InsertPoint::End(block), InsertPoint::Before))?;
        }
        let mut name = stem;
        while *self.symbols.entry(name).or_insert(handle) != handle {
            name = Str::new([stem.bytes(), format!("_{}", self.next_suffix).as_bytes()].concat());
            self.next_suffix += 1;
        }
        ir.set_attr(symbol, NAME, name);
        Ok(name)
    }
}

fn rename_references(ir: &mut Editor<'_>, scope: Op, old: Str, new: Str) -> Option<()> {
    let mut uses = scope.symbol_uses_inside(ir)?;
    uses.retain(|found| found.reference.root() == old);
    uses.dedup_by_key(|found| found.op);
    let mut rename = |attr: Attribute| {
        let reference = attr.cast::<SymbolRefAttr>().filter(|reference| reference.root() == old)?;
        Some(SymbolRefAttr::new(new, reference.nested()).into())
    };
    for found in uses {
        for (name, value) in found.op.attrs(ir) {
            ir.set_attr(found.op, &name, value.replace(&mut rename));
        }
    }
    Some(())
}

fn walk_tables(op: MlirOperation, sees_all_uses: bool, visit: &impl Fn(MlirOperation, bool)) {
    let (is_table, is_visible_outside) = op
        .read(|ir, op| (op.has_trait::<SymbolTable>(ir), op.is_symbol(ir) && op.visibility(ir) != Visibility::Private));
    let sees_all_uses = sees_all_uses || !is_table || !is_visible_outside;
    let _ = op.for_each_child(|child| {
        walk_tables(child, sees_all_uses, visit);
        ControlFlow::Continue(())
    });
    if is_table {
        visit(op, sees_all_uses);
    }
}

export!(
    fn mlirSymbolTableGetSymbolAttributeName() -> MlirStringRef {
        NAME.into()
    }

    fn mlirSymbolTableGetVisibilityAttributeName() -> MlirStringRef {
        VISIBILITY.into()
    }

    /// Returns null if the op is no symbol table.
    fn mlirSymbolTableCreate(table: MlirOperation) -> MlirSymbolTable {
        table.read(|ir, op| {
            if !op.has_trait::<SymbolTable>(ir) {
                return MlirSymbolTable::default();
            }
            let mut symbols = FxHashMap::default();
            for child in op.children(ir) {
                if let Some(name) = child.symbol_name(ir) {
                    symbols.entry(name).or_insert_with(|| ir.wrap(child));
                }
            }
            MlirSymbolTable::new(Mutex::new(Index { table, symbols, next_suffix: 0 }))
        })
    }

    fn mlirSymbolTableDestroy(table: MlirSymbolTable) {
        table.destroy()
    }

    fn mlirSymbolTableLookup(table: MlirSymbolTable, name: MlirStringRef) -> MlirOperation {
        lock(&table.object()).symbols.get(&name.intern()).copied().unwrap_or_default()
    }

    /// Moves the op into the table unless it is there, renames it if its name is taken, and returns the name.
    fn mlirSymbolTableInsert(table: MlirSymbolTable, op: MlirOperation) -> MlirAttribute {
        let name = op.context().edit(|ir| lock(&table.object()).insert(ir, op));
        op.wrap_optional(name.map(Attribute::from))
    }

    /// Destroys the op.
    fn mlirSymbolTableErase(table: MlirSymbolTable, handle: MlirOperation) {
        let index = table.object();
        handle.edit(|ir, op| {
            let mut index = lock(&index);
            let name = op.symbol_name(ir).filter(|name| index.symbols.get(name) == Some(&handle));
            ir.destroy_op(op)?;
            if let Some(name) = name {
                index.symbols.remove(&name);
            }
            Ok(())
        });
    }

    /// Changes the references inside `scope`, but not those in nested tables. Fails if an unregistered op might be one.
    fn mlirSymbolTableReplaceAllSymbolUses(
        old: MlirStringRef,
        name: MlirStringRef,
        scope: MlirOperation,
    ) -> MlirLogicalResult {
        scope.write(|ir, scope| rename_references(ir, scope, old.intern(), name.intern())).is_some().into()
    }

    /// Visits the tables in post-order.
    fn mlirSymbolTableWalkSymbolTables(
        root: MlirOperation,
        sees_all_uses: bool,
        callback: OpdefSymbolTableCallback,
        user_data: UserData,
    ) {
        let callback = required(callback);
        walk_tables(root, sees_all_uses, &|table, sees_all_uses| callback(table, sees_all_uses, user_data));
    }
);
