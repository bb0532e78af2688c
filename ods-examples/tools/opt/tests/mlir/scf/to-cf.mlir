// RUN: opdef-opt %s -allow-unregistered-dialect -convert-scf-to-cf -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @loop_with_choice
// CHECK-NEXT:   cf.br ^bb1(%arg0, %arg1 : i8, f32)
// CHECK-NEXT: ^bb1(%0: i8, %1: f32):
// CHECK-NEXT:   %2 = arith.cmpi ult, %0, %arg0
// CHECK-NEXT:   cf.cond_br %2, ^bb2, ^bb7
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   cf.cond_br %arg2, ^bb3, ^bb4
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   cf.br ^bb5(%1 : f32)
// CHECK-NEXT: ^bb4:
// CHECK-NEXT:   cf.br ^bb5(%arg1 : f32)
// CHECK-NEXT: ^bb5(%3: f32):
// CHECK-NEXT:   cf.br ^bb6
// CHECK-NEXT: ^bb6:
// CHECK-NEXT:   %4 = arith.addi %0, %arg0
// CHECK-NEXT:   cf.br ^bb1(%4, %3 : i8, f32)
// CHECK-NEXT: ^bb7:
// CHECK-NEXT:   return %1
func.func @loop_with_choice(%n: i8, %x: f32, %flag: i1) -> f32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%carried = %x) -> f32 : i8 {
    %next = scf.if %flag -> f32 { scf.yield %carried : f32 } else { scf.yield %x : f32 }
    scf.yield %next : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @do_while
// CHECK:      ^bb1(%0: i1):
// CHECK-NEXT:   %1 = "my.step"(%0)
// CHECK-NEXT:   cf.cond_br %0, ^bb1(%1 : i1), ^bb2
// CHECK:        return %1
func.func @do_while(%flag: i1) -> i1 {
  %0 = scf.while (%go = %flag) : (i1) -> i1 {
    %next = "my.step"(%go) : (i1) -> i1
    scf.condition(%go) %next : i1
  } do {
  ^body(%passed: i1):
    scf.yield %passed : i1
  }
  return %0 : i1
}

// CHECK-LABEL: @reduction
// CHECK:      ^bb1(%0: index, %1: index):
// CHECK:        %3 = arith.muli %1, %0
// CHECK-NEXT:   %4 = arith.addi %0, %arg0
// CHECK-NEXT:   cf.br ^bb1(%4, %3 : index, index)
func.func @reduction(%n: index) -> index {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^combine(%a: index, %b: index):
      %product = arith.muli %a, %b : index
      scf.reduce.return %product : index
    }
  }
  return %0 : index
}

// -----

func.func @shared_tensors_stay(%tensor: tensor<2xf32>) {
  // expected-error @below {{failed to legalize operation 'scf.forall' that was explicitly marked illegal}}
  %0 = scf.forall (%i) in (2) shared_outs(%shared = %tensor) -> tensor<2xf32> {}
  return
}
