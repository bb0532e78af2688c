// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize | FileCheck %s

// CHECK-LABEL: @one_iteration
// CHECK-NEXT: %0 = "my.step"(%arg0, %arg1)
// CHECK-NEXT: return %0
func.func @one_iteration(%start: index, %x: f32) -> f32 {
  %four = arith.constant 4 : index
  %end = arith.addi %start, %four overflow<nsw> : index
  %0 = scf.for %i = %start to %end step %four iter_args(%carried = %x) -> f32 {
    %next = "my.step"(%i, %carried) : (index, f32) -> f32
    scf.yield %next : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @needless_carried_values
// CHECK-NEXT: %0 = scf.for {{.*}} iter_args(%arg4 = %arg1) -> (f32) {
// CHECK-NEXT:   %1 = "my.step"(%arg4, %arg4, %arg0)
// CHECK:      return %0, %0, %arg0
func.func @needless_carried_values(%n: index, %x: f32, %end: index) -> (f32, f32, index) {
  %0:3 = scf.for %i = %n to %end step %n iter_args(%a = %x, %twin = %x, %same = %n) -> (f32, f32, index) {
    %next = "my.step"(%a, %twin, %same) : (f32, f32, index) -> f32
    scf.yield %next, %next, %same : f32, f32, index
  }
  return %0#0, %0#1, %0#2 : f32, f32, index
}

// CHECK-LABEL: @selection
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %0, %arg0
func.func @selection(%flag: i1, %a: f32, %b: f32) -> (f32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0:2 = scf.if %flag -> (f32, i1) {
    scf.yield %a, %true : f32, i1
  } else {
    scf.yield %b, %false : f32, i1
  }
  return %0#0, %0#1 : f32, i1
}

// CHECK-LABEL: @opposite_conditions
// CHECK:      scf.if %arg0 {
// CHECK-NEXT:   "my.yes"(%true)
// CHECK-NEXT: } else {
// CHECK-NEXT:   "my.no"
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @opposite_conditions(%flag: i1) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  scf.if %flag { "my.yes"(%flag) : (i1) -> () }
  scf.if %not { "my.no"() : () -> () }
  return
}

// CHECK-LABEL: @nested_conditions
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %false
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT:   "my.both"
// CHECK-NEXT: }
func.func @nested_conditions(%a: i1, %b: i1) {
  scf.if %a {
    scf.if %b { "my.both"() : () -> () } else {}
  }
  return
}

// CHECK-LABEL: @known_choices
// CHECK-NEXT: "my.seven"
// CHECK-NEXT: return
func.func @known_choices() {
  %seven = arith.constant 7 : index
  %false = arith.constant false
  scf.if %false { "my.never"() : () -> () }
  scf.index_switch %seven
  case 7 {
    scf.execute_region {
      "my.seven"() : () -> ()
      scf.yield
    }
    scf.yield
  }
  default { "my.other"() : () -> () }
  return
}

// CHECK-LABEL: @guarded_body
// CHECK:      scf.condition(%{{.*}}) %arg2 : i32
// CHECK:      ^bb0(%arg2: i32):
// CHECK-NEXT:   %1 = "my.step"(%arg2, %true)
// CHECK-NEXT:   scf.yield %1
func.func @guarded_body(%start: i32, %limit: i32) -> i32 {
  %0 = scf.while (%i = %start) : (i32) -> i32 {
    %go = arith.cmpi slt, %i, %limit : i32
    %next = scf.if %go -> i32 {
      %again = arith.cmpi slt, %i, %limit : i32
      %stepped = "my.step"(%i, %again) : (i32, i1) -> i32
      scf.yield %stepped : i32
    } else {
      scf.yield %i : i32
    }
    scf.condition(%go) %next : i32
  } do {
  ^body(%passed: i32):
    scf.yield %passed : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @nested_grids
// CHECK:      scf.parallel (%arg1, %arg2) = (%c0, %c0) to (%arg0, %arg0) step (%c1, %c1) {
// CHECK-NEXT:   "my.visit"(%arg1, %c0, %arg2)
func.func @nested_grids(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %once) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      "my.visit"(%i, %once, %j) : (index, index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @threads
// CHECK:      scf.forall (%arg1) in (8) {
// CHECK-NEXT:   "my.visit"(%c0, %arg1, %arg0)
// CHECK:      return %arg0
func.func @threads(%tensor: tensor<8xf32>) -> tensor<8xf32> {
  %c8 = arith.constant 8 : index
  %0 = scf.forall (%once, %i) in (1, %c8) shared_outs(%shared = %tensor) -> tensor<8xf32> {
    "my.visit"(%once, %i, %shared) : (index, index, tensor<8xf32>) -> ()
  }
  return %0 : tensor<8xf32>
}
