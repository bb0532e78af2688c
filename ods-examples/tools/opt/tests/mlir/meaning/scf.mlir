// RUN: opdef-opt %s -canonicalize -verify-meaning -allow-unregistered-dialect | FileCheck %s

func.func private @show(i3)

// CHECK-LABEL: func @negated_condition
// CHECK-NEXT: scf.if %arg0
// CHECK-NEXT: call @show(%arg2)
func.func @negated_condition(%flag: i1, %a: i3, %b: i3) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  scf.if %not {
    func.call @show(%a) : (i3) -> ()
  } else {
    func.call @show(%b) : (i3) -> ()
  }
  return
}

// CHECK-LABEL: func @consecutive_ifs
// CHECK: scf.if
// CHECK-NOT: scf.if
func.func @consecutive_ifs(%flag: i1, %a: i3, %b: i3) -> i3 {
  %x = scf.if %flag -> i3 {
    %sum = arith.addi %a, %b : i3
    scf.yield %sum : i3
  } else {
    scf.yield %a : i3
  }
  scf.if %flag {
    func.call @show(%x) : (i3) -> ()
  }
  return %x : i3
}

// CHECK-LABEL: func @nested_ifs
// CHECK: arith.select
func.func @nested_ifs(%outer: i1, %inner: i1, %a: i3) {
  scf.if %outer {
    scf.if %inner {
      func.call @show(%a) : (i3) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @known_condition
// CHECK-NOT: arith.select
func.func @known_condition(%flag: i1, %a: i3, %b: i3) {
  scf.if %flag {
    %chosen = arith.select %flag, %a, %b : i3
    func.call @show(%chosen) : (i3) -> ()
  } else {
  }
  return
}

// CHECK-LABEL: func @outer_values
// CHECK-NOT: scf.if
func.func @outer_values(%flag: i1, %a: i3, %b: i3) -> (i3, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %r:3 = scf.if %flag -> (i3, i1, i1) {
    scf.yield %a, %true, %false : i3, i1, i1
  } else {
    scf.yield %b, %false, %true : i3, i1, i1
  }
  return %r#0, %r#1, %r#2 : i3, i1, i1
}

// CHECK-LABEL: func @folded_in_the_regions
// CHECK-NOT: scf.if
func.func @folded_in_the_regions(%flag: i1, %a: i3) -> (i1, i1, i3) {
  %r:3 = scf.if %flag -> (i1, i1, i3) {
    %true = arith.cmpi eq, %a, %a : i3
    %false = arith.cmpi ne, %a, %a : i3
    scf.yield %true, %false, %a : i1, i1, i3
  } else {
    %true = arith.cmpi eq, %a, %a : i3
    %false = arith.cmpi ne, %a, %a : i3
    scf.yield %false, %true, %a : i1, i1, i3
  }
  return %r#0, %r#1, %r#2 : i1, i1, i3
}

// CHECK-LABEL: func @known_region
// CHECK-NEXT: call @show(%arg1)
func.func @known_region(%a: i3, %b: i3) {
  %false = arith.constant false
  scf.if %false {
    func.call @show(%a) : (i3) -> ()
  } else {
    func.call @show(%b) : (i3) -> ()
  }
  return
}

// CHECK-LABEL: func @unused_results
// CHECK-NOT: arith.
func.func @unused_results(%flag: i1, %case: index, %a: i3) -> (i3, i3, i3) {
  %x:2 = scf.if %flag -> (i3, i3) {
    func.call @show(%a) : (i3) -> ()
    %square = arith.muli %a, %a : i3
    scf.yield %a, %square : i3, i3
  } else {
    scf.yield %a, %a : i3, i3
  }
  %y:2 = scf.index_switch %case -> i3, i3
  case 1 {
    func.call @show(%a) : (i3) -> ()
    %square = arith.muli %a, %a : i3
    scf.yield %a, %square : i3, i3
  }
  default {
    scf.yield %a, %a : i3, i3
  }
  %z:2 = scf.execute_region -> (i3, i3) no_inline {
    func.call @show(%a) : (i3) -> ()
    %square = arith.muli %a, %a : i3
    scf.yield %a, %square : i3, i3
  }
  return %x#0, %y#0, %z#0 : i3, i3, i3
}

func.func private @draw() -> i3

// CHECK-LABEL: func @twin_results
// CHECK-NOT: (i3, i3) {
func.func @twin_results(%flag: i1, %case: index, %a: i3) -> (i3, i3, i3, i3, i3, i3) {
  %x:2 = scf.if %flag -> (i3, i3) {
    %drawn = func.call @draw() : () -> i3
    scf.yield %drawn, %drawn : i3, i3
  } else {
    scf.yield %a, %a : i3, i3
  }
  %y:2 = scf.index_switch %case -> i3, i3
  case 1 {
    %drawn = func.call @draw() : () -> i3
    scf.yield %drawn, %drawn : i3, i3
  }
  default {
    scf.yield %a, %a : i3, i3
  }
  %z:2 = scf.execute_region -> (i3, i3) no_inline {
    %drawn = func.call @draw() : () -> i3
    scf.yield %drawn, %drawn : i3, i3
  }
  return %x#0, %x#1, %y#0, %y#1, %z#0, %z#1 : i3, i3, i3, i3, i3, i3
}

// CHECK-LABEL: func @trivial_loops
// CHECK-NOT: scf.for
func.func @trivial_loops(%a: i3) -> (i3, i3) {
  %1 = arith.constant 1 : i3
  %2 = arith.constant 2 : i3
  %3 = arith.constant 3 : i3
  %once = scf.for %i = %1 to %3 step %2 iter_args(%x = %a) -> i3 : i3 {
    %sum = arith.addi %x, %i : i3
    scf.yield %sum : i3
  }
  %never = scf.for %i = %3 to %1 step %1 iter_args(%x = %a) -> i3 : i3 {
    %sum = arith.addi %x, %i : i3
    scf.yield %sum : i3
  }
  return %once, %never : i3, i3
}

// CHECK-LABEL: func @needless_carried_values
// CHECK: iter_args(%{{[^ ]*}} = %arg1) -> (i3)
func.func @needless_carried_values(%end: i3, %a: i3, %b: i3) -> (i3, i3, i3) {
  %0 = arith.constant 0 : i3
  %1 = arith.constant 1 : i3
  %r:4 = scf.for %i = %0 to %end step %1 iter_args(%x = %a, %twin = %a, %same = %b, %dead = %b) -> (i3, i3, i3, i3) : i3 {
    %sum = arith.addi %x, %same : i3
    %next = arith.xori %sum, %i : i3
    scf.yield %next, %next, %same, %i : i3, i3, i3, i3
  }
  return %r#0, %r#1, %r#2 : i3, i3, i3
}

// CHECK-LABEL: func @cast_carried_tensor
// CHECK: iter_args({{.*}}) -> (tensor<2xi3>)
func.func @cast_carried_tensor(%pair: tensor<2xi3>, %a: i3) -> tensor<?xi3> {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %any = tensor.cast %pair : tensor<2xi3> to tensor<?xi3>
  %r = scf.for %i = %0 to %2 step %1 iter_args(%t = %any) -> tensor<?xi3> {
    %next = tensor.insert %a into %t[%i] : tensor<?xi3>
    scf.yield %next : tensor<?xi3>
  }
  return %r : tensor<?xi3>
}

// CHECK-LABEL: func @executed_regions
// CHECK-NOT: scf.execute_region
func.func @executed_regions(%flag: i1, %a: i3, %b: i3) -> i3 {
  %x = scf.execute_region -> i3 {
    %sum = arith.addi %a, %b : i3
    scf.yield %sum : i3
  }
  %y = scf.execute_region -> i3 {
    cf.cond_br %flag, ^yes, ^no
  ^yes:
    func.call @show(%a) : (i3) -> ()
    scf.yield %x : i3
  ^no:
    scf.yield %b : i3
  }
  return %y : i3
}

// CHECK-LABEL: func @known_case
// CHECK-NEXT: return %arg1
func.func @known_case(%a: i3, %b: i3) -> i3 {
  %case = arith.constant 4294967297 : index
  %r = scf.index_switch %case -> i3
  case 1 {
    scf.yield %a : i3
  }
  default {
    scf.yield %b : i3
  }
  return %r : i3
}

// CHECK-LABEL: func @known_in_the_body
// CHECK: } do {
// CHECK-NOT: arith.cmpi
// CHECK-NOT: arith.select
func.func @known_in_the_body(%a: i3, %end: i3) -> i3 {
  %1 = arith.constant 1 : i3
  %r:2 = scf.while (%x = %a) : (i3) -> (i3, i1) {
    %below = arith.cmpi ult, %x, %end : i3
    scf.condition(%below) %x, %below : i3, i1
  } do {
  ^body(%y: i3, %passed: i1):
    %reached = arith.cmpi uge, %y, %end : i3
    %step = arith.select %reached, %end, %1 : i3
    %sum = arith.addi %y, %step : i3
    %next = arith.select %passed, %sum, %a : i3
    scf.yield %next : i3
  }
  return %r#0 : i3
}

// CHECK-LABEL: func @swapped_arguments
// CHECK: scf.while (%[[X:.*]] = %arg0, %[[Y:.*]] = %arg1)
// CHECK: scf.condition(%{{.*}}) %[[X]], %[[Y]]
func.func @swapped_arguments(%a: i3, %b: i3) -> (i3, i3) {
  %1 = arith.constant 1 : i3
  %r:2 = scf.while (%x = %a, %y = %b) : (i3, i3) -> (i3, i3) {
    %below = arith.cmpi ult, %x, %y : i3
    scf.condition(%below) %y, %x : i3, i3
  } do {
  ^body(%high: i3, %low: i3):
    %up = arith.addi %low, %1 : i3
    %down = arith.subi %high, %1 : i3
    scf.yield %up, %down : i3, i3
  }
  return %r#0, %r#1 : i3, i3
}

// CHECK-LABEL: func @guarded_ops
// CHECK: } do {
// CHECK: call @show
func.func @guarded_ops(%a: i3, %end: i3) -> i3 {
  %1 = arith.constant 1 : i3
  %r = scf.while (%x = %a) : (i3) -> i3 {
    %below = arith.cmpi ult, %x, %end : i3
    %next = scf.if %below -> i3 {
      func.call @show(%x) : (i3) -> ()
      %up = arith.addi %x, %1 : i3
      scf.yield %up : i3
    } else {
      scf.yield %x : i3
    }
    scf.condition(%below) %next : i3
  } do {
  ^body(%y: i3):
    scf.yield %y : i3
  }
  return %r : i3
}

// CHECK-LABEL: func @needless_while_values
// CHECK: : (i3) -> i3
func.func @needless_while_values(%a: i3, %end: i3) -> (i3, i3, i3) {
  %1 = arith.constant 1 : i3
  %r:4 = scf.while (%x = %a, %same = %end, %dead = %a) : (i3, i3, i3) -> (i3, i3, i3, i3) {
    %below = arith.cmpi ult, %x, %same : i3
    %square = arith.muli %x, %x : i3
    scf.condition(%below) %x, %x, %end, %square : i3, i3, i3, i3
  } do {
  ^body(%y: i3, %twin: i3, %outer: i3, %unused: i3):
    %up = arith.addi %twin, %1 : i3
    scf.yield %up, %end, %y : i3, i3, i3
  }
  return %r#0, %r#1, %r#2 : i3, i3, i3
}

// CHECK-LABEL: func @parallel_loops
// CHECK: scf.parallel (%{{[^,]*}}, %{{[^,]*}}) =
// CHECK-NOT: scf.parallel
func.func @parallel_loops(%cube: memref<2x2x2xi3>, %a: i3) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  scf.parallel (%i, %once) = (%0, %1) to (%2, %2) step (%1, %1) {
    scf.parallel (%j) = (%0) to (%2) step (%1) {
      memref.store %a, %cube[%i, %once, %j] : memref<2x2x2xi3>
    }
  }
  return
}

// CHECK-LABEL: func @forall
// CHECK: scf.forall (%{{[^,]*}}) in (2) shared_outs(%{{[^ ]*}} = %arg0) -> (tensor<2xi3>)
func.func @forall(%pair: tensor<2xi3>, %kept: tensor<2xi3>, %one: tensor<1xi3>) -> (tensor<?xi3>, tensor<2xi3>) {
  %2 = arith.constant 2 : index
  %any = tensor.cast %pair : tensor<2xi3> to tensor<?xi3>
  %r:2 = scf.forall (%i, %once) in (%2, 1) shared_outs(%out = %any, %idle = %kept) -> (tensor<?xi3>, tensor<2xi3>) {
    %at = arith.addi %i, %once : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%at] [1] [1] : tensor<1xi3> into tensor<?xi3>
    }
  }
  return %r#0, %r#1 : tensor<?xi3>, tensor<2xi3>
}

// CHECK-LABEL: func @mapped_forall
// CHECK: scf.forall (%[[I:.*]]) in (1)
// CHECK-NOT: %[[I]]
func.func @mapped_forall(%row: memref<2xi3>, %a: i3) {
  scf.forall (%i) in (1) {
    memref.store %a, %row[%i] : memref<2xi3>
  } {mapping = [#gpu.thread<x>]}
  return
}
