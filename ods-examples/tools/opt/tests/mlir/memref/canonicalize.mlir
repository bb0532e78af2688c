// RUN: opdef-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: @constant_size
// CHECK-NEXT: %alloc = memref.alloc(%arg0) : memref<3x?xf32>
// CHECK-NEXT: %cast = memref.cast %alloc
// CHECK-NEXT: return %cast, %arg0
func.func @constant_size(%n: index) -> (memref<?x?xf32>, index) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %m = memref.alloc(%three, %n) : memref<?x?xf32>
  %columns = memref.dim %m, %one : memref<?x?xf32>
  return %m, %columns : memref<?x?xf32>, index
}

// CHECK-LABEL: @never_read
// CHECK-NEXT: return
func.func @never_read(%x: f32, %other: memref<f32>) {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  memref.copy %other, %other : memref<f32> to memref<f32>
  return
}

// A stored memref keeps its cast.
// CHECK-LABEL: @casts
// CHECK-NEXT: %cast = memref.cast %arg0
// CHECK-NEXT: memref.store %cast, %arg1[%arg2] : memref<2xmemref<?xf32>>
func.func @casts(%m: memref<4xf32>, %slots: memref<2xmemref<?xf32>>, %i: index) {
  %a = memref.cast %m : memref<4xf32> to memref<?xf32>
  %b = memref.cast %slots : memref<2xmemref<?xf32>> to memref<?xmemref<?xf32>>
  memref.store %a, %b[%i] : memref<?xmemref<?xf32>>
  return
}

// One cast would not verify.
// CHECK-LABEL: @contradictory_casts
// CHECK-COUNT-2: memref.cast
func.func @contradictory_casts(%m: memref<4xf32>) -> memref<8xf32> {
  %a = memref.cast %m : memref<4xf32> to memref<?xf32>
  %b = memref.cast %a : memref<?xf32> to memref<8xf32>
  return %b : memref<8xf32>
}

// CHECK-LABEL: @subview_learns
// CHECK-NEXT: memref.subview %arg0[2, 0] [1, 3] [1, 1] : memref<4x6xf32> to memref<3xf32, strided<[1], offset: 12>>
// CHECK-NEXT: memref.cast
func.func @subview_learns(%m: memref<4x6xf32>) -> memref<3xf32, strided<[1], offset: ?>> {
  %two = arith.constant 2 : index
  %vague = memref.cast %m : memref<4x6xf32> to memref<?x?xf32>
  %row = memref.subview %vague[%two, 0] [1, 3] [1, 1] : memref<?x?xf32> to memref<3xf32, strided<[1], offset: ?>>
  return %row : memref<3xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: @reshapes_combine
// CHECK-NEXT: memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
// CHECK-NEXT: return
func.func @reshapes_combine(%m: memref<24xf32>) -> memref<6x4xf32> {
  %a = memref.expand_shape %m [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xf32> into memref<2x3x4xf32>
  %b = memref.collapse_shape %a [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  return %b : memref<6x4xf32>
}

// CHECK-LABEL: @transposes_cancel
// CHECK-NEXT: return %arg0
func.func @transposes_cancel(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %a = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %b = memref.transpose %a (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  return %b : memref<2x3xf32>
}

// CHECK-LABEL: @apart_and_together
// CHECK-NEXT: return %arg0
func.func @apart_and_together(%m: memref<?xf32, strided<[2], offset: ?>>) -> memref<?xf32, strided<[2], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[2], offset: ?>> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [2]
      : memref<f32> to memref<?xf32, strided<[2], offset: ?>>
  return %same : memref<?xf32, strided<[2], offset: ?>>
}

// CHECK-LABEL: @size_of_reshape
// CHECK-NEXT: %0 = memref.load %arg1[%arg2]
// CHECK-NEXT: %1 = arith.index_cast %0
// CHECK-NEXT: memref.store
// CHECK-NEXT: return %1
func.func @size_of_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %size = memref.dim %r, %i : memref<*xf32>
  return %size : index
}

func.func private @use(memref<f32>)

// The first scope must release its buffer before the second one runs.
// CHECK-LABEL: @scopes
// CHECK-NEXT: memref.alloca_scope
// CHECK: }
// CHECK-NEXT: memref.alloca()
// CHECK-NEXT: call @use
func.func @scopes() {
  memref.alloca_scope {
    %a = memref.alloca() : memref<f32>
    func.call @use(%a) : (memref<f32>) -> ()
  }
  memref.alloca_scope {
    %b = memref.alloca() : memref<f32>
    func.call @use(%b) : (memref<f32>) -> ()
  }
  return
}

// CHECK-LABEL: @buffer_leaves_scope
// CHECK-NEXT: memref.alloca()
// CHECK-NEXT: scf.if
func.func @buffer_leaves_scope(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %a = memref.alloca() : memref<f32>
      func.call @use(%a) : (memref<f32>) -> ()
    }
  }
  return
}

// The strides do not say which sizes of 1 are dropped, and the shape must stay.
// CHECK-LABEL: @dropped_by_position
// CHECK: memref.subview %arg0[2, 0, 0] [1, 3, 1] [%arg1, %arg1, %arg1] : memref<?x?x?xi8> to memref<1x3xi8,
func.func @dropped_by_position(%m: memref<?x?x?xi8>, %i: index) -> i8 {
  %two = arith.constant 2 : index
  %row = memref.subview %m[%two, 0, 0] [1, 3, 1] [%i, %i, %i] : memref<?x?x?xi8> to memref<1x3xi8, strided<[?, ?], offset: ?>>
  %element = memref.load %row[%i, %i] : memref<1x3xi8, strided<[?, ?], offset: ?>>
  return %element : i8
}

// CHECK-LABEL: @zero_stride
// CHECK: memref.subview %arg0[0] [2] [%c0]
func.func @zero_stride(%m: memref<4xi8>) -> memref<2xi8, strided<[?]>> {
  %zero = arith.constant 0 : index
  %twice = memref.subview %m[0] [2] [%zero] : memref<4xi8> to memref<2xi8, strided<[?]>>
  return %twice : memref<2xi8, strided<[?]>>
}
