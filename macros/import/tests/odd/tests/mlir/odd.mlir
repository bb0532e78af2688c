// RUN: odd %s -split-input-file -verify-diagnostics -trivial-dce -symbol-dce | FileCheck %s

// CHECK-LABEL: @kept_text
// CHECK-SAME: !odd.mesh<ring 4, [a]>, %arg1: memref<2x!odd.cell<f32>>, %arg2: !async.future<!odd.mesh>, %arg3: !odd.handle<16>
// CHECK-SAME: a = #odd.chain<next = <>>, b = #odd<note of 1> : i8, c = #odd.tile<rowCount = 2, self = f16>
!element = f32
func.func @kept_text(%a: !odd.mesh<ring 4, [a]>, %b: memref<2x!odd.cell<!element>>, %c: !async.future<!odd.mesh>,
                     %d: !odd.handle<0x10>)
    attributes {a = #odd.chain<next = <>>, b = #odd<note of 1> : i8, c = #odd.tile<self = f16, type = true, rowCount = 2>} {
  return
}

// -----

// CHECK-LABEL: @formats
func.func @formats(%m: tensor<2x2xi3>, %v: vector<8xi24>, %t: tuple<f16>, %i: i8, %f: !async.future<!odd.mesh>, %n: i32)
    -> (f16, i16) {
  // CHECK-NEXT: odd.limits %arg0, %arg1, %arg3 : tensor<2x2xi3>, vector<8xi24>, i8
  odd.limits %m, %v, %i {size = 4, option = 7 : i32, access = #odd.access<read|top>} : tensor<2x2xi3>, vector<8xi24>, i8
  // CHECK-NEXT: odd.properties eager <{limit = [2]}>
  "odd.properties"() <{count = 3, eager, limit = [2]}> : () -> ()
  // CHECK-NEXT: odd.properties <{count = 4 : i64}>
  "odd.properties"() <{count = 4, eager = false}> : () -> ()
  // CHECK-NEXT: %0 = odd.quad
  // CHECK-NEXT: "odd.quad"() : () -> vector<2x2xf32>
  %0 = "odd.quad"() : () -> vector<4xf32>
  %1 = "odd.quad"() : () -> vector<2x2xf32>
  // CHECK-NEXT: %2:2 = "odd.Self.names"
  %2:2 = "odd.Self.names"(%f, %n, %n, %n, %n, %n) <{twins = 1 : i32}> : (!async.future<!odd.mesh>, i32, i32, i32, i32, i32) -> (i32, i32)
  // CHECK-NEXT: odd.first
  // CHECK-NEXT: odd.sin
  // CHECK-NEXT: odd.widen
  %3 = odd.first %t : tuple<f16>
  %4 = odd.sin %3 : f16
  %5 = odd.widen %i : i8
  return %4, %5 : f16, i16
}

// -----

// CHECK-LABEL: @effects
// CHECK-NEXT: odd.scope {
// CHECK-NEXT: odd.store
// CHECK-NEXT: }
// CHECK-NEXT: "odd.peek"
// CHECK-NEXT: })
// CHECK-NEXT: return
func.func @effects(%buffer: memref<f32>, %x: f32) {
  odd.scope { odd.store %buffer : memref<f32> }
  odd.scope { %unused = odd.cos %x : f32 }
  "odd.peek"() ({}) : () -> ()
  return
}

// -----

// CHECK-LABEL: @graph
// CHECK: "odd.refused"
func.func @graph(%n: i32) {
  "odd.loop"() ({
    "odd.refused"(%n) <{b = 1 : i32}> : (i32) -> f32
    %a = odd.sin %b : f32
    %b = odd.cos %a : f32
  }) : () -> ()
  return
}

// -----

// CHECK: func.func private @named()
// CHECK-NEXT: func.func @refers
func.func private @named()
func.func private @quoted()
func.func @refers() attributes {a = #odd.link<@named, "@quoted">} {
  return
}

// -----

func.func @rank(%m: tensor<2xf32>, %v: vector<8xi8>, %i: i8) {
  // expected-error @below {{operand #0 must be 2D tensor of 32-bit float or prime values}}
  odd.limits %m, %v, %i : tensor<2xf32>, vector<8xi8>, i8
  return
}

// -----

func.func @length(%m: tensor<2x2xf32>, %v: vector<5xi8>, %i: i8) {
  // expected-error @below {{operand #1 must be}}
  odd.limits %m, %v, %i : tensor<2x2xf32>, vector<5xi8>, i8
  return
}

// -----

func.func @parent() {
  // expected-error @below {{expects parent op 'odd.scope'}}
  odd.yield
}
