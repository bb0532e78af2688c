// RUN: opdef-opt %s -symbol-privatize=exclude=kept,absent -strip-debuginfo -mlir-print-debuginfo -mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not='.mlir'

// CHECK: func.func private @hidden(%arg0: i8 loc(unknown)) attributes {my.origin = loc("a.c":1:1)} {
// CHECK-NEXT: return loc(unknown)
func.func @hidden(%x: i8) attributes {my.origin = loc("a.c":1:1)} {
  return
}

// CHECK: func.func nested @kept()
func.func nested @kept()

// CHECK: module @inner attributes {sym_visibility = "private"} {
// CHECK-NEXT: func.func nested @deeper()
module @inner {
  func.func nested @deeper()
}
