//! Arithmetic on known values.

use crate::run;

/// What `op` gives for the constants `%a` and `%b` of type `ty`. It defines `%r`, of type `result`.
fn evaluate(ty: &str, [a, b]: [&str; 2], op: &str, result: &str) -> String {
    let define = |value| match value {
        "poison" => format!("ub.poison : {ty}"),
        _ => format!("arith.constant {value} : {ty}"),
    };
    let text = format!(
        "func.func @main() -> {result} {{ %a = {}  %b = {}  {op}  return %r : {result} }}",
        define(a),
        define(b)
    );
    let outcome = run(&text);
    if outcome.contains("has undefined behaviour") { "undefined".to_owned() } else { outcome }
}

/// Each row is an op, its flags, two operands and the result.
#[track_caller]
fn assert_binary(ty: &str, rows: &[[&str; 5]]) {
    for &[name, flags, a, b, expected] in rows {
        let op = format!("%r = arith.{name} %a, %b {flags} : {ty}");
        assert_eq!(evaluate(ty, [a, b], &op, ty), expected, "{op} of {a} and {b}");
    }
}

#[test]
fn a_broken_promise_gives_poison() {
    assert_binary(
        "i8",
        &[
            ["addi", "", "100", "100", "-56"],
            ["addi", "overflow<nsw>", "100", "100", "poison"],
            ["addi", "overflow<nuw>", "100", "100", "-56"],
            ["addi", "overflow<nuw>", "-1", "1", "poison"],
            ["subi", "overflow<nsw>", "3", "5", "-2"],
            ["subi", "overflow<nuw>", "3", "5", "poison"],
            ["muli", "overflow<nsw>", "-128", "-1", "poison"],
            ["muli", "overflow<nuw>", "15", "17", "-1"],
            ["muli", "", "poison", "0", "poison"],
            ["shli", "overflow<nuw>", "1", "7", "-128"],
            ["shli", "overflow<nsw>", "1", "7", "poison"],
            ["shli", "overflow<nsw>", "-1", "7", "-128"],
            ["shli", "", "0", "8", "poison"],
            ["shrsi", "exact", "-8", "3", "-1"],
            ["shrui", "", "-8", "4", "15"],
            ["shrui", "exact", "-8", "4", "poison"],
            ["divui", "exact", "7", "2", "poison"],
        ],
    );
    assert_binary("index", &[["muli", "overflow<nsw>", "4294967296", "2147483648", "poison"]]);
}

#[test]
fn each_division_rounds_its_own_way() {
    assert_binary(
        "i8",
        &[
            ["divsi", "", "-7", "2", "-3"],
            ["divui", "", "-7", "2", "124"],
            ["ceildivsi", "", "-7", "2", "-3"],
            ["ceildivsi", "", "-128", "-3", "43"],
            ["ceildivui", "", "-1", "2", "-128"],
            ["floordivsi", "", "7", "-2", "-4"],
            ["floordivsi", "", "-7", "-2", "3"],
            ["remsi", "", "-7", "2", "-1"],
            ["remui", "", "-7", "10", "9"],
        ],
    );
}

#[test]
fn a_division_that_could_trap_is_undefined() {
    assert_binary(
        "i8",
        &[
            ["divui", "", "1", "0", "undefined"],
            ["divui", "", "1", "poison", "undefined"],
            ["divui", "", "poison", "-1", "poison"],
            ["divsi", "", "poison", "-1", "undefined"],
            ["divsi", "", "-128", "-1", "undefined"],
            ["remsi", "", "-128", "-1", "undefined"],
        ],
    );
    assert_binary("vector<2xi8>", &[["remui", "", "dense<5>", "dense<[1, 0]>", "undefined"]]);
}

#[test]
fn extended_ops_give_what_the_plain_ones_lose() {
    assert_eq!(evaluate("i8", ["200", "56"], "%s, %r = arith.addui_extended %a, %b : i8, i1", "i1"), "true");
    assert_eq!(evaluate("i8", ["200", "55"], "%s, %r = arith.addui_extended %a, %b : i8, i1", "i1"), "false");
    assert_eq!(evaluate("i8", ["-1", "3"], "%l, %r = arith.mulsi_extended %a, %b : i8", "i8"), "-1");
    assert_eq!(evaluate("i8", ["-1", "3"], "%l, %r = arith.mului_extended %a, %b : i8", "i8"), "2");
}

#[test]
fn floats_treat_zeros_and_nans_as_documented() {
    const NAN: &str = "0x7FC00000";
    assert_binary(
        "f32",
        &[
            ["addf", "", "-0.0", "0.0", "0.000000e+00"],
            ["remf", "", "-7.5", "2.0", "-1.500000e+00"],
            ["divf", "", "-1.0", "0.0", "-inf"],
            ["divf", "fastmath<ninf>", "-1.0", "0.0", "poison"],
            ["divf", "fastmath<ninf>", "0.0", "0.0", "NaN"],
            ["divf", "fastmath<nnan>", "0.0", "0.0", "poison"],
            ["minimumf", "", "0.0", "-0.0", "-0.000000e+00"],
            ["maximumf", "", "-0.0", "0.0", "0.000000e+00"],
            ["maximumf", "", "1.0", NAN, "NaN"],
            ["maxnumf", "", NAN, "1.0", "1.000000e+00"],
            ["minnumf", "fastmath<nnan>", NAN, "1.0", "poison"],
        ],
    );
    assert_eq!(evaluate("f32", [NAN, "1.0"], "%r = arith.cmpf one, %a, %b : f32", "i1"), "false");
    assert_eq!(evaluate("f32", [NAN, "1.0"], "%r = arith.cmpf ult, %a, %b : f32", "i1"), "true");
}

#[test]
fn a_result_that_the_format_lacks_is_poison() {
    assert_binary("f4E2M1FN", &[["divf", "", "0.0", "0.0", "poison"], ["mulf", "", "4.0", "4.0", "6.000000e+00"]]);
    assert_binary("f8E8M0FNU", &[["subf", "", "2.0", "4.0", "poison"]]);
    assert_binary("f8E4M3FN", &[["divf", "", "1.0", "0.0", "NaN"]]);
}

#[test]
fn casts_convert_each_element() {
    for [name, flags, input, from, to, expected] in [
        ["extsi", "", "dense<[-1, 2]>", "tensor<2xi8>", "tensor<2xi16>", "[-1, 2]"],
        ["extui", "", "-1", "i8", "i16", "255"],
        ["trunci", "overflow<nsw>", "dense<[-128, 128]>", "vector<2xi16>", "vector<2xi8>", "[-128, poison]"],
        ["trunci", "overflow<nuw>", "dense<[-128, 128]>", "vector<2xi16>", "vector<2xi8>", "[poison, -128]"],
        ["index_cast", "", "70000", "index", "i16", "4464"],
        ["index_castui", "", "-1", "i32", "index", "4294967295"],
        ["uitofp", "", "-1", "i8", "f32", "2.550000e+02"],
        ["fptosi", "", "-128.75", "f32", "i8", "-128"],
        ["fptosi", "", "128.0", "f32", "i8", "poison"],
        ["fptoui", "", "-0.5", "f32", "i8", "0"],
        ["truncf", "", "2049.0", "f32", "f16", "2.048000e+03"],
        ["truncf", "upward", "2049.0", "f32", "f16", "2.050000e+03"],
        ["truncf", "fastmath<ninf>", "1.0e9", "f32", "f16", "poison"],
        ["bitcast", "", "1.0", "f16", "i16", "15360"],
    ] {
        let op = format!("%r = arith.{name} %a {flags} : {from} to {to}");
        assert_eq!(evaluate(from, [input; 2], &op, to), expected, "{op}");
    }
}

#[test]
fn only_the_exponent_of_a_scale_counts() {
    let extend = "%r = arith.scaling_extf %a, %b : f16, f16 to f32";
    assert_eq!(evaluate("f16", ["1.5", "7.0"], extend, "f32"), "6.000000e+00");
    let truncate = "%r = arith.scaling_truncf %a, %b : f32, f32 to f4E2M1FN";
    assert_eq!(evaluate("f32", ["6.0", "4.0"], truncate, "f4E2M1FN"), "1.500000e+00");
}

#[test]
fn select_ignores_what_it_does_not_pick() {
    let select = |condition| format!("%c = {condition}  %r = arith.select %c, %a, %b : vector<2xi1>, vector<2xi8>");
    let operands = ["dense<[1, 2]>", "poison"];
    let mask = select("arith.constant dense<[true, false]> : vector<2xi1>");
    assert_eq!(evaluate("vector<2xi8>", operands, &mask, "vector<2xi8>"), "[1, poison]");
    let poison = "%c = ub.poison : i1  %r = arith.select %c, %a, %b : i8";
    assert_eq!(evaluate("i8", ["1", "1"], poison, "i8"), "poison");
}
