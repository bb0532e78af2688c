// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize | FileCheck %s

// CHECK-LABEL: @assertions
// CHECK-NOT: always
// CHECK: cf.assert %false, "never"
func.func @assertions() {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "always"
  cf.assert %false, "never"
  return
}

// CHECK-LABEL: @constant_condition
// CHECK-NEXT: return %arg1
func.func @constant_condition(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^first, ^second(%b : i32)
^first:
  return %a : i32
^second(%x: i32):
  return %x : i32
}

// CHECK-LABEL: @detour
// CHECK-NEXT: cf.cond_br %arg0 weights([1, 2]), ^bb2(%arg2, %arg1 : i32, i32), ^bb1
func.func @detour(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c weights([1, 2]), ^swap(%a, %b : i32, i32), ^work
^swap(%x: i32, %y: i32):
  cf.br ^exit(%y, %x : i32, i32)
^work:
  %w = "my.work"() : () -> i32
  cf.br ^exit(%w, %w : i32, i32)
^exit(%p: i32, %q: i32):
  return %p, %q : i32, i32
}

// CHECK-LABEL: @endless_detour
// CHECK: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @endless_detour(%c: i1) {
  cf.cond_br %c, ^ping, ^exit
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
^exit:
  return
}

// CHECK-LABEL: @one_successor
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %arg1, %0
func.func @one_successor(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^exit(%a, %a : i32, i32), ^exit(%a, %b : i32, i32)
^exit(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

// CHECK-LABEL: @tested_twice
// CHECK: "my.use"(%true)
// CHECK-NEXT: "my.yes"
// CHECK-NOT: my.no
// CHECK: "my.use"(%false)
func.func @tested_twice(%c: i1) {
  cf.cond_br %c, ^again, ^other
^again:
  "my.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^yes, ^no
^yes:
  "my.yes"() : () -> ()
  return
^no:
  "my.no"() : () -> ()
  return
^other:
  "my.use"(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: @unreachable_side
// CHECK-NEXT: return
func.func @unreachable_side(%c: i1) {
  cf.cond_br %c, ^exit, ^never
^exit:
  return
^never:
  ub.unreachable
}

// CHECK-LABEL: @constant_flag
// CHECK-NEXT: return %arg1
func.func @constant_flag(%a: f32, %b: f32) -> f32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^exit(%a : f32), 255: ^exit(%b : f32)]
^exit(%x: f32):
  return %x : f32
}

// CHECK-LABEL: @needless_cases
// CHECK: default: ^bb1(%arg1 : f32),
// CHECK-NEXT: 3: ^bb1(%arg2 : f32)
// CHECK-NEXT: ]
func.func @needless_cases(%flag: i8, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i8, [default: ^exit(%a : f32), 1: ^exit(%a : f32), 2: ^detour, 3: ^exit(%b : f32)]
^detour:
  cf.br ^exit(%a : f32)
^exit(%x: f32):
  return %x : f32
}

// CHECK-LABEL: @switched_twice
// CHECK: "my.one"
// CHECK-NEXT: cf.br ^bb3(%arg2 : f32)
// CHECK: "my.other"
// CHECK-NEXT: cf.switch
// CHECK-NEXT: default: ^bb3(%arg1 : f32),
// CHECK-NEXT: 2: ^bb3(%arg2 : f32)
func.func @switched_twice(%flag: i8, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i8, [default: ^other, 1: ^one]
^one:
  "my.one"() : () -> ()
  cf.switch %flag : i8, [default: ^exit(%a : f32), 1: ^exit(%b : f32)]
^other:
  "my.other"() : () -> ()
  cf.switch %flag : i8, [default: ^exit(%a : f32), 1: ^exit(%b : f32), 2: ^exit(%b : f32)]
^exit(%x: f32):
  return %x : f32
}
