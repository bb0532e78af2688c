//! Calls and branches.

use crate::run;

#[test]
fn a_fault_comes_with_the_call_stack() {
    let text = "func.func @inner() { ub.unreachable }
                func.func @outer() { %f = constant @inner : () -> ()
                  call_indirect %f() : () -> ()
                  return }
                func.func @main() { call @outer() : () -> ()
                  return }";
    let expected = "test:1:22: error: 'ub.unreachable' op has undefined behaviour: control reaches it\n\
                    test:3:19: note: called from\n\
                    test:5:37: note: called from";
    assert_eq!(run(text), expected);
}

#[test]
fn poison_may_be_passed_on_but_not_branched_on() {
    let passed = "func.func @main() -> i1 { %p = ub.poison : i1  cf.br ^out(%p : i1)  ^out(%r: i1): return %r : i1 }";
    assert_eq!(run(passed), "poison");
    let tested = "func.func @main() { %p = ub.poison : i1  cf.cond_br %p, ^out, ^out  ^out: return }";
    assert!(run(tested).ends_with("'cf.cond_br' op has undefined behaviour: it depends on poison"));
}

#[test]
fn endless_recursion_ends_at_the_limit_on_depth() {
    let error = run("func.func @main() { call @main() : () -> ()  return }");
    assert!(error.contains("calls and regions nest over 100000 deep"), "{error}");
    assert!(error.contains("99989 calls are left out here"), "{error}");
    assert_eq!(error.lines().count(), 12);
}

#[test]
fn a_function_without_a_body_cannot_be_run() {
    let error = run("func.func private @f()  func.func @main() { call @f() : () -> ()  return }");
    assert_eq!(error, "test:1:45: error: 'func.call' op cannot be interpreted: @f has no body");
}
