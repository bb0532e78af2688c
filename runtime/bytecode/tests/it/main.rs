//! Tests of the reader and the writer. The tool's tests have the standard dialects, and stored files.

mod damage;
mod dialects;
mod round_trip;

use opdef::syntax::PrintOptions;
use opdef::{Context, Ir, Op};

fn open_context() -> Context {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    context
}

fn bytecode(context: Context, source: &str) -> Vec<u8> {
    let mut ir = Ir::new(context);
    let top = ir.parse(source, "test.mlir").unwrap();
    opdef_bytecode::write(&ir, top).unwrap()
}

fn exact_text(ir: &Ir, top: Op) -> String {
    top.display(ir).with(PrintOptions::new().generic(true).debug_info(true)).to_string()
}

/// Why `bytes` cannot be read.
#[track_caller]
fn refusal(context: Context, bytes: &[u8]) -> String {
    opdef_bytecode::read(&mut Ir::new(context), bytes, "test.mlirbc").unwrap_err().to_string()
}
