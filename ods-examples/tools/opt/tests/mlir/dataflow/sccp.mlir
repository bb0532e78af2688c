// RUN: opdef-opt %s -split-input-file -allow-unregistered-dialect -sccp | FileCheck %s

// The value is constant only because the edge that would change it is never taken.
// CHECK-LABEL: func @conditional
// CHECK: return %c1_i8
func.func @conditional(%p: i1) -> i8 {
  %one = arith.constant 1 : i8
  cf.br ^loop(%one : i8)
^loop(%x: i8):
  %same = arith.cmpi eq, %x, %one : i8
  %more = arith.addi %x, %one : i8
  cf.cond_br %same, ^latch, ^loop(%more : i8)
^latch:
  cf.cond_br %p, ^loop(%x : i8), ^exit
^exit:
  return %x : i8
}

// -----

// CHECK-LABEL: func private @hidden
// CHECK: return %c7_i8
func.func private @hidden(%x: i8) -> i8 { return %x : i8 }
// CHECK-LABEL: func private @escapes
// CHECK: return %arg0
func.func private @escapes(%x: i8) -> i8 { return %x : i8 }
// CHECK-LABEL: func @public
// CHECK: return %arg0
func.func @public(%x: i8) -> i8 { return %x : i8 }
func.func @caller() -> ((i8) -> i8) {
  %seven = arith.constant 7 : i8
  %a = call @hidden(%seven) : (i8) -> i8
  %b = call @escapes(%a) : (i8) -> i8
  %c = call @public(%a) : (i8) -> i8
  %f = constant @escapes : (i8) -> i8
  return %f : (i8) -> i8
}

// -----

// The linker may pick another body.
llvm.func weak @replaceable() -> i8 {
  %one = llvm.mlir.constant(1 : i8) : i8
  llvm.return %one : i8
}
// CHECK-LABEL: func @linked
// CHECK-NEXT: %[[R:.*]] = llvm.call
// CHECK-NEXT: llvm.return %[[R]]
llvm.func @linked() -> i8 {
  %r = llvm.call @replaceable() : () -> i8
  llvm.return %r : i8
}

// -----

// A value on a cycle of a graph region still reaches the callee.
// CHECK-LABEL: func private @fed_by_a_cycle
// CHECK: return %arg0
func.func private @fed_by_a_cycle(%x: i8) -> i8 { return %x : i8 }
%one = arith.constant 1 : i8
%state = arith.addi %state, %one : i8
%a = func.call @fed_by_a_cycle(%state) : (i8) -> i8
%b = func.call @fed_by_a_cycle(%one) : (i8) -> i8

// -----

// CHECK-LABEL: func @shared_output
// CHECK: %[[R:.*]] = scf.forall
// CHECK: return %[[R]]
func.func @shared_output(%part: tensor<1xi8>) -> tensor<2xi8> {
  %zeros = arith.constant dense<0> : tensor<2xi8>
  %r = scf.forall (%i) in (2) shared_outs(%out = %zeros) -> tensor<2xi8> {
    scf.forall.in_parallel { tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi8> into tensor<2xi8> }
  }
  return %r : tensor<2xi8>
}

// -----

// An op that folds only in part still tells of its constant results.
// CHECK-LABEL: func @static_size
// CHECK: return %c8, %{{.*}}offset
func.func @static_size(%m: memref<4xf32, strided<[1], offset: ?>>) -> (index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    : memref<4xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
  %twice = arith.addi %size, %size : index
  return %twice, %offset : index, index
}
