// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// The first alternative fails, and its annotation goes with it.
// CHECK-LABEL: func.func private @tried() attributes {second}
module attributes {transform.with_named_sequence} {
  func.func private @tried()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %function : !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      transform.annotate %copy "first" : !transform.any_op
      transform.match.operation_empty %copy : !transform.any_op
    }, {
    ^bb0(%copy: !transform.any_op):
      transform.annotate %copy "second" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func private @a() attributes {after_failure, number = 1 : i64}
// CHECK-NEXT: func.func private @b() attributes {after_failure, number = 2 : i64}
module attributes {transform.with_named_sequence} {
  func.func private @a()
  func.func private @b()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %numbers = transform.merge_handles %one, %two, %two : !transform.param<i64>
    transform.foreach %functions, %numbers with_zip_shortest : !transform.any_op, !transform.param<i64> {
    ^bb0(%function: !transform.any_op, %number: !transform.param<i64>):
      transform.annotate %function "number" = %number : !transform.any_op, !transform.param<i64>
      transform.sequence %function : !transform.any_op failures(suppress) {
      ^bb0(%same: !transform.any_op):
        transform.match.operation_empty %same : !transform.any_op
        transform.annotate %same "after_failure" : !transform.any_op
      }
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{when applied to this matching payload}}
  // expected-remark @below {{still runs}}
  func.func private @f()
  transform.named_sequence @is_function(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["func.func"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  // expected-note @below {{failed action: operation is not empty}}
  transform.named_sequence @fails(%op: !transform.any_op {transform.readonly}) {
    transform.match.operation_empty %op : !transform.any_op
    transform.debug.emit_remark_at %op, "still runs" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{actions failed}}
    %same = transform.foreach_match in %root @is_function -> @fails : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
