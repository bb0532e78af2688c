//! Finding symbols by name in constant time.

use rustc_hash::FxHashMap;

use super::{NAME, follow};
use crate::attributes::SymbolRefAttr;
use crate::ir::InsertPoint;
use crate::traits::Terminator;
use crate::{Ir, Op, Result, Str};

/// The symbols of one symbol table, by name.
///
/// It stays right as long as symbols are added, renamed and erased through it.
#[derive(Clone, Debug)]
pub struct SymbolIndex {
    table: Op,
    symbols: FxHashMap<Str, Op>,
    next_suffix: usize,
}

impl SymbolIndex {
    /// Lists the symbols directly in `table`. Of two with one name, the first counts.
    pub fn new(ir: &Ir, table: impl Into<Op>) -> Self {
        let table = table.into();
        let mut symbols = FxHashMap::default();
        for op in table.children(ir) {
            if let Some(name) = op.symbol_name(ir) {
                symbols.entry(name).or_insert(op);
            }
        }
        Self { table, symbols, next_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> Op {
        self.table
    }

    /// The symbol called `name`.
    pub fn get(&self, name: Str) -> Option<Op> {
        self.symbols.get(&name).copied()
    }

    /// Adds a symbol, and returns its handle as [`Ir::move_op`] does.
    ///
    /// One that is elsewhere moves to the end of the table, before any terminator. If its name is taken, it
    /// becomes `name_0`, `name_1` or the like. References are left as they are.
    ///
    /// # Errors
    ///
    /// If the op has no name or cannot be moved, or the table has no block.
    pub fn insert(&mut self, ir: &mut Ir, symbol: impl Into<Op>) -> Result<Op> {
        let mut symbol = symbol.into();
        let mut name = name_of(ir, symbol)?;
        if symbol.parent(ir) != Some(self.table) {
            let block = self.table.regions(ir).first().and_then(|region| region.entry(ir));
            let block = block.ok_or_else(|| self.table.error(ir, "has no block to hold a symbol"))?;
            let terminator = block.last_op(ir).filter(|last| last.has_trait::<Terminator>(ir));
            symbol = ir.move_op(symbol, terminator.map_or(InsertPoint::End(block), InsertPoint::Before))?;
        }
        if self.get(name).is_some_and(|other| other != symbol) {
            let mut suffix = self.next_suffix;
            name = with_suffix(name, &mut suffix, |name| self.symbols.contains_key(&name));
            self.next_suffix = suffix;
            ir.set_attr(symbol, NAME, name);
        }
        self.symbols.insert(name, symbol);
        Ok(symbol)
    }

    /// Forgets a symbol, and leaves the op where it is.
    pub fn remove(&mut self, ir: &Ir, symbol: impl Into<Op>) {
        let symbol = symbol.into();
        if let Some(name) = symbol.symbol_name(ir).filter(|&name| self.get(name) == Some(symbol)) {
            self.symbols.remove(&name);
        }
    }

    /// Erases a symbol, whether or not anything refers to it.
    ///
    /// # Errors
    ///
    /// As for [`Ir::erase_op`].
    pub fn erase(&mut self, ir: &mut Ir, symbol: impl Into<Op>) -> Result<()> {
        let symbol = symbol.into();
        ir.erase_op(symbol)?;
        self.remove(ir, symbol);
        Ok(())
    }

    /// Renames a symbol, in the references inside the table too.
    ///
    /// # Errors
    ///
    /// If the name is taken, or as for [`Ir::replace_symbol_uses`]. Nothing is changed then.
    pub fn rename(&mut self, ir: &mut Ir, symbol: impl Into<Op>, name: Str) -> Result<()> {
        let symbol = symbol.into();
        if let Some(other) = self.get(name).filter(|&other| other != symbol) {
            let error = symbol.error(ir, format_args!("cannot be renamed to '{name}', which is taken"));
            return Err(error.note(other.location(ir), "see existing symbol definition here"));
        }
        ir.replace_symbol_uses(symbol, name, self.table)?;
        self.remove(ir, symbol);
        ir.set_attr(symbol, NAME, name);
        self.symbols.insert(name, symbol);
        Ok(())
    }

    /// Renames a symbol to the first `name_N` that is free here and in `others`, and returns that name.
    ///
    /// # Errors
    ///
    /// As for [`SymbolIndex::rename`].
    pub fn rename_to_unique(&mut self, ir: &mut Ir, symbol: impl Into<Op>, others: &[&SymbolIndex]) -> Result<Str> {
        let symbol = symbol.into();
        let is_taken = |name| self.get(name).is_some() || others.iter().any(|other| other.get(name).is_some());
        let name = with_suffix(name_of(ir, symbol)?, &mut 0, is_taken);
        self.rename(ir, symbol, name)?;
        Ok(name)
    }
}

pub(super) fn name_of(ir: &Ir, symbol: Op) -> Result<Str> {
    symbol.symbol_name(ir).ok_or_else(|| symbol.error(ir, format_args!("requires string attribute '{NAME}'")))
}

fn with_suffix(name: Str, suffix: &mut usize, is_taken: impl Fn(Str) -> bool) -> Str {
    loop {
        let candidate = Str::new([name.bytes(), format!("_{suffix}").as_bytes()].concat());
        *suffix += 1;
        if !is_taken(candidate) {
            return candidate;
        }
    }
}

/// Resolves references, with a [`SymbolIndex`] for each table that it meets.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables(FxHashMap<Op, SymbolIndex>);

impl SymbolTables {
    /// A cache that knows no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbols of `table`.
    pub fn index(&mut self, ir: &Ir, table: impl Into<Op>) -> &mut SymbolIndex {
        let table = table.into();
        self.0.entry(table).or_insert_with(|| SymbolIndex::new(ir, table))
    }

    /// Forgets what is known of `table`.
    pub fn invalidate(&mut self, table: impl Into<Op>) {
        let table = table.into();
        self.0.remove(&table);
    }

    /// The symbol called `name` directly in `table`.
    pub fn lookup(&mut self, ir: &Ir, table: impl Into<Op>, name: Str) -> Option<Op> {
        let table = table.into();
        self.index(ir, table).get(name)
    }

    /// The op that `reference` names, from the symbol table that is `from` or the nearest around it.
    pub fn resolve(&mut self, ir: &Ir, from: impl Into<Op>, reference: impl Into<SymbolRefAttr>) -> Option<Op> {
        let from = from.into();
        follow(ir, from.nearest_symbol_table(ir)?, reference.into(), |table, name| self.lookup(ir, table, name))
    }
}
