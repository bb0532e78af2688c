// RUN: opdef-opt %s -remove-dead-values -verify-meaning | FileCheck %s

// CHECK-LABEL: func private @recursive(%arg0: i1, %arg1: i3 {my.kept}) -> (i3 {my.kept})
// CHECK-NOT: arith.muli
func.func private @recursive(%idle: i3 {my.lost}, %again: i1, %x: i3 {my.kept}) -> (i3 {my.lost}, i3 {my.kept}) {
  %no = arith.constant false
  %square = arith.muli %idle, %idle : i3
  %r:2 = scf.if %again -> (i3, i3) {
    %s:2 = func.call @recursive(%square, %no, %x) : (i3, i1, i3) -> (i3, i3)
    scf.yield %s#0, %s#1 : i3, i3
  } else {
    scf.yield %square, %x : i3, i3
  }
  return %r#0, %r#1 : i3, i3
}

// CHECK-LABEL: func @public(%arg0: i3, %arg1: i1, %arg2: i3) -> i3
// CHECK-NEXT: call @recursive(%arg1, %arg2) : (i1, i3) -> i3
func.func @public(%idle: i3, %again: i1, %x: i3) -> i3 {
  %r:2 = call @recursive(%idle, %again, %x) : (i3, i1, i3) -> (i3, i3)
  return %r#1 : i3
}

// The second value is needed for the first, so its result stays too.
// CHECK-LABEL: func @carried
// CHECK: :2 = scf.for
// CHECK-NOT: arith.muli
func.func @carried(%x: i3, %n: i3) -> i3 {
  %1 = arith.constant 1 : i3
  %r:3 = scf.for %i = %1 to %n step %1 iter_args(%a = %x, %b = %1, %c = %x) -> (i3, i3, i3) : i3 {
    %square = arith.muli %c, %c : i3
    scf.yield %b, %i, %square : i3, i3, i3
  }
  return %r#0 : i3
}
