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

// CHECK-LABEL: @always_defined
// CHECK: scf.for
// CHECK-NEXT: }
func.func @always_defined(%four: tensor<4xi8>, %any: tensor<?xi8>, %x: i8, %trips: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pair = arith.constant dense<[[3], [0]]> : tensor<2x1xindex>
  %square = arith.constant dense<2> : tensor<2xi32>
  scf.for %k = %zero to %trips step %one {
    %size = tensor.dim %any, %zero : tensor<?xi8>
    %0 = tensor.insert %x into %four[%one] : tensor<4xi8>
    %1 = tensor.extract_slice %four[3] [2] [-2] : tensor<4xi8> to tensor<2xi8>
    %2 = tensor.extract_slice %any[0] [%size] [1] : tensor<?xi8> to tensor<?xi8>
    %3 = tensor.insert_slice %1 into %four[1] [2] [2] : tensor<2xi8> into tensor<4xi8>
    %4 = tensor.gather %four[%pair] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2xi8>
    %5 = tensor.scatter %1 into %four[%pair] scatter_dims([0]) unique
        : (tensor<2xi8>, tensor<4xi8>, tensor<2x1xindex>) -> tensor<4xi8>
    %6 = tensor.cast %four : tensor<4xi8> to tensor<*xi8>
    %7 = tensor.bitcast %any : tensor<?xi8> to tensor<?xui8>
    %8 = tensor.empty(%size) : tensor<?xi8>
    %9 = tensor.splat %x[%one] : tensor<?xi8>
    %10 = tensor.reshape %four(%square) : (tensor<4xi8>, tensor<2xi32>) -> tensor<2x?xi8>
    %11 = tensor.expand_shape %any [[0, 1]] output_shape [1, %size] : tensor<?xi8> into tensor<1x?xi8>
    %12 = tensor.collapse_shape %11 [[0, 1]] : tensor<1x?xi8> into tensor<?xi8>
    %13 = tensor.concat dim(0) %four, %any : (tensor<4xi8>, tensor<?xi8>) -> tensor<?xi8>
    %14 = tensor.pad %any low[2] high[%one] {
    ^bb0(%i: index):
      tensor.yield %x : i8
    } : tensor<?xi8> to tensor<?xi8>
  }
  return
}

// CHECK-LABEL: @perhaps_undefined
// CHECK-NOT: tensor.
// CHECK: scf.for
func.func @perhaps_undefined(%four: tensor<4xi8>, %two: tensor<2xi8>, %any: tensor<?xi8>, %rows: tensor<2x?xi8>,
                             %more: tensor<2x?xi8>, %shape: tensor<2xi32>, %x: i8, %n: index, %trips: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %past = arith.constant dense<[[4], [0]]> : tensor<2x1xindex>
  %twice = arith.constant dense<1> : tensor<2x1xindex>
  scf.for %k = %zero to %trips step %one {
    %0 = tensor.insert %x into %four[%n] : tensor<4xi8>
    %1 = tensor.extract_slice %four[1] [2] [-2] : tensor<4xi8> to tensor<2xi8>
    %2 = tensor.extract_slice %any[0] [1] [1] : tensor<?xi8> to tensor<1xi8>
    %3 = tensor.insert_slice %any into %four[0] [%one] [1] : tensor<?xi8> into tensor<4xi8>
    %4 = tensor.gather %four[%past] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2xi8>
    %5 = tensor.scatter %two into %four[%twice] scatter_dims([0]) unique
        : (tensor<2xi8>, tensor<4xi8>, tensor<2x1xindex>) -> tensor<4xi8>
    %6 = tensor.cast %any : tensor<?xi8> to tensor<4xi8>
    %7 = tensor.bitcast %any : tensor<?xi8> to tensor<4xui8>
    %8 = tensor.empty(%n) : tensor<?xi8>
    %9 = tensor.splat %x[%n] : tensor<?xi8>
    %10 = tensor.reshape %four(%shape) : (tensor<4xi8>, tensor<2xi32>) -> tensor<?x?xi8>
    %11 = tensor.expand_shape %any [[0, 1]] output_shape [2, %one] : tensor<?xi8> into tensor<2x?xi8>
    %12 = tensor.collapse_shape %any [] : tensor<?xi8> into tensor<i8>
    %13 = tensor.concat dim(0) %rows, %more : (tensor<2x?xi8>, tensor<2x?xi8>) -> tensor<4x?xi8>
    %14 = tensor.pad %any low[%n] high[0] {
    ^bb0(%i: index):
      tensor.yield %x : i8
    } : tensor<?xi8> to tensor<?xi8>
    %15 = tensor.pad %four low[1] high[0] {
    ^bb0(%i: index):
      %quotient = arith.divui %x, %x : i8
      tensor.yield %quotient : i8
    } : tensor<4xi8> to tensor<5xi8>
  }
  return
}
