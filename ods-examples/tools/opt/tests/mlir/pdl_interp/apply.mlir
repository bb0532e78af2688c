// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -apply-pdl | FileCheck %s

// A second root is found among the users of what both use.
// CHECK-LABEL: @two_roots
// CHECK-NEXT: "t.lock"(%arg1)
// CHECK-NEXT: return
module @patterns {
  pdl.pattern : benefit(1) {
    %x = operand
    %lock = operation "t.lock"(%x : !pdl.value)
    %unlock = operation "t.unlock"(%x : !pdl.value)
    rewrite { erase %lock  erase %unlock }
  }
}
module @ir {
  func.func @two_roots(%a: i32, %b: i32) {
    "t.lock"(%a) : (i32) -> ()
    "t.lock"(%b) : (i32) -> ()
    "t.unlock"(%a) : (i32) -> ()
    return
  }
}

// -----

// CHECK-LABEL: @shared_types
// CHECK-NEXT: %0 = "t.copy"(%arg0) : (i32) -> f32
// CHECK-NEXT: return %arg0, %0
module @patterns {
  pdl.pattern : benefit(1) {
    %types = types
    %inputs = operands : %types
    %op = operation "t.copy"(%inputs : !pdl.range<value>) -> (%types : !pdl.range<type>)
    rewrite %op { replace %op with (%inputs : !pdl.range<value>) }
  }
}
module @ir {
  func.func @shared_types(%a: i32) -> (i32, f32) {
    %same = "t.copy"(%a) : (i32) -> i32
    %other = "t.copy"(%a) : (i32) -> f32
    return %same, %other : i32, f32
  }
}

// -----

// CHECK-LABEL: module @ir
// CHECK-NEXT: "t.keep"
// CHECK-NEXT: }
module @patterns {
  pdl_interp.func @matcher(%op: !pdl.operation) {
    pdl_interp.switch_result_count of %op to dense<[2]> : vector<1xi32>(^pair) -> ^end
  ^pair:
    pdl_interp.record_match @rewriters::@drop_with_users(%op : !pdl.operation) : benefit(1), loc([%op]) -> ^end
  ^end:
    pdl_interp.finalize
  }
  module @rewriters {
    pdl_interp.func @drop_with_users(%op: !pdl.operation) {
      %results = pdl_interp.get_results of %op : !pdl.range<value>
      %users = pdl_interp.get_users of %results : !pdl.range<value>
      pdl_interp.foreach %user : !pdl.operation in %users {
        pdl_interp.erase %user
        pdl_interp.continue
      } -> ^last
    ^last:
      pdl_interp.erase %op
      pdl_interp.finalize
    }
  }
}
module @ir {
  %pair:2 = "t.pair"() : () -> (i1, i1)
  "t.use"(%pair#0) : (i1) -> ()
  "t.keep"() : () -> ()
  "t.use"(%pair#1) : (i1) -> ()
}
