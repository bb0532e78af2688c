// RUN: opdef-opt %s -allow-unregistered-dialect -apply-pdl=patterns=%S/Inputs/rules.mlir | FileCheck %s

// CHECK-LABEL: @f
// CHECK-NEXT: "t.signal"
// CHECK-NEXT: return
func.func @f() {
  "t.noise"() : () -> ()
  "t.signal"() : () -> ()
  return
}
