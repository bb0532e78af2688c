// RUN: opdef-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: @casts(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<3x?xf32> to tensor<?x5xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg0 : tensor<3x?xf32> to tensor<3x5xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %cast_0 : tensor<3x5xf32> to tensor<?x?xf32>
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<3x?xf32> to tensor<3x?xui32>
// CHECK-NEXT: return %cast, %cast_1, %0
func.func @casts(%t: tensor<3x?xf32>) -> (tensor<?x5xf32>, tensor<?x?xf32>, tensor<3x?xui32>) {
  %0 = tensor.cast %t : tensor<3x?xf32> to tensor<*xf32>
  %merged = tensor.cast %0 : tensor<*xf32> to tensor<?x5xf32>
  %1 = tensor.cast %t : tensor<3x?xf32> to tensor<3x5xf32>
  %checked = tensor.cast %1 : tensor<3x5xf32> to tensor<?x?xf32>
  %2 = tensor.bitcast %t : tensor<3x?xf32> to tensor<3x?xi32>
  %bits = tensor.bitcast %2 : tensor<3x?xi32> to tensor<3x?xui32>
  return %merged, %checked, %bits : tensor<?x5xf32>, tensor<?x?xf32>, tensor<3x?xui32>
}

// CHECK-LABEL: @sizes(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<3x?xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %0[%c0, %c0] : tensor<3x?xf32>
// CHECK-NEXT: %cast = tensor.cast %inserted : tensor<3x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast, %c3, %arg0, %c2
func.func @sizes(%n: index, %x: f32) -> (tensor<?x?xf32>, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty(%c3, %n) : tensor<?x?xf32>
  %set = tensor.insert %x into %e[%c0, %c0] : tensor<?x?xf32>
  %rows = tensor.dim %set, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %set, %c1 : tensor<?x?xf32>
  %rank = tensor.rank %set : tensor<?x?xf32>
  return %set, %rows, %columns, %rank : tensor<?x?xf32>, index, index, index
}

// CHECK-LABEL: @constant_elements(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %cst = arith.constant dense<3> : tensor<2xindex>
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: return %c1, %cst, %c9_i8
func.func @constant_elements() -> (index, tensor<2xindex>, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %list = tensor.from_elements %c3, %c0, %c1, %c3 : tensor<2x2xindex>
  %one = tensor.extract %list[%c1, %c0] : tensor<2x2xindex>
  %threes = tensor.splat %c3 : tensor<6xindex>
  %same = tensor.insert %c3 into %threes[%c1] : tensor<6xindex>
  %part = tensor.extract_slice %same[1] [2] [2] : tensor<6xindex> to tensor<2xindex>
  %sparse = arith.constant sparse<[[1]], [9]> : tensor<4xi8>
  %nine = tensor.extract %sparse[%c1] : tensor<4xi8>
  return %one, %part, %nine : index, tensor<2xindex>, i8
}

// CHECK-LABEL: @elements(
// CHECK-NEXT: %0 = arith.muli %arg1, %arg1 : index
// CHECK-NEXT: %extracted = tensor.extract %arg2[%arg1] : tensor<4xi32>
// CHECK-NEXT: %1 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2x1xf32>
// CHECK-NEXT: return %0, %1, %from_elements
func.func @elements(%x: f32, %n: index, %t: tensor<4xi32>) -> (index, index, tensor<2x1xf32>) {
  %c1 = arith.constant 1 : index
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %a = tensor.extract %squares[%n] : tensor<?xindex>
  %wide = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %b = tensor.extract %wide[%n] : tensor<4xindex>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %column = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %a, %b, %column : index, index, tensor<2x1xf32>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x7xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<2x7xf32>, tensor<3x7xf32>) -> tensor<5x7xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %concat : tensor<5x7xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast_0
func.func @concat(%a: tensor<2x?xf32>, %b: tensor<3x7xf32>) -> (tensor<?x?xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x7xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %cast into %arg0[%arg3] [2] [1] : tensor<2xf32> into tensor<9xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [5] [1] : tensor<9xf32> to tensor<5xf32>
// CHECK-NEXT: return %inserted_slice, %arg2, %extracted_slice, %arg0
func.func @slices(%t: tensor<9xf32>, %s: tensor<?xf32>, %u: tensor<2xf32>, %n: index) -> (tensor<9xf32>, tensor<2xf32>, tensor<5xf32>, tensor<9xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %u into %t[%n] [2] [1] : tensor<2xf32> into tensor<9xf32>
  %1 = tensor.insert_slice %s into %0[%n] [%c2] [1] : tensor<?xf32> into tensor<9xf32>
  %back = tensor.extract_slice %0[%n] [2] [1] : tensor<9xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %t[0] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<5xf32>
  %same = tensor.insert_slice %2 into %t[0] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %1, %back, %3, %same : tensor<9xf32>, tensor<2xf32>, tensor<5xf32>, tensor<9xf32>
}

// CHECK-LABEL: @shared_slice(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<?xf32>) {
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg3[%arg2] [2] [4] : tensor<2xf32> into tensor<?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT: return %0, %dim
func.func @shared_slice(%t: tensor<?xf32>, %s: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%i] [%c2] [4] : tensor<?xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %0, %c0 : tensor<?xf32>
  return %0, %size : tensor<?xf32>, index
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{.*}} output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
// CHECK-NEXT: %cast = tensor.cast %expanded : tensor<3x2xf32> to tensor<?x2xf32>
// CHECK-NEXT: %extracted = tensor.extract %arg1[%c1] : tensor<2xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg1) : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %cast, %0, %reshape
func.func @reshapes(%t: tensor<6xf32>, %shape: tensor<2xi32>) -> (tensor<?x2xf32>, index, tensor<?x3xf32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %any = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %0 = tensor.expand_shape %any [[0, 1]] output_shape [%c3, 2] : tensor<?xf32> into tensor<?x2xf32>
  %1 = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %size = tensor.dim %1, %c1 : tensor<?x?xf32>
  %2 = tensor.reshape %1(%shape) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %0, %size, %2 : tensor<?x2xf32>, index, tensor<?x3xf32>
}

// CHECK-LABEL: @two_paddings(
// CHECK-NEXT: %0 = affine.apply #map()[%arg1]
// CHECK-NEXT: %padded = tensor.pad %arg0 low[3] high[%0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %padded
func.func @two_paddings(%t: tensor<3xf32>, %n: index, %x: f32) -> (tensor<?xf32>) {
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[2] high[5] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @padded_tiles(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[5, 7] [%arg1, %arg2] [1, 1] : tensor<30x30xf32> to tensor<?x?xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0, 0] high[%arg3, %arg4] {
// CHECK-NEXT: ^bb0(%arg5: index, %arg6: index):
// CHECK-NEXT: tensor.yield %cst : f32
// CHECK-NEXT: } : tensor<?x?xf32> to tensor<6x3xf32>
// CHECK-NEXT: return %padded
func.func @padded_tiles(%t: tensor<30x30xf32>, %a: index, %b: index, %p: index, %q: index) -> (tensor<6x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[5, 0] [%a, 30] [1, 1] : tensor<30x30xf32> to tensor<?x30xf32>
  %0 = tensor.pad %rows low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x30xf32> to tensor<6x30xf32>
  %tile = tensor.extract_slice %0[0, 7] [6, %b] [1, 1] : tensor<6x30xf32> to tensor<6x?xf32>
  %1 = tensor.pad %tile low[0, 0] high[0, %q] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %1 : tensor<6x3xf32>
}

// CHECK-LABEL: @dropped_dim_stays_dropped(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, %arg1, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x?xf32>
// CHECK-NEXT: %cast = tensor.cast %extracted_slice : tensor<1x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast
func.func @dropped_dim_stays_dropped(%t: tensor<8x8x8xf32>, %n: index) -> (tensor<?x?xf32>) {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @read_stays_before_write(
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: %0 = memref.load %arg0[%arg3] : memref<4xf32>
// CHECK-NEXT: tensor.yield %0 : f32
// CHECK-NEXT: } : tensor<4xf32>
// CHECK-NEXT: memref.store %arg1, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT: %extracted = tensor.extract %generated[%arg2] : tensor<4xf32>
// CHECK-NEXT: return %extracted
func.func @read_stays_before_write(%m: memref<4xf32>, %x: f32, %n: index) -> (f32) {
  %copy = tensor.generate {
  ^bb0(%i: index):
    %old = memref.load %m[%i] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %m[%n] : memref<4xf32>
  %0 = tensor.extract %copy[%n] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @cropped_elements_stay_lost(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[-1] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<3xf32> to tensor<2xf32>
// CHECK-NEXT: %padded_0 = tensor.pad %padded low[1] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<3xf32>
// CHECK-NEXT: return %padded_0
func.func @cropped_elements_stay_lost(%t: tensor<3xf32>, %x: f32) -> (tensor<3xf32>) {
  %0 = tensor.pad %t low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<2xf32>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}
