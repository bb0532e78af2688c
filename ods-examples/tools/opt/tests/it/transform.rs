//! What only an extension can show of the transform interpreter.

use std::process::ExitCode;

use opdef::prelude::*;
use opdef_transform::{
    Consumes, Failure, MatchSingleValue, Outcome, SingleValueMatcher, State, Transform, TransformOp, ValueHandle,
};

#[derive(Dialect)]
#[dialect(extends = Transform, ops = [ForgetOp, IsUnusedOp])]
struct Extension;

#[op(traits = [SingleValueMatcher], format = "$operand_handle attr-dict `:` type($operand_handle)")]
struct IsUnusedOp {
    operand_handle: Operand<ValueHandle>,
}

impl MatchSingleValue for IsUnusedOp {
    fn match_value(self, ir: &Ir, value: Value, _: &mut State) -> Outcome {
        if value.is_unused(ir) { Ok(()) } else { Err(Failure::silenceable("the value is used")) }
    }
}

#[op(traits = [Consumes<values>], interfaces = [TransformOp], format = "$values attr-dict `:` type($values)")]
struct ForgetOp {
    values: Operand<ValueHandle>,
}

impl TransformOp for ForgetOp {
    fn apply(&self, _: &mut Ir, _: &mut State) -> Outcome {
        Ok(())
    }
}

/// The diagnostics of a script in which `%op` is an op with two results, of which the first is used.
fn run(results: &str, script: &str) -> String {
    let input = format!(
        r#"module attributes {{transform.with_named_sequence}} {{
          %pair:2 = "my.pair"() : () -> (i8, i8)
          "my.use"(%pair#0) : (i8) -> ()
          transform.named_sequence @__transform_main(%root: !transform.any_op) {{
            %op = transform.structured.match ops{{["my.pair"]}} in %root : (!transform.any_op) -> !transform.any_op
            %values = transform.get_result %op[{results}] : (!transform.any_op) -> !transform.any_value
            {script}
            transform.yield
          }}
        }}"#
    );
    let (arguments, mut errors) = (["opt", "-allow-unregistered-dialect", "-transform-interpreter"], Vec::new());
    let status =
        opdef_opt::driver().dialect(Extension).run_with(arguments, input.as_bytes(), std::io::sink(), &mut errors);
    assert_eq!(status == ExitCode::SUCCESS, errors.is_empty());
    String::from_utf8(errors).unwrap()
}

#[test]
fn a_value_matcher_gets_exactly_one_value() {
    let script = "transform.is_unused %values : !transform.any_value";
    assert_eq!(run("1", script), "");
    assert!(run("0", script).contains(":7:13: error: the value is used"));
    assert!(run("all", script).contains("requires the value handle to point to a single payload value"));
}

#[test]
fn consuming_a_value_invalidates_it_and_its_op() {
    let after_forgetting = |next: &str| run("1", &format!("transform.forget %values : !transform.any_value\n{next}"));
    assert_eq!(after_forgetting("transform.verify %root : !transform.any_op"), "");
    assert!(
        after_forgetting("transform.is_unused %values : !transform.any_value").contains("handles to the same values")
    );
    assert!(after_forgetting("transform.verify %op : !transform.any_op").contains("points to this payload value"));
}
