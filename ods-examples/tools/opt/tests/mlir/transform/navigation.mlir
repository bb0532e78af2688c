// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics

module attributes {transform.with_named_sequence} {
  func.func @f(%v: vector<2xf32>, %n: index) {
    // expected-remark @below {{producer}}
    %sum = arith.addf %v, %v : vector<2xf32>
    // expected-remark @below {{loop}}
    scf.for %i = %n to %n step %n {
      // expected-remark @below {{user}}
      // expected-remark @below {{f32}}
      %square = arith.mulf %sum, %v : vector<2xf32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.get_producer_of_operand %product[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %sum, "producer" : !transform.any_op
    %users = transform.get_consumers_of_result %sum[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %users, "user" : !transform.any_op
    %loop = transform.get_parent_op %product : (!transform.any_op) -> !transform.any_op
    %loops = transform.structured.match interface{LoopLikeInterface} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles deduplicate %loop, %loops, %sum : !transform.any_op
    %kept = transform.select "scf.for" in %both : (!transform.any_op) -> !transform.any_op
    transform.match.operation_name %kept ["scf.for"] : !transform.any_op
    transform.debug.emit_remark_at %kept, "loop" : !transform.any_op
    %first = transform.get_operand %product[except(-1)] : (!transform.any_op) -> !transform.any_value
    %type = transform.get_type elemental %first : (!transform.any_value) -> !transform.type
    transform.debug.emit_param_as_remark %type at %product : !transform.type, !transform.any_op

    %pair = transform.merge_handles %sum, %product : !transform.any_op
    %seven = transform.param.constant 7 : i64 -> !transform.param<i64>
    %twice, %four = transform.replicate num(%pair) %seven, %pair : !transform.any_op, !transform.param<i64>, !transform.any_op
    // expected-remark @below {{twice 7 : i64, 7 : i64}}
    transform.debug.emit_param_as_remark %twice, "twice" : !transform.param<i64>
    %head, %rest = transform.split_handle %four {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %count = transform.num_associations %rest : (!transform.any_op) -> !transform.param<i64>
    // expected-error @below {{expected parameter to be greater than 7, got 3}}
    // expected-note @-2 {{value # 0 associated with the parameter}}
    transform.match.param.cmpi gt %count, %seven : !transform.param<i64>
    transform.yield
  }
}

// -----

// expected-note @below {{while considering positions}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{position overflow 0 (updated from 0) for maximum 0}}
    %none = transform.get_result %root[0] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

// expected-note @below {{payload operation}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{incompatible payload operation name expected func.func vs builtin.module}}
    %function = transform.cast %root : !transform.any_op to !transform.op<"func.func">
    transform.yield
  }
}
