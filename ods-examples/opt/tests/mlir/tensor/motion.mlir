// RUN: opdef-opt %s -loop-invariant-code-motion | FileCheck %s

// With no trips this reads nothing, whatever %i is. Hoisted, the read could be far out of bounds.
// CHECK-LABEL: @unknown_index
// CHECK: scf.for
// CHECK-NEXT: tensor.extract
func.func @unknown_index(%t: tensor<4xf32>, %i: index, %trips: index, %out: memref<?xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %k = %zero to %trips step %one {
    %x = tensor.extract %t[%i] : tensor<4xf32>
    memref.store %x, %out[%k] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @constant_indices
// CHECK: tensor.extract %arg0[%c1]
// CHECK-NEXT: tensor.extract %arg2[]
// CHECK-NEXT: tensor.dim %arg1, %c0
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract %arg0[%c4]
// CHECK-NEXT: tensor.extract %arg1[%c0]
// CHECK-NEXT: tensor.dim %arg1, %c-1
func.func @constant_indices(%four: tensor<4xf32>, %any: tensor<?xf32>, %scalar: tensor<f32>, %trips: index) {
  %before = arith.constant -1 : index
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %past = arith.constant 4 : index
  scf.for %k = %zero to %trips step %one {
    %0 = tensor.extract %four[%past] : tensor<4xf32>
    %1 = tensor.extract %any[%zero] : tensor<?xf32>
    %2 = tensor.dim %any, %before : tensor<?xf32>
    %3 = tensor.extract %four[%one] : tensor<4xf32>
    %4 = tensor.extract %scalar[] : tensor<f32>
    %5 = tensor.dim %any, %zero : tensor<?xf32>
  }
  return
}
