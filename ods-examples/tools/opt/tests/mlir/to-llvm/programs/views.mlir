// Views of a buffer, with static, dynamic and unknown ranks.
// RUN: opdef-opt %s -lower-to-llvm
// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @expect(%found: index, %expected: index) {
  %holds = arith.cmpi eq, %found, %expected : index
  cf.assert %holds, "a value is wrong"
  return
}

memref.global "private" constant @numbers : memref<3x4xindex> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @slices() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c9 = arith.constant 9 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %back = memref.subview %all[%c2, 3] [2, 2] [-1, -2] : memref<3x4xindex> to memref<2x2xindex, strided<[-4, -2], offset: ?>>
  %0 = memref.load %back[%c1, %c1] : memref<2x2xindex, strided<[-4, -2], offset: ?>>
  func.call @expect(%0, %c5) : (index, index) -> ()
  %turned = memref.transpose %all (i, j) -> (j, i) : memref<3x4xindex> to memref<4x3xindex, strided<[1, 4]>>
  %1 = memref.load %turned[%c3, %c1] : memref<4x3xindex, strided<[1, 4]>>
  func.call @expect(%1, %c7) : (index, index) -> ()
  %open = memref.cast %all : memref<3x4xindex> to memref<?x?xindex>
  %flat = memref.collapse_shape %open [[0, 1]] : memref<?x?xindex> into memref<?xindex>
  %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%c6, 2] : memref<?xindex> into memref<?x2xindex>
  %2 = memref.load %pairs[%c4, %c1] : memref<?x2xindex>
  func.call @expect(%2, %c9) : (index, index) -> ()
  scf.for %dim = %c1 to %c2 step %c1 {
    %3 = memref.dim %open, %dim : memref<?x?xindex>
    func.call @expect(%3, %c4) : (index, index) -> ()
  }
  return
}

func.func @forget_rank(%ranked: memref<3x4xindex>) -> (memref<*xindex>, index) attributes {llvm.emit_c_interface} {
  %unranked = memref.cast %ranked : memref<3x4xindex> to memref<*xindex>
  %rank = memref.rank %unranked : memref<*xindex>
  return %unranked, %rank : memref<*xindex>, index
}

func.func @unranked() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %c11 = arith.constant 11 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %callee = func.constant @forget_rank : (memref<3x4xindex>) -> (memref<*xindex>, index)
  %unranked, %rank = call_indirect %callee(%all) : (memref<3x4xindex>) -> (memref<*xindex>, index)
  func.call @expect(%rank, %c2) : (index, index) -> ()
  %far = memref.memory_space_cast %unranked : memref<*xindex> to memref<*xindex, 1>
  %ranked = memref.cast %far : memref<*xindex, 1> to memref<?x4xindex, 1>
  %0 = memref.load %ranked[%c2, %c1] : memref<?x4xindex, 1>
  func.call @expect(%0, %c9) : (index, index) -> ()
  %odd = memref.reinterpret_cast %unranked to offset: [1], sizes: [6], strides: [2]
      : memref<*xindex> to memref<6xindex, strided<[2], offset: 1>>
  %1 = memref.load %odd[%c3] : memref<6xindex, strided<[2], offset: 1>>
  func.call @expect(%1, %c7) : (index, index) -> ()

  %shape = memref.alloca() : memref<2xi32>
  %two = arith.constant 2 : i32
  %six = arith.constant 6 : i32
  memref.store %two, %shape[%c0] : memref<2xi32>
  memref.store %six, %shape[%c1] : memref<2xi32>
  %wide = memref.reshape %unranked(%shape) : (memref<*xindex>, memref<2xi32>) -> memref<?x?xindex>
  %2 = memref.load %wide[%c1, %c2] : memref<?x?xindex>
  func.call @expect(%2, %c8) : (index, index) -> ()
  %any_shape = memref.cast %shape : memref<2xi32> to memref<?xi32>
  %any = memref.reshape %all(%any_shape) : (memref<3x4xindex>, memref<?xi32>) -> memref<*xindex>
  %3 = memref.dim %any, %c1 : memref<*xindex>
  func.call @expect(%3, %c6) : (index, index) -> ()
  %known = memref.cast %any : memref<*xindex> to memref<?x?xindex>
  %4 = memref.load %known[%c1, %c5] : memref<?x?xindex>
  func.call @expect(%4, %c11) : (index, index) -> ()
  return
}

func.func @bytes() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<64xi8>
  %matrix = memref.view %bytes[%c8][%c2] : memref<64xi8> to memref<?x2xindex>
  memref.store %c7, %matrix[%c1, %c1] : memref<?x2xindex>
  %0 = memref.load %matrix[%c1, %c1] : memref<?x2xindex>
  func.call @expect(%0, %c7) : (index, index) -> ()
  memref.dealloc %bytes : memref<64xi8>
  return
}

func.func @main() {
  call @slices() : () -> ()
  call @unranked() : () -> ()
  call @bytes() : () -> ()
  return
}
