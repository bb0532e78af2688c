//! Any bytes are read as bytecode or refused. What is read can be verified and printed, and if it is valid, it is
//! written as bytecode that reads back the same.

#![no_main]

use std::sync::Arc;

use opdef::syntax::PrintOptions;
use opdef::{Ir, Op};
use opdef_fuzz::CONTEXT;

fn text(ir: &Ir, top: Op) -> String {
    top.display(ir).with(PrintOptions::new().generic(true).debug_info(true)).to_string()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let Ok(top) = opdef_bytecode::read(&mut ir, bytes, "fuzz.mlirbc") else { return };
    let first = text(&ir, top);
    if top.verify(&ir).is_err() {
        return;
    }
    let written = opdef_bytecode::write(&ir, top).unwrap_or_else(|error| panic!("{error}\nin:\n{first}"));
    let copy =
        opdef_bytecode::read(&mut ir, &written, "copy.mlirbc").unwrap_or_else(|error| panic!("{error}\nin:\n{first}"));
    assert_eq!(first, text(&ir, copy));
});
