// RUN: opdef-opt %s -inline=default-pipeline= | FileCheck %s

func.func @either(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}

func.func @kept() attributes {no_inline} {
  return
}

// CHECK-LABEL: @caller
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: cf.br ^bb3(%arg1 : i32)
// CHECK: cf.br ^bb3(%arg2 : i32)
// CHECK: call @either(%arg0, %0, %0) {no_inline}
// CHECK-NEXT: call @kept()
func.func @caller(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = call @either(%c, %x, %y) : (i1, i32, i32) -> i32
  %1 = call @either(%c, %0, %0) {no_inline} : (i1, i32, i32) -> i32
  call @kept() : () -> ()
  return %1 : i32
}
