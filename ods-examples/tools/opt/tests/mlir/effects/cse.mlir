// RUN: opdef-opt %s -allow-unregistered-dialect -cse | FileCheck %s

// CHECK-LABEL: @dominance
// CHECK-NEXT: %0 = arith.addi
// CHECK: ^bb1:
// CHECK-NEXT: %1 = arith.muli %0, %0
// CHECK: ^bb2:
// CHECK-NEXT: %2 = arith.muli %0, %0
func.func @dominance(%a: i32, %b: i32, %c: i1) -> i32 {
  %sum = arith.addi %a, %b : i32
  cf.cond_br %c, ^left, ^right
^left:
  %swapped = arith.addi %b, %a : i32
  %x = arith.muli %sum, %swapped : i32
  return %x : i32
^right:
  %y = arith.muli %sum, %sum : i32
  return %y : i32
}

// The second read stands in for the third.
// CHECK-LABEL: @reads
// CHECK-NEXT: %0 = memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: %1 = memref.load
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: return %1, %1
func.func @reads(%m: memref<i32>, %other: memref<i32>) -> (i32, i32) {
  %a = memref.load %m[] : memref<i32>
  memref.store %a, %other[] : memref<i32>
  %b = memref.load %m[] : memref<i32>
  memref.dealloc %other : memref<i32>
  %c = memref.load %m[] : memref<i32>
  return %b, %c : i32, i32
}

// CHECK-LABEL: @regions
// CHECK: return %0, %0, %1
func.func @regions(%n: index, %x: i32) -> (i32, i32, i32) {
  %a = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i32 {
    %q = arith.addi %p, %x : i32
    scf.yield %q : i32
  }
  %b = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i32 {
    %q = arith.addi %x, %p : i32
    scf.yield %q : i32
  }
  %c = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i32 {
    %q = arith.addi %p, %x : i32
    scf.yield %p : i32
  }
  return %a, %b, %c : i32, i32, i32
}

// An unregistered op may be isolated from above.
// CHECK-LABEL: @unknown_holder
// CHECK-COUNT-2: arith.constant 5
func.func @unknown_holder() -> i32 {
  %outer = arith.constant 5 : i32
  "other.wrap"() ({
    %inner = arith.constant 5 : i32
    "other.use"(%inner) : (i32) -> ()
  }) : () -> ()
  return %outer : i32
}
