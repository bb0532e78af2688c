//! The native half of the Python package `opdef`.
//!
//! This crate stores the IR, keeps Python's handles to it valid, and calls back into Python. The classes that users see
//! are written in Python, on the functions that [`install`] adds. `docs/python.md` describes the package, and how a
//! dialect crate gets a module of its own.

mod context;
mod define;
mod describe;
mod edit;
mod engine;
mod error;
mod heap;
mod links;
mod moves;
mod node;
mod passes;
mod read;
mod rewrite;
mod store;
mod symbols;
mod term;
mod text;
mod transform;
mod walk;
mod work;

use pyo3::prelude::*;

/// Adds functions to a module.
macro_rules! export {
    ($module:expr, $($function:ident),* $(,)?) => {
        $($module.add_function(wrap_pyfunction!($function, $module)?)?;)*
    };
}
pub(crate) use export;

/// Fills the module `_native` of a package. Each context has the dialects of `opdef-opt`, and what `setup` adds.
///
/// # Errors
///
/// If Python refuses an entry of the module.
pub fn install(module: &Bound<'_, PyModule>, setup: fn(&mut opdef::Context)) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<node::Node>()?;
    context::install(module, setup)?;
    define::install(module)?;
    describe::install(module)?;
    edit::install(module)?;
    engine::install(module)?;
    error::install(module)?;
    moves::install(module)?;
    passes::install(module)?;
    read::install(module)?;
    rewrite::install(module)?;
    symbols::install(module)?;
    term::install(module)?;
    text::install(module)?;
    transform::install(module)?;
    walk::install(module)
}

#[cfg(feature = "wheel")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(feature = "wheel")]
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // By default freed pages go back only if more is allocated later.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    install(module, |_| {})
}
