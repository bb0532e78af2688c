//! A compiler for Pebble, a small language with mutable variables, structs and loops.
//!
//! ```text
//! struct Point { x: int, y: int }
//!
//! fn main() {
//!     var p = Point(0, 1);
//!     while p.x < 10 { p = Point(p.x + 1, p.y * 2); }
//!     print p.y;
//! }
//! ```
//!
//! The parser gives every variable a slot, and the compiler has no analysis of its own: `sroa` and `mem2reg` turn the
//! slots into SSA values, a conversion flattens the structs, and the dataflow passes optimise what is left.

mod dialect;
mod expression;
mod flatten;
mod parser;
mod run;
mod tokens;
mod variables;

use opdef::Driver;
use opdef::pass::Pipeline;
use opdef::prelude::*;

/// The compiler: a tool like `mlir-opt` that also reads `.pebble` files.
pub fn driver() -> Driver {
    Driver::new()
        .dialect(dialect::Pebble)
        .frontend("pebble", parser::parse)
        .setup(opdef_dataflow::register)
        .setup(opdef_native::register)
        .setup(opdef_slots::register)
        .pass::<flatten::Flatten>()
        .pass::<Compile>()
        .export_flag("run", "Run `main` as machine code", run::run)
}

/// Turns a Pebble program into optimised code on integers.
#[derive(Pass)]
#[pass(name = "pebble-compile")]
struct Compile;

impl Run for Compile {
    fn run(&self, ir: &mut Ir, module: Op) -> Result<()> {
        let passes = "sroa,mem2reg,pebble-flatten,sccp,int-range-optimizations,canonicalize,remove-dead-values";
        Pipeline::parse_passes(passes, ir.context())?.run(ir, module)
    }
}
