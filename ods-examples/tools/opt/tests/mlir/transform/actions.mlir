// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// CHECK: [{{\[\[}} IR printer: before ]]]
// CHECK-NEXT: func.func @f({{.*}}) -> i32 {...}
// CHECK: func.func @f
// CHECK-NEXT: arith.muli %arg0, %arg0 {followed}
// CHECK-NEXT: scf.for
// CHECK-NOT: arith.subi
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32, %n: index) -> i32 {
    %r = scf.for %i = %n to %n step %n iter_args(%acc = %x) -> i32 {
      %a = arith.muli %x, %x : i32
      %b = arith.muli %x, %x : i32
      %dead = arith.subi %acc, %a : i32
      %deader = arith.subi %dead, %a : i32
      %next = arith.addi %acc, %b : i32
      scf.yield %next : i32
    }
    return %r : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %function {name = "before", skip_regions} : !transform.any_op
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %products : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_dce to %function : !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loop : !transform.any_op
    transform.verify %function : !transform.any_op
    transform.annotate %second "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// The handle to the second product follows it to the first.
// CHECK-LABEL: func.func @merged
// CHECK-NEXT: arith.muli %arg0, %arg0 {followed}
// CHECK-NEXT: return
module attributes {transform.with_named_sequence} {
  func.func @merged(%x: i32) -> (i32, i32) {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    return %a, %b : i32, i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %products : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_cse to %function : !transform.any_op
    transform.annotate %second "followed" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  func.func @lost(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    // expected-note @below {{[0] replacement value 0}}
    %square = arith.muli %x, %x : i32
    // expected-note @below {{[0] replaced op}}
    %same = arith.addi %square, %zero : i32
    return %same : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{this handle must be updated}}
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to find replacement op}}
    // expected-note @below {{ran out of suitable replacement values}}
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.annotate %sum "late" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{ancestor payload op}}
  func.func @consumed() {
    // expected-note @below {{nested payload op}}
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{handle to invalidated ops}}
    %end = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %rounds = transform.param.constant 2 : i64 -> !transform.param<i64>
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %new = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %rounds} to %function : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    transform.annotate %new "fine" : !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.annotate %end "stale" : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cannot apply transform to itself}}
    transform.apply_dce to %root : !transform.any_op
    transform.yield
  }
}
