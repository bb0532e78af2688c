//! The native half of the Python package `wire_ir`: all of opdef, and the dialect `wire`.

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    opdef_python::install(module, |context| {
        context.register(wire::Wire);
    })
}
