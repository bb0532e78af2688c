//! Symbol tables.

use std::sync::Mutex;

use opdef::attributes::SymbolRefAttr;
use opdef::symbols::{NAME, SymbolIndex};
use opdef::traits::Terminator;
use opdef::{Attribute, InsertPoint, Ir, Op, Str};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::moves::relocate;
use crate::node::Node;
use crate::store::lock;

/// An index of the symbols in an op, which is made again after any change to the IR that it has not made itself.
#[pyclass(frozen, module = "opdef._native")]
struct Symbols {
    table: Node,
    /// With the revision of the IR that it is about.
    index: Mutex<Option<(u64, SymbolIndex)>>,
}

impl Symbols {
    fn take_index(&self, ir: &Ir) -> Result<SymbolIndex> {
        let table = self.table.op(ir)?;
        let known = lock(&self.index).take().filter(|(revision, _)| *revision == ir.revision());
        Ok(known.map_or_else(|| SymbolIndex::new(ir, table), |(_, index)| index))
    }

    /// An entry that is still right needs no new index, so edits between lookups do not make them linear.
    fn cached(&self, ir: &Ir, name: Str) -> Option<Op> {
        let op = lock(&self.index).as_ref()?.1.get(name)?;
        let is_right = !op.is_erased(ir) && op.symbol_name(ir) == Some(name) && op.parent(ir) == self.table.op(ir).ok();
        is_right.then_some(op)
    }
}

#[pymethods]
impl Symbols {
    #[new]
    fn new(table: Node) -> Self {
        Self { table, index: Mutex::new(None) }
    }

    fn get(&self, py: Python<'_>, name: &str) -> Result<Option<Node>> {
        let name = Str::new(name);
        self.table.read(py, |ir| {
            let mut found = self.cached(ir, name);
            if found.is_none() {
                let index = self.take_index(ir)?;
                found = index.get(name);
                *lock(&self.index) = Some((ir.revision(), index));
            }
            Ok(found.map(|op| self.table.tree().node(op)))
        })
    }

    /// Moves a symbol into the table's op, unless it is there, and gives it a name that no other has.
    fn insert(&self, py: Python<'_>, symbol: Node) -> Result<()> {
        self.table.write(py, |ir| {
            let table = self.table.op(ir)?;
            let mut op = symbol.op(ir)?;
            // Without its name, the symbol cannot hide another from the index.
            let name = if op.parent(ir) == Some(table) { ir.remove_attr(op, NAME) } else { None };
            let mut index = self.take_index(ir)?;
            match name {
                Some(name) => ir.set_attr(op, NAME, name),
                None => op = relocate(ir, op, end_of(ir, table)?, &self.table.tree())?,
            }
            index.insert(ir, op)?;
            *lock(&self.index) = Some((ir.revision(), index));
            Ok(())
        })
    }
}

/// The end of the block of `table`, before any terminator.
fn end_of(ir: &Ir, table: Op) -> Result<InsertPoint> {
    let block = table.regions(ir).first().and_then(|region| region.entry(ir));
    let block = block.ok_or_else(|| table.error(ir, "has no block to hold a symbol"))?;
    let terminator = block.last_op(ir).filter(|last| last.has_trait::<Terminator>(ir));
    Ok(terminator.map_or(InsertPoint::End(block), InsertPoint::Before))
}

/// Renames the references that start with `old`, in `op` and the ops that share its symbol table.
#[pyfunction]
fn rename_references(py: Python<'_>, op: Node, old: &str, new: &str) -> Result<()> {
    let mut rename = |attr: Attribute| {
        let reference = attr.cast::<SymbolRefAttr>().filter(|reference| reference.root() == old)?;
        Some(SymbolRefAttr::new(Str::new(new), reference.nested()).into())
    };
    op.write(py, |ir| {
        let op = op.op(ir)?;
        let uses = op.symbol_uses_inside(ir).ok_or_else(|| Error::value("Symbol rename failed"))?;
        for user in uses.iter().map(|found| found.op).chain([op]) {
            for &(name, value) in user.attrs(ir).entries() {
                ir.set_attr(user, &name, value.replace(&mut rename));
            }
        }
        Ok(())
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, rename_references);
    module.add_class::<Symbols>()
}
