//! The verifier, dominance, symbols, and the standard traits and interfaces, on a small dialect.

mod dominance;
mod symbols;
mod traits;

use opdef::prelude::*;

fn parse_with(context: Context, source: &str) -> (Ir, Op) {
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap();
    (ir, module)
}

fn context() -> Context {
    let mut context = Context::new();
    context.register(traits::Checked).allow_unregistered_dialects(true);
    context
}

fn parse(source: &str) -> (Ir, Op) {
    parse_with(context(), source)
}

/// The op called `x.<mnemonic>`.
fn find(ir: &Ir, module: Op, mnemonic: &str) -> Op {
    module.walk(ir).find(|op| op.name(ir).mnemonic() == mnemonic).unwrap()
}

#[test]
fn every_isolated_op_reports_in_order_on_any_number_of_threads() {
    let module = |index: usize| {
        let filler = "\"x.fill\"() : () -> ()\n".repeat(100);
        let fault = if index % 7 == 3 { "\"c.inner\"() : () -> ()" } else { "" };
        format!("module {{\n{filler}{fault}\n}}\n")
    };
    let source: String = (0..40).map(module).collect();
    let [threaded, sequential] = [true, false].map(|threads| {
        let mut context = context();
        context.enable_threading(threads);
        let (ir, module) = parse_with(context, &source);
        module.verify(&ir).unwrap_err()
    });
    assert_eq!(threaded.to_string(), sequential.to_string());
    assert_eq!(threaded.followers().len(), 5);
    assert!(threaded.followers().is_sorted_by_key(|error| error.location().file_position().map(|(_, line, _)| line)));
}

#[test]
fn a_shallow_check_trusts_the_ops_inside() {
    let (ir, module) = parse(r#"module { "c.inner"() : () -> () }"#);
    assert!(module.verify(&ir).is_err());
    assert_eq!(module.verify_shallow(&ir), Ok(()));
}

#[test]
fn a_use_of_an_erased_op_is_refused() {
    let (mut ir, module) =
        parse(r#"%0 = "x.gone"() : () -> i1  %1 = "x.kept"() : () -> i1  "x.user"(%1) : (i1) -> ()"#);
    let (gone, user) = (find(&ir, module, "gone"), find(&ir, module, "user"));
    ir.erase_op(gone).unwrap();
    ir.set_operand(user, 0, gone.results(&ir)[0]);
    assert_eq!(module.verify(&ir).unwrap_err().notes()[0].message(), "operand defined here (op was erased)");
}
