//! A compiler for Slate, a small language of matrices. `docs/tutorial.md` walks through it.

mod dialect;
mod lexer;
mod lower;
mod parser;
mod run;
mod shapes;
mod simplify;

use opdef::Driver;
use opdef::pass::Pipeline;
use opdef::prelude::*;

/// The compiler: a tool like `mlir-opt` that also reads `.slate` files.
pub fn driver() -> Driver {
    Driver::new()
        .dialect(dialect::Slate)
        .frontend("slate", parser::parse)
        .pass::<shapes::InferShapes>()
        .pass::<lower::Lower>()
        .pass::<Compile>()
        .setup(opdef_native::register)
        .export_flag("run", "Run the compiled program in place of printing it", run::run)
}

/// Turns a Slate program into optimised loops over buffers.
#[derive(Pass)]
#[pass(name = "slate-compile")]
struct Compile;

impl Run for Compile {
    fn run(&self, ir: &mut Ir, module: Op) -> Result<()> {
        let check = r#"inline{default-pipeline=""},symbol-dce,slate-infer-shapes"#;
        let optimise = "canonicalize,loop-invariant-code-motion,cse";
        let passes = format!("{check},{optimise},slate-lower,{optimise}");
        Pipeline::parse_passes(&passes, ir.context())?.run(ir, module)
    }
}
