//! A format that compiles reads back what it prints. The instances are generated from the definitions, so every
//! dialect of the tool takes part.

mod ops;
mod samples;

use std::sync::{Arc, LazyLock};

use opdef::prelude::*;
use opdef::syntax::{Parser, PrintOptions};
use proptest::prelude::{ProptestConfig, TestCaseError, any};
use proptest::test_runner::{RngSeed, TestRunner};
use proptest::{collection, prop_assert, prop_assert_eq};

use self::ops::OpGenerator;
use self::samples::{Choices, Samples};

pub(crate) static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| {
    let mut context = opdef_opt::driver().into_context();
    context.allow_unregistered_dialects(true).enable_threading(false);
    Arc::new(context)
});

static SAMPLES: LazyLock<Samples> = LazyLock::new(|| Samples::new(&CONTEXT));

/// Runs `property` on seeded choices, and returns its smallest failure.
fn for_all(cases: u32, property: impl Fn(&mut Choices) -> Result<(), TestCaseError>) -> Option<String> {
    let config =
        ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() };
    let tapes = collection::vec(any::<u16>(), 64);
    match TestRunner::new(config).run(&tapes, |tape| property(&mut Choices::new(tape))).err()? {
        proptest::test_runner::TestError::Fail(reason, _) | proptest::test_runner::TestError::Abort(reason) => {
            Some(reason.to_string())
        }
    }
}

#[track_caller]
fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn print(ir: &Ir, op: Op, generic: bool) -> String {
    op.display(ir).with(PrintOptions::new().generic(generic).assume_verified(true)).to_string()
}

/// A custom directive may choose one of several forms for what it holds, and so only has to keep the text.
fn check_op(ir: &mut Ir, name: OpName, module: Op) -> Result<(), TestCaseError> {
    let (generic, custom) = (print(ir, module, true), print(ir, module, false));
    let fail = |fault: String| TestCaseError::fail(format!("{generic}prints as\n{custom}which {fault}"));
    let again = ir.parse(&custom, "custom.mlir").map_err(|error| fail(format!("does not parse: {error}")))?;
    let is_exact = !ops::has_directive(name);
    match print(ir, again, is_exact) {
        found if found == *if is_exact { &generic } else { &custom } => Ok(()),
        found => Err(fail(format!("reads back as\n{found}"))),
    }
}

#[test]
fn ops_read_back() {
    assert_none(CONTEXT.ops().filter(|name| name.format().is_some()).filter_map(|name| {
        let (generator, checked) = (OpGenerator::new(name, &SAMPLES), std::cell::Cell::new(0));
        let failure = for_all(48, |choices| {
            let mut ir = Ir::new(Arc::clone(&CONTEXT));
            let Some(module) = generator.generate(&mut ir, choices) else { return Ok(()) };
            checked.set(checked.get() + 1);
            check_op(&mut ir, name, module)
        });
        // An op with a directive must also verify, which a random one may never do. Its example stands in.
        let is_unchecked = checked.get() == 0 && !ops::has_directive(name);
        let failure = failure.or_else(|| is_unchecked.then(|| "no sample meets its constraints; add one".into()))?;
        Some(format!("{name}: {failure}"))
    }));
}

#[test]
fn the_examples_in_the_docs_of_ops_verify_and_read_back() {
    assert_none(CONTEXT.ops().flat_map(|name| {
        let examples = name.docs().split("```mlir").skip(1).filter_map(|rest| rest.split("```").next());
        examples.filter_map(move |example| {
            let mut ir = Ir::new(Arc::clone(&CONTEXT));
            let module = ir.parse(example, "example.mlir").and_then(|module| module.verify(&ir).map(|()| module));
            let outcome = module.map_err(TestCaseError::from).and_then(|module| check_op(&mut ir, name, module));
            Some(format!("{name}: {}", outcome.err()?))
        })
    }));
}

#[test]
fn types_and_attributes_read_back() {
    let dialects = CONTEXT.dialects().flat_map(|name| CONTEXT.dialect_defs(name));
    let defs = dialects.flat_map(|dialect| {
        dialect.types.iter().map(|&def| (def, true)).chain(dialect.attrs.iter().map(|&def| (def, false)))
    });
    assert_none(defs.filter_map(|(def, is_type)| {
        let (candidates, checked) = (SAMPLES.parameters(def), std::cell::Cell::new(0));
        let failure = for_all(128, |choices| {
            let Some(params) = samples::instance(def, &candidates, choices) else { return Ok(()) };
            checked.set(checked.get() + 1);
            let attr =
                if is_type { Type::parametric(def, &params).into() } else { Attribute::parametric(def, &params) };
            let text = attr.to_string();
            // As in MLIR, an integer set can stand inside a dialect's brackets only through its alias.
            if text.contains(">=") {
                return Ok(());
            }
            let mut parser = Parser::new(&CONTEXT, text.as_bytes(), "text.mlir".into());
            let again = parser.attribute();
            prop_assert!(parser.at_end(), "{again:?} in {text}");
            // Each text makes distinct attributes of its own.
            if text.contains("distinct[") {
                prop_assert_eq!(again.map(|again| again.to_string()), Ok(text));
            } else {
                prop_assert_eq!(again, Ok(attr), "in {}", &text);
            }
            Ok(())
        });
        let failure = failure.or_else(|| (checked.get() == 0).then(|| "no sample verifies; add one".into()))?;
        Some(format!("{def:?}: {failure}"))
    }));
}
