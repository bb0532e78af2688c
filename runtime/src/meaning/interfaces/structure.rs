//! Interfaces for symbols and the kinds of region.

use crate::symbols::SymbolTables;
use crate::{Ir, Op, Result, interface};

/// A symbol that may be only a declaration. A declaration cannot be public.
#[interface]
pub trait Declarable {
    /// Whether the definition is elsewhere. By default, whether every region is empty.
    fn lacks_definition(&self, ir: &Ir) -> bool {
        self.as_op().regions(ir).iter().all(|region| region.is_empty(ir))
    }
}

/// An op that refers to symbols.
#[interface]
pub trait SymbolUser {
    /// Checks the references. It runs once everything in the nearest symbol table is otherwise valid.
    ///
    /// # Errors
    ///
    /// If a reference names nothing, or the wrong kind of thing.
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()>;
}

/// An attribute that refers to symbols, and has them checked where it is a discardable attribute of an op.
#[interface(attr)]
pub trait SymbolUserAttr {
    /// Checks the references, as seen from `op`.
    ///
    /// # Errors
    ///
    /// If a reference names nothing, or the wrong kind of thing.
    fn verify_symbol_uses(&self, ir: &Ir, op: Op, symbols: &mut SymbolTables) -> Result<()>;
}

/// An op of which only some regions are graphs. If all are, use [`GraphRegions`](crate::traits::GraphRegions).
#[interface]
pub trait RegionKinds {
    /// Whether the region at `index` has at most one block, in which a use may come before its definition.
    fn is_graph_region(&self, ir: &Ir, index: usize) -> bool;
}

/// Marks a dialect that has more ops than it defines. The verifier takes the others as unregistered ops.
#[interface(dialect)]
pub trait AllowsUnknownOps {}
