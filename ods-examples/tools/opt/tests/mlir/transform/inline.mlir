// RUN: opdef-opt %s -inline | FileCheck %s

module attributes {transform.with_named_sequence} {
  transform.named_sequence @check(%op: !transform.any_op {transform.readonly}) {
    %parent = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %op, "has a parent" : !transform.any_op
    transform.yield
  }

  // Inlined here, the remark would come even after the failure before it.
  // CHECK-LABEL: @lenient(
  // CHECK-NEXT: transform.include @check
  transform.named_sequence @lenient(%op: !transform.any_op {transform.readonly}) {
    transform.include @check failures(propagate) (%op) : (!transform.any_op) -> ()
    transform.yield
  }

  // CHECK-LABEL: @main(
  // CHECK-NEXT: transform.include @lenient failures(suppress)
  // CHECK-NEXT: transform.get_parent_op
  // CHECK-NEXT: transform.debug.emit_remark_at
  // CHECK-NEXT: transform.foreach
  // CHECK: transform.include @check
  transform.named_sequence @main(%op: !transform.any_op {transform.readonly}) {
    transform.include @lenient failures(suppress) (%op) : (!transform.any_op) -> ()
    transform.include @check failures(propagate) (%op) : (!transform.any_op) -> ()
    transform.foreach %op : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.include @check failures(propagate) (%one) : (!transform.any_op) -> ()
    }
    transform.yield
  }
}
