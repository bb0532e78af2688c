// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: @branches
func.func @branches(%c: i1, %x: i8, %y: f32) {
  // CHECK-NEXT: cf.assert %arg0, "say \22why\22" {my.note}
  cf.assert %c, "say \"why\"" {my.note}
  // CHECK-NEXT: cf.cond_br %arg0 weights([3, 1]), ^bb1, ^bb2(%arg1, %arg2 : i8, f32)
  cf.cond_br %c weights([3, 1]), ^plain, ^pair(%x, %y : i8, f32)
^plain:
  // CHECK: cf.br ^bb2(%arg1, %arg2 : i8, f32) {my.note}
  cf.br ^pair(%x, %y : i8, f32) {my.note}
^pair(%a: i8, %b: f32):
  // CHECK: cf.switch %0 : i8, [
  // CHECK-NEXT: default: ^bb3,
  // CHECK-NEXT: 255: ^bb2(%0, %1 : i8, f32),
  // CHECK-NEXT: 4: ^bb1
  // CHECK-NEXT: ] {my.note}
  cf.switch %a : i8, [default: ^last, -1: ^pair(%a, %b : i8, f32), 4: ^plain] {my.note}
^last:
  // CHECK: default: ^bb1]
  cf.switch %x : i8, [default: ^plain]
}

// CHECK-LABEL: @numbered_default
// CHECK: default: ^bb1(%0#1 : i32)
func.func @numbered_default(%flag: i32) -> (i32, i32) {
  %pair:2 = call @numbered_default(%flag) : (i32) -> (i32, i32)
  cf.switch %flag : i32, [default: ^end(%pair#1 : i32)]
^end(%value: i32):
  return %value, %value : i32, i32
}
