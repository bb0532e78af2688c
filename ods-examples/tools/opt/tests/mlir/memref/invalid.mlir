// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @f(%n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = memref.alloc(%n) : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi32>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<5xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @below {{operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<?xf32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{with kind 'xori' expects an integer type}}
  %0 = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i32>, %x: i32) {
  // expected-error @below {{with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[], fetch, locality<0>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected at least 7 operands}}
  memref.dma_start %m[%i], %m[%i], %i, %m[] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %m[], %i : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'missing' does not reference a valid global memref}}
  %0 = memref.get_global @missing : memref<f32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<4xf32, strided<[1], offset: 2>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<4xf32>'}}
  %0 = memref.subview %m[2][4][1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<4xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %0 = memref.subview %m[0][4][1] : memref<8xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = memref.subview %m[0][5][2] : memref<8xf32> to memref<5xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expected result type with stride = dynamic instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [%i] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{collapsed dim size (8) must equal reassociation group size (9)}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 3] : memref<8xf32> into memref<3x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32, strided<[4, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{result type 'memref<3x2xf32>' is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %s: memref<?xindex>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %m(%s) : (memref<4xf32>, memref<?xindex>) -> memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %i: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<8xi8>' and view memref type 'memref<f32, 1>'}}
  %0 = memref.view %m[%i][] : memref<8xi8> to memref<f32, 1>
  return
}

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @g : memref<2xf32> = "text"

// -----

// expected-error @below {{initial value shape expected to be 2, 2 but was 4}}
"memref.global"() <{sym_name = "g", type = memref<2x2xf32>, initial_value = dense<0.0> : tensor<4xf32>}> : () -> ()

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{should contain only operations with no side effects}}
    %1 = memref.load %m[] : memref<f32>
    memref.atomic_yield %1 : f32
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: index) {
  // expected-error @below {{operand #0 must be unranked.memref}}
  %0 = memref.dim %t, %i : tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xi32>) {
  // expected-error @below {{expects the number of subscripts to be equal to memref rank}}
  %0 = memref.generic_atomic_rmw %m[] : memref<4xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  return
}

// -----

func.func @f(%m: memref<i32>, %v: i32) {
  // expected-error @below {{with kind 'maxnumf' expects a floating-point type}}
  %0 = memref.atomic_rmw maxnumf %v, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

// The dimension of size 4 has the stride 10, not 100.
func.func @f(%m: memref<1x4x1xi8, strided<[100, 10, 1]>>) {
  // expected-error @below {{mismatch of result layout}}
  %0 = memref.subview %m[0, 0, 0] [1, 4, 1] [1, 1, 1]
      : memref<1x4x1xi8, strided<[100, 10, 1]>> to memref<4x1xi8, strided<[100, 10]>>
  return
}

// -----

func.func @f(%m: memref<?xi8>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [-2, -2] : memref<?xi8> into memref<?x?xi8>
  return
}

// -----

func.func @f(%m: memref<12xi8>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 6] : memref<12xi8> into memref<3x4xi8>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %m [] : memref<2xi8> into memref<i8>
  return
}

// -----

func.func @f(%m: memref<4x1xi8>) {
  // expected-error @below {{reassociation groups must not be empty}}
  %0 = memref.collapse_shape %m [[], [0, 1]] : memref<4x1xi8> into memref<1x4xi8>
  return
}
