//! `func`, with MLIR's calling convention.
//!
//! A memref argument is passed as the fields of its descriptor, one by one. Several results are returned as a struct.
//! The descriptor of an unranked result is on the heap, and the caller frees it.

mod c_interface;
mod calls;
mod convention;
mod function;
mod signature;

use std::sync::Arc;

use opdef::prelude::*;
use opdef_func::FuncOp;

pub(crate) use self::calls::adapt_calls;
pub(crate) use self::convention::Conventions;
pub(crate) use self::function::lower_function;

/// The attribute that asks for a function's twin that C can call or define.
pub(crate) const EMIT_C_INTERFACE: &str = "llvm.emit_c_interface";

pub(crate) fn add(patterns: &mut Patterns, conventions: &Arc<Conventions>) {
    let shared = Arc::clone(conventions);
    patterns.add(move |op: FuncOp, rw: &mut Rewriter<'_>| lower_nested_function(op, rw, &shared));
    calls::add(patterns, conventions);
}

/// For a function that the driver has not seen: one in a nested module, or one that another pattern has created.
fn lower_nested_function(op: FuncOp, rw: &mut Rewriter<'_>, conventions: &Conventions) -> Option<()> {
    let types = rw.type_converter()?;
    let outcome = lower_function(rw, op, types, conventions);
    rw.check(outcome)?;
    op.is_erased(rw).then_some(())
}
