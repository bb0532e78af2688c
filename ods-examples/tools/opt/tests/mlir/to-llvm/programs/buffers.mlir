// Allocating, copying and updating.
// RUN: opdef-opt %s -lower-to-llvm
// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @expect(%found: index, %expected: index) {
  %holds = arith.cmpi eq, %found, %expected : index
  cf.assert %holds, "a value is wrong"
  return
}

memref.global "private" constant @numbers : memref<3x4xindex> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global @counter : memref<i32> = dense<5>
memref.global "private" @scratch : memref<2xi7> = uninitialized {alignment = 64}

func.func @allocation() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c256 = arith.constant 256 : index
  %aligned = memref.alloc(%c3) {alignment = 256} : memref<?xindex>
  %address = memref.extract_aligned_pointer_as_index %aligned : memref<?xindex> -> index
  %0 = arith.remui %address, %c256 : index
  func.call @expect(%0, %c0) : (index, index) -> ()
  memref.store %c7, %aligned[%c2] : memref<?xindex>
  %grown = memref.realloc %aligned(%c256) : memref<?xindex> to memref<?xindex>
  memref.prefetch %grown[%c2], read, locality<3>, data : memref<?xindex>
  %1 = memref.load %grown[%c2] : memref<?xindex>
  func.call @expect(%1, %c7) : (index, index) -> ()
  memref.dealloc %grown : memref<?xindex>

  %spaced = memref.alloc(%c3)[%c2, %c7] : memref<?xindex, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %spaced
      : memref<?xindex, strided<[?], offset: ?>> -> memref<index>, index, index, index
  func.call @expect(%offset, %c2) : (index, index) -> ()
  func.call @expect(%stride, %c7) : (index, index) -> ()
  memref.store %c3, %spaced[%c2] : memref<?xindex, strided<[?], offset: ?>>
  memref.dealloc %spaced : memref<?xindex, strided<[?], offset: ?>>
  %mapped = memref.alloca()[%c7] : memref<2x2xindex, affine_map<(i, j)[s] -> (i * s + j + 3)>>
  %parts:6 = memref.extract_strided_metadata %mapped
      : memref<2x2xindex, affine_map<(i, j)[s] -> (i * s + j + 3)>> -> memref<index>, index, index, index, index, index
  func.call @expect(%parts#4, %c7) : (index, index) -> ()

  // Without the scope, this would take 64 MiB of stack.
  scf.for %i = %c0 to %c256 step %c1 {
    %last = memref.alloca_scope -> index {
      %large = memref.alloca() : memref<32768xindex>
      memref.store %c3, %large[%c0] : memref<32768xindex>
      %value = memref.load %large[%c0] : memref<32768xindex>
      memref.alloca_scope.return %value : index
    }
    func.call @expect(%last, %c3) : (index, index) -> ()
  }
  return
}

func.func @overlapping_copies() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %copy = memref.alloca() : memref<3x4xindex>
  memref.copy %all, %copy : memref<3x4xindex> to memref<3x4xindex>
  %left = memref.subview %copy[0, 0] [2, 3] [1, 1] : memref<3x4xindex> to memref<2x3xindex, strided<[4, 1]>>
  %right = memref.subview %copy[1, 1] [2, 3] [1, 1] : memref<3x4xindex> to memref<2x3xindex, strided<[4, 1], offset: 5>>
  memref.copy %left, %right : memref<2x3xindex, strided<[4, 1]>> to memref<2x3xindex, strided<[4, 1], offset: 5>>
  %0 = memref.load %copy[%c2, %c3] : memref<3x4xindex>
  func.call @expect(%0, %c6) : (index, index) -> ()

  %tall = memref.alloca() : memref<4x3xindex>
  %turned = memref.transpose %tall (i, j) -> (j, i) : memref<4x3xindex> to memref<3x4xindex, strided<[1, 3]>>
  %source = memref.cast %all : memref<3x4xindex> to memref<*xindex>
  memref.copy %source, %turned : memref<*xindex> to memref<3x4xindex, strided<[1, 3]>>
  %1 = memref.load %tall[%c3, %c1] : memref<4x3xindex>
  func.call @expect(%1, %c7) : (index, index) -> ()
  return
}

func.func @transfers() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %near = memref.alloc() : memref<6xindex, 1>
  %tag = memref.alloca() : memref<i32>
  memref.dma_start %all[%c1, %c1], %near[%c1], %c4, %tag[], %c4, %c2 : memref<3x4xindex>, memref<6xindex, 1>, memref<i32>
  memref.dma_wait %tag[], %c4 : memref<i32>
  %0 = memref.load %near[%c4] : memref<6xindex, 1>
  func.call @expect(%0, %c10) : (index, index) -> ()
  memref.dealloc %near : memref<6xindex, 1>
  return
}

func.func @atomics() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c9 = arith.constant 9 : index
  %c24 = arith.constant 24 : index
  %counter = memref.get_global @counter : memref<i32>
  %three = arith.constant 3 : i32
  %0 = memref.atomic_rmw addi %three, %counter[] : (i32, memref<i32>) -> i32
  %found10 = arith.index_cast %0 : i32 to index
  func.call @expect(%found10, %c5) : (index, index) -> ()
  %1 = memref.atomic_rmw muli %three, %counter[] : (i32, memref<i32>) -> i32
  %2 = memref.load %counter[] : memref<i32>
  %found11 = arith.index_cast %2 : i32 to index
  func.call @expect(%found11, %c24) : (index, index) -> ()

  %narrow = memref.get_global @scratch : memref<2xi7>
  %low = arith.constant -5 : i7
  %high = arith.constant 3 : i7
  memref.store %low, %narrow[%c1] : memref<2xi7>
  %3 = memref.atomic_rmw maxs %high, %narrow[%c1] : (i7, memref<2xi7>) -> i7
  %4 = memref.load %narrow[%c1] : memref<2xi7>
  %found12 = arith.index_cast %4 : i7 to index
  func.call @expect(%found12, %c3) : (index, index) -> ()

  %cell = memref.alloca() : memref<f32>
  %float = arith.constant 3.0 : f32
  memref.store %float, %cell[] : memref<f32>
  %5 = memref.generic_atomic_rmw %cell[] : memref<f32> {
  ^bb0(%old: f32):
    %square = arith.mulf %old, %old : f32
    memref.atomic_yield %square : f32
  }
  %6 = memref.atomic_rmw maximumf %5, %cell[] : (f32, memref<f32>) -> f32
  %whole13 = arith.fptosi %6 : f32 to i32
  %found13 = arith.index_cast %whole13 : i32 to index
  func.call @expect(%found13, %c9) : (index, index) -> ()
  return
}

func.func @main() {
  call @allocation() : () -> ()
  call @overlapping_copies() : () -> ()
  call @transfers() : () -> ()
  call @atomics() : () -> ()
  return
}
