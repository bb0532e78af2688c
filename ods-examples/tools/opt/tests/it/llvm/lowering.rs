//! `mlir-runner-22` runs what we lower, and gives the results of our interpreter.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use opdef::pass::Pipeline;
use opdef::prelude::*;
use opdef_interpret::{Datum, Machine};

/// The whole lowering, and its steps in two orders.
const PIPELINES: [&str; 3] = [
    "lower-to-llvm",
    "lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts",
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,\
     convert-cf-to-llvm,convert-math-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-ub-to-llvm,\
     reconcile-unrealized-casts",
];

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(opdef_opt::driver().into_context());
    let module = ir.parse(text, "program.mlir").unwrap_or_else(|error| panic!("{error}"));
    module.verify(&ir).unwrap_or_else(|error| panic!("{error}"));
    (ir, module)
}

/// What the program prints, once `passes` have lowered it.
fn run(text: &str, passes: &str) -> String {
    let (mut ir, module) = parse(text);
    let pipeline = Pipeline::parse_passes(passes, ir.context()).unwrap();
    pipeline.run(&mut ir, module).unwrap_or_else(|error| panic!("{passes}: {error}"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, module.display(&ir).to_string()).unwrap();
    let mut command = Command::new("mlir-runner-22");
    let ended =
        command.arg(file.path()).arg("--entry-point-result=void").output().expect("mlir-runner-22 is installed");
    let printed = String::from_utf8(ended.stdout).unwrap();
    assert!(ended.status.success(), "{passes}: {printed}{}", String::from_utf8_lossy(&ended.stderr));
    printed
}

/// Each program asserts what it expects.
#[test]
#[ignore = "needs mlir-runner-22"]
fn programs_meet_their_assertions() {
    for entry in fs::read_dir("tests/mlir/to-llvm/programs").unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        // `lower-affine` leaves the accesses to vectors.
        let pipelines = if text.contains("affine.vector_") { &PIPELINES[..1] } else { &PIPELINES };
        for passes in pipelines {
            assert_eq!(run(&text, passes), "");
        }
    }
}

/// An op that makes a `result` of one or two values of `operands`, which it calls `%a` and `%b`.
struct Case {
    op: String,
    operands: [&'static str; 2],
    result: &'static str,
    /// By how many units in the last place two math libraries may differ.
    tolerance: u64,
}

fn samples(ty: &str) -> Vec<String> {
    let floats = ["0.0", "-0.0", "0.3", "1.0", "-2.5", "5.5", "1.0e-6", "-449.0", "1.0e400"];
    let integers = [0_i128, 1, -1, 2, -7, 5, i128::MIN, i128::MAX];
    let Some(width) = ty.strip_prefix('i').map(|width| width.parse().unwrap_or(64)) else {
        return floats.map(String::from).into();
    };
    let fit = |number: i128| if number.unsigned_abs() > 7 { number >> (128 - width) } else { number };
    integers
        .into_iter()
        .map(fit)
        .filter(|&number| width > 1 || number == 0 || number == -1)
        .map(|it| it.to_string())
        .collect()
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |names: &str, rest: &str, operands, result, tolerance| {
        let ops = names.split(' ').map(|name| format!("{name} {rest}"));
        cases.extend(ops.map(|op| Case { op, operands, result, tolerance }));
    };
    for ty in ["i1", "i7", "i64", "i128", "index"] {
        let binary = "arith.ceildivsi arith.ceildivui arith.floordivsi arith.maxui arith.minsi arith.shrsi math.ipowi";
        add(binary, &format!("%a, %b : {ty}"), [ty; 2], ty, 0);
        add("math.absi math.ctlz math.cttz math.ctpop", &format!("%a : {ty}"), [ty; 2], ty, 0);
        add("math.fpowi", &format!("%a, %b : f32, {ty}"), ["f32", ty], "f32", 64);
    }
    for name in
        "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu shl shrs shru and or xor"
            .split(' ')
    {
        add(&format!("index.{name}"), "%a, %b", ["index"; 2], "index", 0);
    }
    for ty in ["f8E4M3FN", "f4E2M1FN", "f16", "f32", "f64"] {
        let rounded = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2 log10 log1p \
                       rsqrt cbrt erf erfc";
        for name in rounded.split(' ') {
            add(&format!("math.{name}"), &format!("%a : {ty}"), [ty; 2], ty, 3);
        }
        let exact = "math.absf math.ceil math.floor math.round math.roundeven math.trunc math.sqrt arith.negf";
        add(exact, &format!("%a : {ty}"), [ty; 2], ty, 0);
        add("math.isfinite math.isinf math.isnan math.isnormal", &format!("%a : {ty}"), [ty; 2], "i1", 0);
        add("arith.addf arith.divf arith.remf arith.maximumf math.copysign", &format!("%a, %b : {ty}"), [ty; 2], ty, 0);
        add("math.atan2 math.powf", &format!("%a, %b : {ty}"), [ty; 2], ty, 3);
        add("math.fma", &format!("%a, %b, %a : {ty}"), [ty; 2], ty, 0);
        add("math.clampf", &format!("%b to [%a, %b] : {ty}"), [ty; 2], ty, 0);
        add("arith.sitofp arith.uitofp", &format!("%a : i64 to {ty}"), ["i64"; 2], ty, 0);
        add("arith.cmpf", &format!("ult, %a, %b : {ty}"), [ty; 2], "i1", 0);
    }
    for mode in ["", "upward", "downward", "toward_zero", "to_nearest_away"] {
        add("arith.truncf", &format!("%a {mode} : f64 to f32"), ["f64"; 2], "f32", 0);
    }
    add("arith.scaling_extf", "%a, %b : f4E2M1FN, f32 to f32", ["f4E2M1FN", "f32"], "f32", 0);
    cases
}

/// Statements that print the bits of `%r`, whose type is `ty`, as two signed halves.
fn print_bits(ty: &str, width: u32) -> String {
    let bits = match ty {
        "index" => "%bits = index.casts %r : index to i64".to_owned(),
        _ => format!("%bits = arith.bitcast %r : {ty} to i{width}"),
    };
    format!(
        "{bits}
        %wide = arith.extui %bits : i{width} to i192
        %shift = arith.constant 64 : i192
        %top = arith.shrui %wide, %shift : i192
        %low = arith.trunci %wide : i192 to i64
        %high = arith.trunci %top : i192 to i64
        %format = llvm.mlir.addressof @format : !llvm.ptr
        llvm.call @printf(%format, %high, %low) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32"
    )
}

#[test]
#[ignore = "needs mlir-runner-22"]
fn scalar_ops_agree_with_the_interpreter() {
    let mut functions = r#"llvm.func @printf(!llvm.ptr, ...) -> i32
        llvm.mlir.global private constant @format("%lx%016lx\0A\00")"#
        .to_owned();
    let mut main = String::new();
    let mut expected = Vec::new();
    for (number, Case { op, operands: [left, right], result, tolerance }) in cases().into_iter().enumerate() {
        let head = format!("func.func @f{number}(%a: {left}, %b: {right})");
        let pairs = samples(left).into_iter().flat_map(|a| samples(right).into_iter().map(move |b| (a.clone(), b)));
        let pairs: Vec<_> = pairs.filter(|(_, b)| op.contains("%b") || *b == samples(right)[0]).collect();
        let constants =
            |(a, b): &(String, String)| format!("%a = arith.constant {a} : {left}  %b = arith.constant {b} : {right}");
        let trials = pairs.iter().map(|pair| {
            format!(
                "module {{ func.func @f() -> {result} {{ {}  %r = {op}  return %r : {result} }} }}",
                constants(pair)
            )
        });
        let (ir, module) = parse(&(trials.collect::<String>() + "module {}"));

        let mut width = 1;
        for (pair, trial) in pairs.iter().zip(module.children(&ir)) {
            let function = trial.children(&ir).next().unwrap();
            let bits = match Machine::new(&ir).call(function, Vec::new()).as_deref() {
                Ok([Datum::Int(bits)]) => bits.clone(),
                Ok([Datum::Float(number)]) if !number.is_nan() => number.to_int_bits(),
                _ => continue,
            };
            width = bits.width();
            let wide = bits.zext(128);
            let bits = u128::from(wide.shift_right_unsigned(64).low_u64()) << 64 | u128::from(wide.low_u64());
            expected.push((format!("{op} on {pair:?}"), bits, tolerance));
            let call = format!("func.call @f{number}(%a, %b) : ({left}, {right}) -> ()");
            writeln!(main, "scf.execute_region {{ {}  {call}  scf.yield }}", constants(pair)).unwrap();
        }
        writeln!(functions, "{head} {{ %r = {op}  {}  return }}", print_bits(result, width)).unwrap();
    }

    let printed = run(&format!("{functions} func.func @main() {{ {main} return }}"), PIPELINES[0]);
    assert_eq!(printed.lines().count(), expected.len());
    let found = printed.lines().map(|line| u128::from_str_radix(line, 16).unwrap());
    let wrong =
        expected.iter().zip(found).filter(|((_, bits, tolerance), found)| bits.abs_diff(*found) > (*tolerance).into());
    let wrong: Vec<String> =
        wrong.map(|((case, bits, _), found)| format!("{case}: {found:#x}, not {bits:#x}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
