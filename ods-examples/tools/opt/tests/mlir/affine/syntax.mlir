// RUN: opdef-opt %s -mlir-print-local-scope | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt -mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @bounds
func.func @bounds(%n: index, %m: index) {
  // CHECK: affine.for %arg2 = -2 to %arg0 step 3 {
  affine.for %i = affine_map<() -> (-2)>() to affine_map<()[s] -> (s)>()[%n] step 3 {
    // CHECK: = max affine_map<(d0) -> (d0, 0)>(%arg2) to affine_map<(d0)[s0] -> (d0 + s0)>(%arg2)[%arg1] {
    // CHECK-NEXT: } {unroll}
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i)[s] -> (i + s)>(%i)[%m] step 1 {
      affine.yield
    } {unroll}
  }
  // CHECK: affine.parallel (%arg2, %arg3) = (max(%arg0, 0), %arg1) to (symbol(%arg0), %arg0 + 1) step (1, 4) {
  affine.parallel (%i, %j) = (max(%n, 0), %m) to (min(symbol(%n)), 1 + %n) step (1, 2 * 2) {}
  return
}

// CHECK-LABEL: @transfer
func.func @transfer(%a: memref<8x8xi8>, %tag: memref<i32>, %i: index, %n: index) {
  // CHECK: affine.dma_start %arg0[%arg2, %arg2 * 2], %arg0[0, symbol(%arg3)], %arg1[], %arg3, %arg2, %arg3 :
  affine.dma_start %a[%i, %i + %i], %a[0, symbol(%n)], %tag[], %n, %i, %n : memref<8x8xi8>, memref<8x8xi8>, memref<i32>
  // CHECK: affine.prefetch %arg0[%arg2, 1], write, locality<0>, instr : memref<8x8xi8>
  affine.prefetch %a[%i, 1], write, locality<0>, instr : memref<8x8xi8>
  return
}

// CHECK-LABEL: @symbols_made_in_a_loop
func.func @symbols_made_in_a_loop(%n: index, %row: memref<?xi8>) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %rest = arith.remsi %n, %n : index
    %part = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%n, %rest]
    %buffer = memref.alloc(%part) : memref<?xi8>
    %size = memref.dim %buffer, %zero : memref<?xi8>
    // CHECK: affine.load %arg1[%arg2 + symbol(%dim)]
    affine.load %row[%i + symbol(%size)] : memref<?xi8>
  }
  return
}

// CHECK-LABEL: @numbered_twice
// CHECK: affine.load %arg0[%0#1, %0#1]
func.func @numbered_twice(%m: memref<4x4xi8>, %i: index) -> i8 {
  %at:2 = affine.delinearize_index %i into (4) : index, index
  %element = affine.load %m[%at#1, %at#1] : memref<4x4xi8>
  return %element : i8
}
