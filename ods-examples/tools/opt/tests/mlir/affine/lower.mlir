// RUN: opdef-opt %s -lower-affine -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @nest
// CHECK: %[[END:.*]] = arith.minsi %arg1, %c8
// CHECK: scf.for %[[I:.*]] = %c0 to %[[END]] step %c2 {
// CHECK: %[[REST:.*]] = arith.remsi %[[I]], %c3
// CHECK: %[[MOD:.*]] = arith.select %{{.*}}, %{{.*}}, %[[REST]]
// CHECK: %[[HOLDS:.*]] = arith.cmpi eq, %[[MOD]], %c0
// CHECK: scf.if %[[HOLDS]] {
// CHECK: %[[PLACE:.*]] = arith.muli %[[I]], %c4 overflow<nsw>
// CHECK: memref.store %arg2, %arg0[%[[PLACE]]]
func.func @nest(%row: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] step 2 {
    affine.if affine_set<(i) : (i mod 3 == 0)>(%i) {
      affine.store %x, %row[%i * 4] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: @product
// CHECK: %[[ONE:.*]] = arith.constant 1.000000e+00 : f32
// CHECK: scf.parallel (%[[I:.*]]) = (%c0) to (%c4) step (%c1) init (%[[ONE]]) -> f32
// CHECK: %[[X:.*]] = memref.load %arg0[%[[I]]]
// CHECK: scf.reduce(%[[X]] : f32)
// CHECK: arith.mulf
func.func @product(%row: memref<4xf32>) -> f32 {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("mulf") -> f32 {
    %x = affine.load %row[%i] : memref<4xf32>
    affine.yield %x : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @transpose
// CHECK: %[[ROW:.*]] = arith.floordivsi %arg0, %c8
// CHECK: %[[COLUMN:.*]] = arith.select
// CHECK: %[[START:.*]] = arith.muli %[[COLUMN]], %arg1
// CHECK: arith.addi %[[START]], %[[ROW]]
func.func @transpose(%position: index, %rows: index) -> index {
  %cell:2 = affine.delinearize_index %position into (8) : index, index
  %0 = affine.linearize_index [%cell#1, %cell#0] by (%rows) : index
  return %0 : index
}

// -----

func.func @negative_divisor(%n: index) -> index {
  // expected-error @below {{division by non-positive value is not supported}}
  // expected-note @below {{while applying the pattern}}
  %0 = affine.apply affine_map<(n) -> (n floordiv -2)>(%n)
  return %0 : index
}

// -----

func.func @vectors(%row: memref<4xf32>) -> vector<4xf32> {
  // expected-error @below {{failed to legalize operation 'affine.vector_load'}}
  %0 = affine.vector_load %row[0] : memref<4xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
