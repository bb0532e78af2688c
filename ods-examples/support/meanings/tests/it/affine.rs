//! Affine maps, grids, loops and accesses.

use crate::run;

const MAX: i64 = i64::MAX;
const MIN: i64 = i64::MIN;

/// Runs `body`, in which `%x0`, `%x1`, ... hold `inputs`, and returns the `count` indices `%r`.
fn compute(inputs: &[i64], body: &str, count: usize) -> String {
    let constant = |(n, value)| format!("%x{n} = arith.constant {value} : index\n");
    let constants: String = inputs.iter().enumerate().map(constant).collect();
    let results = (0..count).map(|n| format!("%r#{n}")).collect::<Vec<_>>().join(", ");
    let types = vec!["index"; count].join(", ");
    run(&format!("func.func @main() -> ({types}) {{ {constants} {body}\n return {results} : {types} }}"))
}

fn apply(expr: &str, a: i64, b: i64) -> String {
    compute(&[a, b], &format!("%r = affine.apply affine_map<(a)[b] -> ({expr})>(%x0)[%x1]"), 1)
}

#[track_caller]
fn assert_undefined(outcome: &str, reason: &str) {
    assert!(outcome.contains("has undefined behaviour") && outcome.contains(reason), "{outcome}");
}

#[test]
fn divisions_round_as_named_whatever_the_sign() {
    for (dividend, expected) in [(7, ["2", "3", "1"]), (-7, ["-3", "-2", "2"]), (-6, ["-2", "-2", "0"])] {
        assert_eq!(["a floordiv b", "a ceildiv b", "a mod b"].map(|expr| apply(expr, dividend, 3)), expected);
    }
    assert_eq!(apply("a ceildiv b", MIN, 2), (MIN / 2).to_string());
    assert_undefined(&apply("a mod b", 1, 0), "`mod` by 0");
    assert_undefined(&apply("a floordiv b", 1, -1), "`floordiv` by -1");
}

#[test]
fn only_results_and_dividends_must_fit() {
    assert_eq!(apply("a * 2 - b", MAX, MAX), MAX.to_string());
    assert_eq!(apply("a + b", MAX, 1), "poison");
    assert_eq!(apply("(a + b) floordiv 3", MAX, 1), "poison");
    assert_undefined(&apply("a floordiv (b + 1)", 1, MAX), "a divisor overflows");
}

#[test]
fn extrema_are_signed_and_pass_poison_on() {
    let extremum = |op, a| compute(&[a], &format!("%r = affine.{op} affine_map<(a) -> (4, a + 1, -2)>(%x0)"), 1);
    assert_eq!([extremum("min", 0), extremum("max", 0), extremum("max", 8)], ["-2", "4", "9"]);
    assert_eq!(extremum("min", MAX), "poison");
}

#[test]
fn the_outermost_coordinate_takes_the_sign_and_the_excess() {
    let split = |position, size| {
        compute(&[position, size], "%r:3 = affine.delinearize_index %x0 into (2, %x1, 5) : index, index, index", 3)
    };
    assert_eq!([split(22, 3), split(-1, 3), split(100, 3)], ["1, 1, 2", "-1, 2, 4", "6, 2, 0"]);
    assert_undefined(&split(1, 0), "not positive");
    assert_undefined(&split(1, MAX), "overflows");
}

#[test]
fn a_false_promise_of_disjoint_coordinates_gives_poison() {
    let join = |flag, row, column| {
        compute(&[row, column], &format!("%r = affine.linearize_index {flag} [%x0, %x1] by (4, 5) : index"), 1)
    };
    assert_eq!([join("", 2, 7), join("disjoint", 2, 3), join("disjoint", -1, 3)], ["17", "13", "-2"]);
    assert_eq!([join("disjoint", 2, 5), join("disjoint", 4, 0), join("", MAX, 0)], ["poison"; 3]);
}

#[test]
fn a_loop_runs_from_its_greatest_start_to_its_least_end() {
    let digits = |start, end| {
        let body = "%r = affine.for %i = max affine_map<()[s] -> (s, 1)>()[%x0]
                        to min affine_map<()[e] -> (e, 9)>()[%x1] step 3 iter_args(%seen = %x2) -> index {
                      %next = affine.apply affine_map<(seen, i) -> (seen * 10 + i)>(%seen, %i)
                      affine.yield %next : index
                    }";
        compute(&[start, end, 0], body, 1)
    };
    assert_eq!([digits(-5, 20), digits(2, 8), digits(5, 5)], ["147", "25", "0"]);
    let past_the_end = "affine.for %i = %x0 to %x1 step 2 {}  %r = arith.constant 0 : index";
    assert_undefined(&compute(&[MAX - 1, MAX], past_the_end, 1), "the last step overflows");
}

#[test]
fn a_condition_needs_all_its_constraints() {
    let choose = |a| {
        let body = "%r = affine.if affine_set<(a) : (a - 3 >= 0, a mod 2 == 0)>(%x0) -> index {
                      affine.yield %x1 : index } else { affine.yield %x2 : index }";
        compute(&[a, 1, 0], body, 1)
    };
    assert_eq!([choose(2), choose(3), choose(4)], ["0", "0", "1"]);
    assert_undefined(&choose(MIN), "overflows");
}

/// Reduces the first `count` of three `values`.
fn reduce(kind: &str, ty: &str, values: &str, count: usize) -> String {
    run(&format!(
        "memref.global constant @values : memref<3x{ty}> = dense<[{values}]>
         func.func @main() -> {ty} {{
           %values = memref.get_global @values : memref<3x{ty}>
           %r = affine.parallel (%i) = (0) to ({count}) reduce (\"{kind}\") -> {ty} {{
             %value = affine.load %values[%i] : memref<3x{ty}>
             affine.yield %value : {ty}
           }}
           return %r : {ty}
         }}"
    ))
}

#[test]
fn each_integer_reduction_starts_from_its_identity() {
    let rows = [
        ("addi", "0", "7"),
        ("muli", "1", "-72"),
        ("andi", "-1", "4"),
        ("ori", "0", "-1"),
        ("xori", "0", "-1"),
        ("maxs", "-128", "6"),
        ("mins", "127", "-3"),
        ("maxu", "0", "-3"),
        ("minu", "-1", "4"),
    ];
    for (kind, identity, all) in rows {
        assert_eq!([0, 3].map(|count| reduce(kind, "i8", "6, -3, 4", count)), [identity, all], "{kind}");
    }
    assert_eq!([0, 1, 2].map(|count| reduce("assign", "i8", "6, -3, 4", count)), ["poison", "6", "poison"]);
}

#[test]
fn only_maxnumf_and_minnumf_skip_a_nan() {
    let value = |kind, count| reduce(kind, "f32", "1.5, -4.0, 0x7FC00000", count).parse::<f32>().unwrap();
    assert_eq!([value("addf", 2), value("mulf", 2)], [-2.5, -6.0]);
    assert_eq!([value("maximumf", 0), value("minimumf", 0)], [f32::NEG_INFINITY, f32::INFINITY]);
    assert_eq!([value("maxnumf", 3), value("minnumf", 3)], [1.5, -4.0]);
    assert!([value("maximumf", 3), value("minimumf", 3), value("maxnumf", 0)].iter().all(|value| value.is_nan()));
}

#[test]
fn a_vector_covers_a_block_of_its_buffer() {
    let block = |row| {
        run(&format!(
            "func.func @main() -> vector<2x2xindex> {{
               %grid = memref.alloca() : memref<3x4xindex>
               affine.parallel (%i, %j) = (0, 0) to (3, 4) {{
                 %name = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
                 affine.store %name, %grid[%i, %j] : memref<3x4xindex>
               }}
               %pair = affine.vector_load %grid[0, 2] : memref<3x4xindex>, vector<2xindex>
               affine.vector_store %pair, %grid[2, 0] : memref<3x4xindex>, vector<2xindex>
               affine.prefetch %grid[9, 9], read, locality<0>, data : memref<3x4xindex>
               %block = affine.vector_load %grid[{row}, 1] : memref<3x4xindex>, vector<2x2xindex>
               return %block : vector<2x2xindex>
             }}"
        ))
    };
    assert_eq!(block(1), "[11, 12, 3, 22] of shape [2, 2]");
    assert_undefined(&block(2), "out of bounds");
}

#[test]
fn a_transfer_copies_consecutive_elements() {
    let text = "memref.global constant @far : memref<4xi8> = dense<[1, 2, 3, 4]>
                func.func @main() -> vector<3xi8> {
                  %far = memref.get_global @far : memref<4xi8>
                  %near = memref.alloca() : memref<3xi8>
                  %tag = memref.alloca() : memref<i32>
                  %two = arith.constant 2 : index
                  affine.dma_start %far[%two], %near[%two - 1], %tag[], %two : memref<4xi8>, memref<3xi8>, memref<i32>
                  affine.dma_wait %tag[], %two : memref<i32>
                  %all = affine.vector_load %near[0] : memref<3xi8>, vector<3xi8>
                  return %all : vector<3xi8>
                }";
    assert_eq!(run(text), "[poison, 3, 4]");
}
