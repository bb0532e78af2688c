// RUN: opdef-opt %s -canonicalize -verify-meaning | FileCheck %s

func.func private @fill(memref<?xi8>)

// CHECK-LABEL: func @constant_sizes
// CHECK: memref.alloc() : memref<3xi8>
// CHECK: memref.alloca() : memref<3xi8>
func.func @constant_sizes(%at: index) -> (i8, i8) {
  %3 = arith.constant 3 : index
  %heap = memref.alloc(%3) : memref<?xi8>
  %stack = memref.alloca(%3) : memref<?xi8>
  call @fill(%heap) : (memref<?xi8>) -> ()
  call @fill(%stack) : (memref<?xi8>) -> ()
  %x = memref.load %heap[%at] : memref<?xi8>
  %y = memref.load %stack[%at] : memref<?xi8>
  memref.dealloc %heap : memref<?xi8>
  return %x, %y : i8, i8
}

// CHECK-LABEL: func @unread_buffers
// CHECK-NEXT: return
func.func @unread_buffers(%a: i8, %at: index) {
  %heap = memref.alloc() : memref<2xi8>
  %stack = memref.alloca() : memref<2xi8>
  memref.store %a, %heap[%at] : memref<2xi8>
  memref.store %a, %stack[%at] : memref<2xi8>
  %grown = memref.realloc %heap : memref<2xi8> to memref<4xi8>
  memref.store %a, %grown[%at] : memref<4xi8>
  memref.dealloc %grown : memref<4xi8>
  return
}

// CHECK-LABEL: func @needless_scope
// CHECK-NOT: memref.alloca_scope
func.func @needless_scope(%a: i8) -> i8 {
  %r = memref.alloca_scope -> i8 {
    %square = arith.muli %a, %a : i8
    memref.alloca_scope.return %square : i8
  }
  return %r : i8
}

// CHECK-LABEL: func @hoisted_stack_buffer
// CHECK-NEXT: memref.alloca()
func.func @hoisted_stack_buffer(%flag: i1) {
  scf.if %flag {
    memref.alloca_scope {
      %stack = memref.alloca() : memref<2xi8>
      %any = memref.cast %stack : memref<2xi8> to memref<?xi8>
      func.call @fill(%any) : (memref<?xi8>) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @accesses_through_casts
// CHECK-NOT: memref.cast
func.func @accesses_through_casts(%row: memref<4xi8>, %other: memref<4xi8>, %tag: memref<1xi32>, %at: index) -> (i8, i8) {
  %0 = arith.constant 0 : index
  %2 = arith.constant 2 : index
  %any = memref.cast %row : memref<4xi8> to memref<?xi8>
  %any_tag = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.prefetch %any[%0], read, locality<1>, data : memref<?xi8>
  %x = memref.load %any[%at] : memref<?xi8>
  memref.store %x, %any[%2] : memref<?xi8>
  %old = memref.atomic_rmw addi %x, %any[%0] : (i8, memref<?xi8>) -> i8
  memref.copy %any, %other : memref<?xi8> to memref<4xi8>
  memref.dma_start %any[%2], %other[%0], %2, %tag[%0] : memref<?xi8>, memref<4xi8>, memref<1xi32>
  memref.dma_wait %any_tag[%0], %2 : memref<?xi32>
  return %x, %old : i8, i8
}

// CHECK-LABEL: func @idle_copies
// CHECK-NEXT: return
func.func @idle_copies(%row: memref<4xi8>, %none: memref<0xi8>, %nothing: memref<0xi8>) {
  memref.copy %row, %row : memref<4xi8> to memref<4xi8>
  memref.copy %none, %nothing : memref<0xi8> to memref<0xi8>
  return
}

// CHECK-LABEL: func @views_that_change_nothing
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0, %arg1
func.func @views_that_change_nothing(%grid: memref<2x3xi8>, %row: memref<4xi8>)
    -> (memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<4xi8>) {
  %0 = arith.constant 0 : index
  %cast = memref.cast %grid : memref<2x3xi8> to memref<2x3xi8>
  %far = memref.memory_space_cast %grid : memref<2x3xi8> to memref<2x3xi8, 1>
  %near = memref.memory_space_cast %far : memref<2x3xi8, 1> to memref<2x3xi8>
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8, strided<[1, 3]>>
  %back = memref.transpose %turned (i, j) -> (j, i) : memref<3x2xi8, strided<[1, 3]>> to memref<2x3xi8>
  %whole = memref.subview %grid[0, 0] [2, 3] [1, 1] : memref<2x3xi8> to memref<2x3xi8>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  %again = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] : memref<6xi8> into memref<2x3xi8>
  %bytes = memref.view %row[%0][] : memref<4xi8> to memref<4xi8>
  return %cast, %near, %back, %whole, %again, %bytes
    : memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<2x3xi8>, memref<4xi8>
}

// CHECK-LABEL: func @repeated_assumption
// CHECK: memref.assume_alignment
// CHECK-NOT: memref.assume_alignment
func.func @repeated_assumption(%row: memref<4xi8>) -> memref<4xi8> {
  %once = memref.assume_alignment %row, 1 : memref<4xi8>
  %twice = memref.assume_alignment %once, 1 : memref<4xi8>
  return %twice : memref<4xi8>
}

// CHECK-LABEL: func @measures
// CHECK-NOT: memref.rank
// CHECK-NOT: memref.dim
func.func @measures(%grid: memref<2x3xi8>, %size: index, %axis: index) -> (index, index, index, index) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %rank = memref.rank %grid : memref<2x3xi8>
  %width = memref.dim %grid, %1 : memref<2x3xi8>
  %part = memref.subview %grid[0, 0] [1, %size] [1, 1] : memref<2x3xi8> to memref<?xi8, strided<[1]>>
  %length = memref.dim %part, %0 : memref<?xi8, strided<[1]>>
  %shape = memref.alloca() : memref<2xindex>
  memref.store %3, %shape[%0] : memref<2xindex>
  memref.store %2, %shape[%1] : memref<2xindex>
  %reshaped = memref.reshape %grid(%shape) : (memref<2x3xi8>, memref<2xindex>) -> memref<?x?xi8>
  memref.store %1, %shape[%0] : memref<2xindex>
  %extent = memref.dim %reshaped, %axis : memref<?x?xi8>
  return %rank, %width, %length, %extent : index, index, index, index
}

// CHECK-LABEL: func @static_metadata
// CHECK-NOT: memref.extract_strided_metadata
func.func @static_metadata(%row: memref<4xi8, strided<[2], offset: 1>>) -> (index, index, index) {
  %any = memref.cast %row : memref<4xi8, strided<[2], offset: 1>> to memref<?xi8, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %any
    : memref<?xi8, strided<[?], offset: ?>> -> memref<i8>, index, index, index
  return %offset, %size, %stride : index, index, index
}

// CHECK-LABEL: func @extracted_base
// CHECK: memref.reinterpret_cast %arg0 to offset: [1], sizes: [2], strides: [2]
func.func @extracted_base(%row: memref<4xi8>) -> memref<?xi8, strided<[?], offset: ?>> {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row : memref<4xi8> -> memref<i8>, index, index, index
  %odd = memref.reinterpret_cast %base to offset: [%1], sizes: [%2], strides: [%2]
    : memref<i8> to memref<?xi8, strided<[?], offset: ?>>
  return %odd : memref<?xi8, strided<[?], offset: ?>>
}

// CHECK-LABEL: func @reinterpreted_twice
// CHECK-NEXT: memref.reinterpret_cast %arg0 to offset: [0], sizes: [3]
func.func @reinterpreted_twice(%row: memref<4xi8>) -> memref<3xi8> {
  %pair = memref.reinterpret_cast %row to offset: [2], sizes: [2], strides: [1]
    : memref<4xi8> to memref<2xi8, strided<[1], offset: 2>>
  %head = memref.reinterpret_cast %pair to offset: [0], sizes: [3], strides: [1]
    : memref<2xi8, strided<[1], offset: 2>> to memref<3xi8>
  return %head : memref<3xi8>
}

// CHECK-LABEL: func @subviews
// CHECK: memref.subview %arg0[1] [2] [2]
// CHECK-NOT: memref.subview
func.func @subviews(%row: memref<4xi8>) -> (memref<?xi8, strided<[?], offset: ?>>, memref<4xi8, strided<[1]>>) {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %any = memref.cast %row : memref<4xi8> to memref<?xi8>
  %odd = memref.subview %any[%1] [%2] [%2] : memref<?xi8> to memref<?xi8, strided<[?], offset: ?>>
  %whole = memref.subview %row[0] [4] [1] : memref<4xi8> to memref<4xi8, strided<[1]>>
  return %odd, %whole : memref<?xi8, strided<[?], offset: ?>>, memref<4xi8, strided<[1]>>
}

// CHECK-LABEL: func @view_of_an_allocation
// CHECK: memref.view {{.*}} : memref<8xi8> to memref<2xi8>
func.func @view_of_an_allocation(%a: i8, %at: index) -> i8 {
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %bytes = memref.alloc() : memref<8xi8>
  %any = memref.cast %bytes : memref<8xi8> to memref<?xi8>
  call @fill(%any) : (memref<?xi8>) -> ()
  %pair = memref.view %any[%2][%2] : memref<?xi8> to memref<?xi8>
  memref.store %a, %pair[%at] : memref<?xi8>
  %r = memref.load %bytes[%3] : memref<8xi8>
  memref.dealloc %bytes : memref<8xi8>
  return %r : i8
}

// CHECK-LABEL: func @pairs_of_reshapes
// CHECK-COUNT-4: _shape %arg
// CHECK-NEXT: return
func.func @pairs_of_reshapes(%row: memref<8xi8>, %grid: memref<2x4xi8>, %cube: memref<2x2x2xi8>)
    -> (memref<2x2x2xi8>, memref<2x2x2xi8>, memref<8xi8>, memref<8xi8>) {
  %a = memref.expand_shape %row [[0, 1]] output_shape [2, 4] : memref<8xi8> into memref<2x4xi8>
  %b = memref.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xi8> into memref<2x2x2xi8>
  %c = memref.collapse_shape %grid [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  %d = memref.expand_shape %c [[0, 1, 2]] output_shape [2, 2, 2] : memref<8xi8> into memref<2x2x2xi8>
  %e = memref.collapse_shape %cube [[0], [1, 2]] : memref<2x2x2xi8> into memref<2x4xi8>
  %f = memref.collapse_shape %e [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  %g = memref.expand_shape %grid [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xi8> into memref<2x2x2xi8>
  %h = memref.collapse_shape %g [[0, 1, 2]] : memref<2x2x2xi8> into memref<8xi8>
  return %b, %d, %f, %h : memref<2x2x2xi8>, memref<2x2x2xi8>, memref<8xi8>, memref<8xi8>
}

// CHECK-LABEL: func @reshapes_of_casts
// CHECK: memref.expand_shape %arg0
// CHECK: memref.collapse_shape %arg1
func.func @reshapes_of_casts(%row: memref<8xi8>, %grid: memref<2x4xi8>) -> (memref<?x4xi8>, memref<?xi8>) {
  %2 = arith.constant 2 : index
  %any_row = memref.cast %row : memref<8xi8> to memref<?xi8>
  %rows = memref.expand_shape %any_row [[0, 1]] output_shape [%2, 4] : memref<?xi8> into memref<?x4xi8>
  %any_grid = memref.cast %grid : memref<2x4xi8> to memref<?x4xi8>
  %flat = memref.collapse_shape %any_grid [[0, 1]] : memref<?x4xi8> into memref<?xi8>
  return %rows, %flat : memref<?x4xi8>, memref<?xi8>
}

// CHECK-LABEL: func @undone_expansion
// CHECK-NEXT: return %arg0
func.func @undone_expansion(%row: memref<8xi8>) -> memref<8xi8> {
  %grid = memref.expand_shape %row [[0, 1]] output_shape [2, 4] : memref<8xi8> into memref<2x4xi8>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  return %flat : memref<8xi8>
}
