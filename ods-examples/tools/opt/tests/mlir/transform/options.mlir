// RUN: opdef-opt %s -verify-diagnostics \
// RUN:   -transform-interpreter='entry-point=go debug-payload-root-tag=here debug-bind-trailing-args=func.return,^arith.constant,#4;5'

module attributes {transform.with_named_sequence} {
  func.func @elsewhere() {
    return
  }
  // expected-remark @below {{root}}
  func.func @tagged() attributes {transform.target_tag = "here"} {
    // expected-remark @below {{value}}
    // expected-note @below {{points to an op result #0}}
    %one = arith.constant 1 : i8
    // expected-remark @below {{4 : i64, 5 : i64}}
    return
  }
  transform.named_sequence @go(%root: !transform.any_op, %ends: !transform.any_op, %values: !transform.any_value, %numbers: !transform.param<i64>) {
    transform.debug.emit_remark_at %root, "root" : !transform.any_op
    transform.debug.emit_remark_at %values, "value" : !transform.any_value
    transform.debug.emit_param_as_remark %numbers at %ends : !transform.param<i64>, !transform.any_op
    transform.yield
  }
}
