//! Runs the compiled program.

#![allow(unsafe_code)]

use opdef::ir::Mapping;
use opdef::prelude::*;
use opdef_native::Compiler;

/// Runs `main` as machine code. The program prints for itself, so there is no output to return.
pub(crate) fn run(source: &Ir, module: Op) -> Result<Vec<u8>> {
    // Compiling lowers the module in place, so it gets a copy.
    let mut ir = Ir::new(source.context().clone());
    let module = ir.import_op(source, module, InsertPoint::Detached, &mut Mapping::default())?;

    let program = Compiler::new().entry_point("main").compile(&mut ir, module)?;
    let main = program.function("main")?.typed::<fn()>()?;
    // SAFETY: a Slate program checks each row that it reads. Whoever asks to run other IR answers for it.
    unsafe { main.call() }?;
    program.flush().map_err(|error| module.plain_error(&ir, format_args!("cannot print: {error}")))?;
    Ok(Vec::new())
}
