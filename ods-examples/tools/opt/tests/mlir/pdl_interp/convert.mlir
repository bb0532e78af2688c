// RUN: opdef-opt %s -split-input-file -convert-pdl-to-pdl-interp | FileCheck %s

// What both patterns ask is asked once, and where they part there is a switch.
// CHECK-LABEL: module @shared
// CHECK: pdl_interp.check_operation_name of %arg0 is "t.cast"
// CHECK-NOT: pdl_interp.check_operation_name
// CHECK: pdl_interp.switch_type %{{.*}} to [i1, i8]
// CHECK-NOT: pdl_interp.check_
// CHECK: module @rewriters
// CHECK-NEXT: pdl_interp.func @to_bit(%arg0: !pdl.operation)
// CHECK: pdl_interp.func @pdl_generated_rewriter(%arg0: !pdl.operation)
module @shared {
  pdl.pattern @to_bit : benefit(1) {
    %type = type : i1
    %op = operation "t.cast" -> (%type : !pdl.type)
    rewrite %op { erase %op }
  }
  pdl.pattern : benefit(1) {
    %type = type : i8
    %op = operation "t.cast" -> (%type : !pdl.type)
    rewrite %op with "native"
  }
}

// -----

// CHECK-LABEL: module @inferred
// CHECK: %[[NEW:.*]] = pdl_interp.create_operation "arith.addi"(%arg0, %arg0 : !pdl.value, !pdl.value) -> <inferred>
// CHECK-NEXT: %[[RESULTS:.*]] = pdl_interp.get_results of %[[NEW]]
// CHECK-NEXT: pdl_interp.replace %arg1 with (%[[RESULTS]] : !pdl.range<value>)
module @inferred {
  pdl.pattern : benefit(1) {
    %x = operand
    %types = types
    %op = operation "t.double"(%x : !pdl.value) -> (%types : !pdl.range<type>)
    rewrite %op {
      %new = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value)
      replace %op with %new
    }
  }
}
