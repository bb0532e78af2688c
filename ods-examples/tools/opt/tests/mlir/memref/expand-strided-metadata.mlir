// RUN: opdef-opt %s -expand-strided-metadata -verify-meaning | FileCheck %s

// CHECK-LABEL: @row
// CHECK-NEXT:  %[[BASE:[a-z_]*]], {{.*}} = memref.extract_strided_metadata %arg0
// CHECK-NEXT:  %[[LENGTH:.*]] = arith.constant 4 : index
// CHECK-NEXT:  %[[OFFSET:.*]] = arith.muli %arg1, %[[LENGTH]]
// CHECK-NEXT:  memref.reinterpret_cast %[[BASE]] to offset: [%[[OFFSET]]], sizes: [2], strides: [2]
func.func @row(%matrix: memref<3x4xi8>, %i: index) -> i8 {
  %row = memref.subview %matrix[%i, 0] [1, 2] [1, 2] : memref<3x4xi8> to memref<2xi8, strided<[2], offset: ?>>
  %one = arith.constant 1 : index
  %0 = memref.load %row[%one] : memref<2xi8, strided<[2], offset: ?>>
  return %0 : i8
}

// The stride of the inner dimension says nothing if its size turns out to be 1.
// CHECK-LABEL: @column
// CHECK:       arith.select
// CHECK-NOT:   memref.collapse_shape
func.func @column(%matrix: memref<3x4xi8>) -> i8 {
  %one = arith.constant 1 : index
  %part = memref.subview %matrix[0, 0] [3, %one] [1, 1] : memref<3x4xi8> to memref<3x?xi8, strided<[4, 1]>>
  %flat = memref.collapse_shape %part [[0, 1]] : memref<3x?xi8, strided<[4, 1]>> into memref<?xi8, strided<[?]>>
  %0 = memref.load %flat[%one] : memref<?xi8, strided<[?]>>
  return %0 : i8
}
