//! Running a program as machine code.

#![allow(unsafe_code)]

use opdef::ir::Mapping;
use opdef::prelude::*;

/// Calls `main`, which prints for itself.
pub(crate) fn run(original: &Ir, module: Op) -> Result<Vec<u8>> {
    let mut scratch = Ir::new(original.context().clone());
    let copy = scratch.import_op(original, module, InsertPoint::Detached, &mut Mapping::default())?;
    let code = opdef_native::Compiler::new().entry_point("main").compile(&mut scratch, copy)?;
    // SAFETY: a Pebble program only computes with integers and prints them. Whoever runs other IR answers for it.
    unsafe { code.function("main")?.typed::<fn()>()?.call() }?;
    match code.flush() {
        Ok(()) => Ok(Vec::new()),
        Err(error) => Err(module.plain_error(original, format_args!("cannot print: {error}"))),
    }
}
