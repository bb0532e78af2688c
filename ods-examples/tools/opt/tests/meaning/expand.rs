//! `-arith-expand`, and the expansion of float conversions, on every input of small types.

use opdef::convert::{Conversion, Target};
use opdef::pass::Pipeline;
use opdef::prelude::*;
use opdef_interpret::Check;

use crate::{CONTEXT, assert_kept, share};

const NARROW: [&str; 12] = [
    "f4E2M1FN",
    "f6E2M3FN",
    "f6E3M2FN",
    "f8E3M4",
    "f8E4M3",
    "f8E4M3FN",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E5M2",
    "f8E5M2FNUZ",
    "f8E8M0FNU",
    "bf16",
];
const MODES: [&str; 5] = ["", "downward", "upward", "toward_zero", "to_nearest_away"];

/// Expands every conversion to or from a format that is narrower than `f32`.
#[derive(Debug, Pass)]
#[pass(name = "expand-conversions")]
struct ExpandConversions;

impl Run for ExpandConversions {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        let patterns = opdef_arith::float_conversion_patterns(|format| format.width() < 32);
        Conversion::new(&Target::new(), &patterns).fold(false).partial(ir, op)
    }
}

/// Checks the expansion of `op`, which makes a `result` of `%a` and any other `arguments`.
#[track_caller]
fn assert_expands(arguments: &str, op: &str, result: &str) {
    let text = format!("func.func @f({arguments}) -> {result} {{ %r = arith.{op}  return %r : {result} }}");
    let mut ir = Ir::new(CONTEXT.clone());
    let module = ir.parse(&text, "expand.mlir").unwrap();
    let original = module.walk(&ir).find(|op| op.name(&ir).dialect() == "arith").unwrap();
    let check = Check::new().exhaustive_up_to(share(300, 70_000)).samples(share(60, 20_000));
    let report = check.run(&mut ir, module, Pipeline::new().add(ExpandConversions)).and_then(|it| it.require_all());
    report.unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!(original.is_erased(&ir), "{text} was not expanded");
}

#[test]
fn divisions_and_extrema() {
    let integer_ops = ["ceildivsi", "ceildivui", "floordivsi", "maxsi", "maxui", "minsi", "minui"];
    let float_ops = ["maximumf", "minimumf", "maxnumf", "minnumf"];
    let integer_types = ["i1", "i4", "i128", "index", "vector<2xi2>"];
    let float_types = ["f4E2M1FN", "f8E4M3FNUZ", "f8E5M2", "f32", "tensor<?xf16>"];
    for (ops, types) in [(&integer_ops[..], integer_types), (&float_ops[..], float_types)] {
        for (op, ty) in ops.iter().flat_map(|op| types.map(|ty| (op, ty))) {
            let body = format!("%r = arith.{op} %a, %b : {ty}  return %r : {ty}");
            let text = format!("func.func @f(%a: {ty}, %b: {ty}) -> {ty} {{ {body} }}");
            let check = Check::new().exhaustive_up_to(share(700, 70_000));
            assert_kept(check, &text, "arith-expand").require_all().unwrap();
        }
    }
}

#[test]
fn widening() {
    for from in NARROW.into_iter().chain(["f16", "tf32"]) {
        for to in ["f32", "f64"] {
            assert_expands(&format!("%a: {from}"), &format!("extf %a : {from} to {to}"), to);
        }
    }
    assert_expands("%a: vector<2xf4E2M1FN>", "extf %a : vector<2xf4E2M1FN> to vector<2xbf16>", "vector<2xbf16>");
}

#[test]
fn narrowing() {
    for mode in MODES {
        for to in NARROW {
            let from = if to == "bf16" { "f32" } else { "f16" };
            assert_expands(&format!("%a: {from}"), &format!("truncf %a {mode} : {from} to {to}"), to);
        }
        for (from, to) in [("f8E4M3", "f4E2M1FN"), ("f32", "tf32"), ("f64", "f8E8M0FNU"), ("f80", "f16")] {
            assert_expands(&format!("%a: {from}"), &format!("truncf %a {mode} : {from} to {to}"), to);
        }
    }
    for mode in &MODES[1..] {
        assert_expands("%a: f64", &format!("truncf %a {mode} : f64 to f32"), "f32");
        assert_expands("%a: f128", &format!("truncf %a {mode} : f128 to f64"), "f64");
    }
}

#[test]
fn scaling() {
    for scale in ["f8E8M0FNU", "f8E5M2", "f32", "f128"] {
        let extend = format!("scaling_extf %a, %s : f4E2M1FN, {scale} to f32");
        assert_expands(&format!("%a: f4E2M1FN, %s: {scale}"), &extend, "f32");
        let truncate = format!("scaling_truncf %a, %s upward : f16, {scale} to f8E4M3FN");
        assert_expands(&format!("%a: f16, %s: {scale}"), &truncate, "f8E4M3FN");
    }
}
