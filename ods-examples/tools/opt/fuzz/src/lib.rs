//! What the fuzz targets share.

#![forbid(unsafe_code)]

use std::sync::{Arc, LazyLock};

use opdef::{Context, Ir, Op, Result};

/// Every dialect of `opdef-opt`, on one thread so that coverage is repeatable.
pub static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| {
    let mut context = opdef_opt::driver().into_context();
    context.allow_unregistered_dialects(true).enable_threading(false);
    Arc::new(context)
});

/// Reads `text` into a store of its own.
pub fn parse(text: &[u8]) -> Result<(Ir, Op)> {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let module = ir.parse(text, "fuzz.mlir")?;
    Ok((ir, module))
}

/// Like [`parse`], and verifies the result.
pub fn parse_valid(text: &[u8]) -> Result<(Ir, Op)> {
    let (ir, module) = parse(text)?;
    module.verify(&ir)?;
    Ok((ir, module))
}
