//! Structured control flow.

use crate::run;

/// What a function gives whose `body` computes `%r` of type `ty`. `%c0` to `%c5` are indices.
fn result(body: &str, ty: &str) -> String {
    let constants: String = (0..=5).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
    run(&format!("func.func @main() -> {ty} {{\n{constants}{body}\nreturn %r : {ty} }}"))
}

/// The number of iterations of a loop over `i8`.
fn trips(sign: &str, [lower, upper, step]: [i32; 3]) -> String {
    let body = format!(
        "%lower = arith.constant {lower} : i8  %upper = arith.constant {upper} : i8  %step = arith.constant {step} : i8
         %r = scf.for {sign} %i = %lower to %upper step %step iter_args(%count = %c0) -> index : i8 {{
           %next = arith.addi %count, %c1 : index
           scf.yield %next : index
         }}"
    );
    result(&body, "index")
}

#[test]
fn a_loop_compares_with_its_own_signedness() {
    assert_eq!(trips("", [-100, 100, 25]), "8");
    assert_eq!(trips("unsigned", [-100, 100, 25]), "0");
    assert_eq!(trips("unsigned", [0, 200, 100]), "2");
    assert_eq!(trips("unsigned", [1, 100, 200]), "1");
    assert_eq!(trips("", [0, 7, 3]), "3");
}

#[test]
fn a_loop_that_runs_needs_a_positive_step_that_does_not_overflow() {
    assert_eq!(trips("", [3, 3, 0]), "0");
    assert!(trips("", [0, 3, -1]).ends_with("'scf.for' op has undefined behaviour: the step -1 is not positive"));
    assert!(trips("", [120, 127, 5]).ends_with("the induction variable overflows"));
    assert_eq!(trips("", [120, 127, 1]), "7");
}

#[test]
fn a_while_loop_gives_what_its_condition_passes_last() {
    let body = "%r = scf.while (%x = %c1) : (index) -> index {
                  %doubled = arith.addi %x, %x : index
                  %again = arith.cmpi ult, %x, %c5 : index
                  scf.condition(%again) %doubled : index
                } do { ^bb0(%y: index): scf.yield %y : index }";
    assert_eq!(result(body, "index"), "16");
}

#[test]
fn a_switch_compares_all_64_bits() {
    let switch = |index: i64| {
        let body = format!(
            "%index = arith.constant {index} : index
             %r = scf.index_switch %index -> index
             case 7 {{ scf.yield %c1 : index }} case -1 {{ scf.yield %c2 : index }} default {{ scf.yield %c3 : index }}"
        );
        result(&body, "index")
    };
    assert_eq!([7, -1, (1 << 32) + 7].map(switch), ["1", "2", "3"]);
}

#[test]
fn a_condition_must_not_be_poison() {
    let body = "%p = ub.poison : i1  %r = scf.if %p -> index { scf.yield %c0 : index } else { scf.yield %c0 : index }";
    assert!(result(body, "index").ends_with("'scf.if' op has undefined behaviour: it depends on poison"));
}

#[test]
fn a_reduction_takes_each_point_of_the_grid_once() {
    let body = "%r = scf.parallel (%i, %j) = (%c1, %c0) to (%c4, %c5) step (%c1, %c2) init (%c5) -> index {
                  %product = arith.muli %i, %j : index
                  scf.reduce(%product : index) {
                  ^bb0(%a: index, %b: index):
                    %sum = arith.addi %a, %b : index
                    scf.reduce.return %sum : index
                  }
                }";
    assert_eq!(result(body, "index"), (5 + (1 + 2 + 3) * (2 + 4)).to_string());
}

#[test]
fn threads_read_a_shared_tensor_as_it_was_before_the_loop() {
    let body = "%start = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
                %r = scf.forall (%i) in (3) shared_outs(%shared = %start) -> tensor<4xi8> {
                  %own = tensor.extract_slice %shared[%i] [1] [1] : tensor<4xi8> to tensor<1xi8>
                  %next = arith.addi %i, %c1 : index
                  scf.forall.in_parallel {
                    tensor.parallel_insert_slice %own into %shared[%next] [1] [1] : tensor<1xi8> into tensor<4xi8>
                  }
                }";
    assert_eq!(result(body, "tensor<4xi8>"), "[1, 1, 2, 3]");
}
