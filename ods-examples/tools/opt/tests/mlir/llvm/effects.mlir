// RUN: opdef-opt %s -cse -loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @loads
llvm.func @loads(%p: !llvm.ptr) -> i32 {
  // CHECK-NEXT: %0 = llvm.load %arg0
  // CHECK-NEXT: llvm.load volatile
  // CHECK-NEXT: %2 = llvm.load %arg0
  // CHECK-NEXT: llvm.add %0, %0
  // CHECK-NEXT: llvm.add %3, %2
  %a = llvm.load %p : !llvm.ptr -> i32
  %b = llvm.load %p : !llvm.ptr -> i32
  %unused = llvm.load volatile %p : !llvm.ptr -> i32
  %c = llvm.load %p : !llvm.ptr -> i32
  %ab = llvm.add %a, %b : i32
  %abc = llvm.add %ab, %c : i32
  llvm.return %abc : i32
}

// CHECK-LABEL: @unused
llvm.func @unused(%x: f64) {
  // CHECK-NEXT: "~{memory}"
  // CHECK-NEXT: tonearest strict
  // CHECK-NEXT: llvm.return
  %0 = llvm.inline_asm "", "=r" : () -> i32
  llvm.inline_asm "", "~{memory}" : () -> ()
  %1 = llvm.intr.experimental.constrained.fptrunc %x tonearest ignore : f64 to f32
  %2 = llvm.intr.experimental.constrained.fptrunc %x tonearest strict : f64 to f32
  llvm.return
}

// CHECK-LABEL: @divisions
func.func @divisions(%n: index, %x: i8, %p: !llvm.ptr) {
  %ones = llvm.mlir.constant(-1 : i8) : i8
  %wraps_to_zero = llvm.mlir.constant(256 : i32) : i8
  // CHECK: llvm.urem %arg1, %0
  // CHECK-NEXT: scf.for
  // CHECK-NEXT: llvm.srem %arg1, %0
  // CHECK-NEXT: llvm.udiv
  // CHECK-NEXT: llvm.urem
  scf.for %i = %n to %n step %n {
    %a = llvm.urem %x, %ones : i8
    %b = llvm.srem %x, %ones : i8
    %c = llvm.udiv %x, %wraps_to_zero : i8
    %d = llvm.urem %x, %x : i8
    llvm.call %p(%a, %b, %c, %d) : !llvm.ptr, (i8, i8, i8, i8) -> ()
  }
  return
}
