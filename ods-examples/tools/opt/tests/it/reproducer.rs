//! Crash reproducers of passes that panic.

use std::process::ExitCode;

use opdef::prelude::*;

/// Panics on the function called `bad`.
#[derive(Pass)]
struct Explode;

impl Run for Explode {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        assert!(root.symbol_name(ir) != Some("bad".into()), "the pass met a bad function");
        Ok(())
    }
}

fn fail(arguments: &[&str], input: &str) -> String {
    let mut errors = Vec::new();
    let driver = opdef_opt::driver().pass::<Explode>();
    let status = driver.run_with([&["opt"], arguments].concat(), input.as_bytes(), std::io::sink(), &mut errors);
    assert_eq!(status, ExitCode::FAILURE);
    String::from_utf8(errors).unwrap()
}

#[test]
fn a_panic_leaves_a_reproducer_that_panics_again() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name).display().to_string());
    let flag = "-mlir-pass-pipeline-crash-reproducer";
    let input = "func.func private @good()\nfunc.func private @bad()";
    let culprit = "[`Explode` on 'func.func' operation: @bad]: reproducer generated at";

    assert!(fail(&["-p", "builtin.module(func.func(explode))", flag, &first], input).contains(culprit));
    assert!(fail(&[&first, "-run-reproducer", flag, &second], "").contains(culprit));
    assert_eq!(std::fs::read(first).unwrap(), std::fs::read(second).unwrap());

    let unwritable = folder.path().display().to_string();
    let errors = fail(&["-p", "builtin.module(func.func(explode))", flag, &unwritable], input);
    assert!(errors.contains("failed to write a reproducer"), "{errors}");
}
