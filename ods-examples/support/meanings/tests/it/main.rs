//! The meanings, on inputs whose results are known.

mod affine;
mod arith;
mod control;
mod scf;
mod tensor;

use opdef::{Context, Diagnostic, Ir};
use opdef_interpret::Machine;

/// What `@main` in `text` returns, with commas between the results, or the error that stops it.
fn run(text: &str) -> String {
    let mut context = Context::new();
    opdef_meanings::register(&mut context);
    let mut ir = Ir::new(context);
    let module = ir.parse(text, "test").unwrap();
    module.verify(&ir).unwrap();
    let main = module.lookup_symbol(&ir, "main".into()).unwrap();
    match Machine::new(&ir).call(main, Vec::new()) {
        Ok(results) => results.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
        Err(fault) => Diagnostic::from(fault).to_string(),
    }
}
