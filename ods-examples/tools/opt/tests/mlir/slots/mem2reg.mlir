// RUN: opdef-opt %s -sroa -mem2reg -verify-meaning | FileCheck %s

// CHECK-LABEL: func @missing_else
// CHECK-NEXT: %[[R:.*]] = scf.if %arg0 -> (i3)
// CHECK-NEXT: scf.yield %arg2
// CHECK-NEXT: else
// CHECK-NEXT: scf.yield %arg1
// CHECK: return %[[R]]
func.func @missing_else(%p: i1, %a: i3, %b: i3) -> i3 {
  %x = memref.alloca() : memref<i3>
  memref.store %a, %x[] : memref<i3>
  scf.if %p { memref.store %b, %x[] : memref<i3> }
  %r = memref.load %x[] : memref<i3>
  return %r : i3
}

// The loop carries only the slot that it writes and that is read again.
// CHECK-LABEL: func @carried
// CHECK-NOT: memref
// CHECK: iter_args(%[[SUM:[a-z0-9]*]] = %arg0) -> (i3)
// CHECK-NEXT: arith.addi %[[SUM]], %arg1
func.func @carried(%a: i3, %b: i3) -> i3 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %m = memref.alloca() : memref<3xi3>
  memref.store %a, %m[%0] : memref<3xi3>
  memref.store %b, %m[%1] : memref<3xi3>
  scf.for %i = %0 to %2 step %1 {
    %sum = memref.load %m[%0] : memref<3xi3>
    %term = memref.load %m[%1] : memref<3xi3>
    %next = arith.addi %sum, %term : i3
    memref.store %next, %m[%0] : memref<3xi3>
    memref.store %next, %m[%2] : memref<3xi3>
  }
  %r = memref.load %m[%0] : memref<3xi3>
  return %r : i3
}

// CHECK-LABEL: func @pointer_in_a_slot
// CHECK-NEXT: return %arg0
func.func @pointer_in_a_slot(%a: i3) -> i3 {
  %x = memref.alloca() : memref<i3>
  %holder = memref.alloca() : memref<memref<i3>>
  memref.store %x, %holder[] : memref<memref<i3>>
  %alias = memref.load %holder[] : memref<memref<i3>>
  memref.store %a, %alias[] : memref<i3>
  %r = memref.load %x[] : memref<i3>
  return %r : i3
}

// CHECK-LABEL: func @unreachable_predecessor
// CHECK: %[[POISON:.*]] = ub.poison
// CHECK: cf.br ^{{.*}}(%[[POISON]] : i3)
func.func @unreachable_predecessor(%p: i1, %a: i3, %b: i3) -> i3 {
  %x = memref.alloca() : memref<i3>
  memref.store %a, %x[] : memref<i3>
  cf.cond_br %p, ^write, ^exit
^write:
  memref.store %b, %x[] : memref<i3>
  cf.br ^exit
^never:
  cf.br ^exit
^exit:
  %r = memref.load %x[] : memref<i3>
  return %r : i3
}

// CHECK-LABEL: func @written_in_a_loop_that_cannot_carry_it
// CHECK: memref.alloca
func.func @written_in_a_loop_that_cannot_carry_it(%a: i3) -> i3 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %x = memref.alloca() : memref<i3>
  scf.parallel (%i) = (%0) to (%1) step (%1) { memref.store %a, %x[] : memref<i3> }
  %r = memref.load %x[] : memref<i3>
  return %r : i3
}

// CHECK-LABEL: func @elements_that_alias
// CHECK: memref.alloca() : memref<2xi3, strided<[0]>>
func.func @elements_that_alias(%a: i3) {
  %1 = arith.constant 1 : index
  %x = memref.alloca() : memref<2xi3, strided<[0]>>
  memref.store %a, %x[%1] : memref<2xi3, strided<[0]>>
  return
}
