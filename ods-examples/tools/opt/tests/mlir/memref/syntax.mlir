// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[7, 9]>
memref.global "private" constant @table : memref<2xi32> = dense<[7, 9]>
// CHECK: memref.global @pool : memref<8xi8> = uninitialized {alignment = 8 : i64}
memref.global @pool : memref<8xi8> = uninitialized {alignment = 8}
// CHECK: memref.global @elsewhere : memref<f32>{{$}}
memref.global @elsewhere : memref<f32>

// CHECK-LABEL: @lifetimes
func.func @lifetimes(%n: index, %x: f32) {
  // CHECK-NEXT: %alloc = memref.alloc(%arg0)[%arg0] : memref<?xf32, strided<[?]>>
  %a = memref.alloc(%n)[%n] : memref<?xf32, strided<[?]>>
  // CHECK-NEXT: %alloca = memref.alloca() {alignment = 16 : i64} : memref<2xf32>
  %b = memref.alloca() {alignment = 16} : memref<2xf32>
  // CHECK-NEXT: %0 = memref.realloc %alloca(%arg0) : memref<2xf32> to memref<?xf32>
  %c = memref.realloc %b(%n) : memref<2xf32> to memref<?xf32>
  // CHECK-NEXT: memref.alloca_scope {
  // CHECK-NEXT: }
  memref.alloca_scope {}
  // CHECK-NEXT: %1 = memref.alloca_scope -> (f32) {
  // CHECK-NEXT: memref.alloca_scope.return %arg1 : f32
  %d = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : f32 }
  return
}

// CHECK-LABEL: @accesses
func.func @accesses(%m: memref<4xi32>, %tag: memref<i32>, %i: index) {
  // CHECK-NEXT: %0 = memref.load %arg0[%arg2] : memref<4xi32>
  %v = memref.load %m[%i] {nontemporal = false} : memref<4xi32>
  // CHECK-NEXT: memref.store %0, %arg0[%arg2] {nontemporal = true} : memref<4xi32>
  memref.store %v, %m[%i] {nontemporal = true} : memref<4xi32>
  // CHECK-NEXT: memref.prefetch %arg0[%arg2], write, locality<2>, instr : memref<4xi32>
  memref.prefetch %m[%i], write, locality<2>, instr : memref<4xi32>
  // CHECK-NEXT: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[], %arg2, %arg2 : memref<4xi32>, memref<4xi32>, memref<i32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[], %i, %i : memref<4xi32>, memref<4xi32>, memref<i32>
  // CHECK-NEXT: %1 = memref.atomic_rmw maxs %0, %arg1[] : (i32, memref<i32>) -> i32
  %w = memref.atomic_rmw "maxs" %v, %tag[] : (i32, memref<i32>) -> i32
  // CHECK-NEXT: %2 = memref.generic_atomic_rmw %arg1[] : memref<i32> {
  // CHECK-NEXT: ^bb0(%arg3: i32):
  // CHECK-NEXT: memref.atomic_yield %arg3 : i32
  %x = memref.generic_atomic_rmw %tag[] : memref<i32> {
  ^body(%old: i32):
    memref.atomic_yield %old : i32
  }
  return
}

// CHECK-LABEL: @views
func.func @views(%m: memref<4x6xf32>, %i: index) {
  // CHECK-NEXT: %subview = memref.subview %arg0[%arg1, 0] [1, 3] [1, 2] :
  %a = memref.subview %m[%i, 0][1, 3][1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  // CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) :
  %b = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, affine_map<(i, j) -> (i + 6 * j)>>
  // CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 :
  %c:6 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
  // CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [24], strides: [1] :
  %d = memref.reinterpret_cast %c#0 to offset: [%c#1], sizes: [24], strides: [1]
      : memref<f32> to memref<24xf32, strided<[1], offset: ?>>
  // CHECK-NEXT: %expand_shape = memref.expand_shape %subview {{\[\[}}0, 1]] output_shape [3, 1] :
  %e = memref.expand_shape %a [[0, 1]] output_shape [3, 1]
      : memref<3xf32, strided<[2], offset: ?>> into memref<3x1xf32, strided<[2, 2], offset: ?>>
  // CHECK-NEXT: %0:2 = memref.distinct_objects %arg0, %base_buffer : memref<4x6xf32>, memref<f32>
  %f:2 = memref.distinct_objects %m, %c#0 : memref<4x6xf32>, memref<f32>
  return
}
