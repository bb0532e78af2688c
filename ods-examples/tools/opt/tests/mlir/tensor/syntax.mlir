// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: @forms
// CHECK-NEXT: %0 = tensor.empty(%arg1) {note} : tensor<?xf32>
// CHECK-NEXT: %splat = tensor.splat %arg2[%arg1] : tensor<?xf32>
// CHECK-NEXT: %from_elements = tensor.from_elements  : tensor<0xf32>
// CHECK-NEXT: %dim = tensor.dim {note} %arg0, %arg1 : tensor<6x?xf32>
// CHECK-NEXT: %gather = tensor.gather %arg0[%arg3] gather_dims([0]) unique : (tensor<6x?xf32>, tensor<2x1xi32>) -> tensor<2x1x?xf32>
// CHECK-NEXT: %scatter = tensor.scatter %gather into %arg0[%arg3] scatter_dims([0]) unique : (tensor<2x1x?xf32>, tensor<6x?xf32>, tensor<2x1xi32>) -> tensor<6x?xf32>
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{.*}} : tensor<6x?xf32> into tensor<?xf32>
// CHECK-NEXT: %padded = tensor.pad %collapsed nofold low[%arg1] high[2] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } {note} : tensor<?xf32> to tensor<?xf32>
func.func @forms(%t: tensor<6x?xf32>, %n: index, %x: f32, %at: tensor<2x1xi32>) {
  %0 = tensor.empty(%n) {note} : tensor<?xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  %2 = tensor.from_elements : tensor<0xf32>
  %3 = tensor.dim {note} %t, %n : tensor<6x?xf32>
  %4 = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<6x?xf32>, tensor<2x1xi32>) -> tensor<2x1x?xf32>
  %5 = tensor.scatter %4 into %t[%at] scatter_dims([0]) unique : (tensor<2x1x?xf32>, tensor<6x?xf32>, tensor<2x1xi32>) -> tensor<6x?xf32>
  %6 = tensor.collapse_shape %t [[0, 1]] : tensor<6x?xf32> into tensor<?xf32>
  %7 = tensor.pad %6 nofold low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } {note} : tensor<?xf32> to tensor<?xf32>
  return
}
