// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize | FileCheck %s --check-prefixes=CHECK,NORMAL
// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize=region-simplify=aggressive | FileCheck %s --check-prefixes=CHECK,MERGED

// CHECK-LABEL: @unreachable
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @unreachable() {
  return
^round:
  %x = arith.addi %x, %x : i32
  "x.use"(%x) : (i32) -> ()
  cf.br ^round
}

// The counter feeds only itself.
// CHECK-LABEL: @dead_cycle
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "x.more"
// CHECK-NEXT: cf.cond_br %0, ^bb1, ^bb2
func.func @dead_cycle(%start: i32) {
  cf.br ^head(%start : i32)
^head(%count: i32):
  %next = arith.addi %count, %start : i32
  %more = "x.more"() : () -> i1
  cf.cond_br %more, ^head(%next : i32), ^exit
^exit:
  return
}

// CHECK-LABEL: @twins
// NORMAL: cf.cond_br %arg0, ^bb1, ^bb2
// MERGED-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// MERGED-NEXT: "x.use"(%0, %0)
// MERGED-NEXT: return
func.func @twins(%which: i1, %a: i32, %b: i32) {
  cf.cond_br %which, ^left, ^right
^left:
  "x.use"(%a, %a) : (i32, i32) -> ()
  return
^right:
  "x.use"(%b, %b) : (i32, i32) -> ()
  return
}

// An unknown branch cannot be given operands.
// CHECK-LABEL: @twins_behind_an_unknown_branch
// CHECK: return %arg0
// CHECK: return %arg1
func.func @twins_behind_an_unknown_branch(%a: i32, %b: i32) -> i32 {
  "x.branch"()[^left, ^right] : () -> ()
^left:
  return %a : i32
^right:
  return %b : i32
}

// CHECK-LABEL: @invariant_argument
// NORMAL: return %0
// MERGED: return %arg1
func.func @invariant_argument(%which: i1, %a: i32) -> i32 {
  cf.cond_br %which, ^side, ^exit(%a : i32)
^side:
  "x.work"() : () -> ()
  cf.br ^exit(%a : i32)
^exit(%same: i32):
  return %same : i32
}
