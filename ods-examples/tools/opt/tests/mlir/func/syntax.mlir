// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK: func.func private @pair(i32 {my.tag}) -> (i32, f32 {my.unit = "m"})
func.func private @pair(i32 {my.tag}) -> (i32, f32 {my.unit = "m"})

// CHECK-LABEL: func.func @calls(%arg0: i32) -> f32 attributes {no_inline} {
func.func @calls(%x: i32) -> f32 attributes {no_inline} {
  // CHECK-NEXT: %0:2 = call @pair(%arg0) {no_inline} : (i32) -> (i32, f32)
  %a, %b = func.call @pair(%x) {no_inline} : (i32) -> (i32, f32)
  // CHECK-NEXT: %f = constant {my.note} @pair : (i32) -> (i32, f32)
  %callee = func.constant {my.note} @pair : (i32) -> (i32, f32)
  // CHECK-NEXT: %1:2 = call_indirect %f(%0#0) {arg_attrs = [{my.tag}]} : (i32) -> (i32, f32)
  %c:2 = func.call_indirect %callee(%a) {arg_attrs = [{my.tag}]} : (i32) -> (i32, f32)
  // CHECK-NEXT: return {my.last} %1#1 : f32
  func.return {my.last} %c#1 : f32
}
