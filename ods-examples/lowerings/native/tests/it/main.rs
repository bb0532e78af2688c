//! Tests of compiled code, through the library.

// SAFETY, for every call in these tests: the program is written or generated beside the call, and is free of undefined
// behaviour for the arguments that it gets.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod floats;
mod integers;
mod library;
mod loops;
mod refusals;

use opdef::{Context, Ir, Result};
use opdef_native::{Compiler, Level, Program};

const LEVELS: [Level; 2] = [Level::Quick, Level::Best];

fn try_compile(compiler: &Compiler, source: &str) -> Result<Program> {
    let mut context = Context::new();
    opdef_native::register(&mut context);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap_or_else(|error| panic!("{error}\n{source}"));
    module.verify(&ir).unwrap_or_else(|error| panic!("{error}\n{source}"));
    compiler.compile(&mut ir, module)
}

fn compile(level: Level, source: &str) -> Program {
    try_compile(&Compiler::new().level(level), source).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// The number in the environment variable `name`, to make a random test longer.
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
