// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics

module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32, %y: i32) {
    // expected-remark @below {{square}}
    %square = arith.muli %x, %x : i32
    %product = arith.muli %x, %y : i32
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      pdl.pattern @square : benefit(1) {
        %x = operand
        %type = type
        %op = operation "arith.muli"(%x, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
        rewrite %op with "transform.dialect"
      }
      sequence %scope : !transform.any_op failures(propagate) {
      ^bb0(%inner: !transform.any_op):
        %squares = pdl_match @square in %inner : (!transform.any_op) -> !pdl.operation
        transform.debug.emit_remark_at %squares, "square" : !pdl.operation
        // expected-error @below {{could not find pattern '@cube'}}
        %cubes = pdl_match @cube in %inner : (!transform.any_op) -> !transform.any_op
      }
    }
    transform.yield
  }
}
