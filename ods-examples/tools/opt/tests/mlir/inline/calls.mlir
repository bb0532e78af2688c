// RUN: opdef-opt %s -allow-unregistered-dialect -inline=default-pipeline= | FileCheck %s --implicit-check-not=@gone

func.func private @gone_branching(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^early, ^late
^early:
  return %x : i32
^late:
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: func.func @twice
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: cf.br ^bb3(%arg1 : i32)
// CHECK: ^bb3(%1: i32):
// CHECK-NEXT: cf.cond_br %arg0, ^bb4, ^bb5
// CHECK: cf.br ^bb6(%1 : i32)
// CHECK: ^bb6(%3: i32):
// CHECK-NEXT: return %3
func.func @twice(%c: i1, %x: i32) -> i32 {
  %a = call @gone_branching(%c, %x) : (i1, i32) -> i32
  %b = call @gone_branching(%c, %a) : (i1, i32) -> i32
  return %b : i32
}

// CHECK-LABEL: func.func private @two_blocks
func.func private @two_blocks() {
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func private @foreign
func.func private @foreign() {
  "other.op"() : () -> ()
  return
}

// CHECK-LABEL: func.func private @recursive
func.func private @recursive() {
  call @recursive() : () -> ()
  return
}

// CHECK-LABEL: func.func private @named_in_unknown_op
func.func private @named_in_unknown_op() {
  return
}

// CHECK-LABEL: func.func @refused
// CHECK: func.call @two_blocks
// CHECK: call @foreign
// CHECK-NEXT: call @recursive
// CHECK-NEXT: "other.wrap"
func.func @refused(%c: i1) {
  scf.if %c {
    func.call @two_blocks() : () -> ()
  }
  call @foreign() : () -> ()
  call @recursive() : () -> ()
  call @named_in_unknown_op() : () -> ()
  "other.wrap"() ({
    "other.use"() {callee = @named_in_unknown_op} : () -> ()
  }) : () -> ()
  return
}
