// RUN: opdef-opt %s -canonicalize -verify-meaning | FileCheck %s

// CHECK-LABEL: func @chains_of_casts
// CHECK-NEXT: tensor.cast %arg0 : tensor<2x?xi8> to tensor<?x3xi8>
// CHECK-NEXT: tensor.bitcast %arg1 : tensor<2xi8> to tensor<2xui8>
// CHECK-NEXT: return
func.func @chains_of_casts(%grid: tensor<2x?xi8>, %pair: tensor<2xi8>) -> (tensor<?x3xi8>, tensor<2xui8>, tensor<2xi8>) {
  %any = tensor.cast %grid : tensor<2x?xi8> to tensor<?x?xi8>
  %wide = tensor.cast %any : tensor<?x?xi8> to tensor<?x3xi8>
  %signed = tensor.bitcast %pair : tensor<2xi8> to tensor<2xsi8>
  %unsigned = tensor.bitcast %signed : tensor<2xsi8> to tensor<2xui8>
  %same = tensor.cast %pair : tensor<2xi8> to tensor<2xi8>
  %alike = tensor.bitcast %same : tensor<2xi8> to tensor<2xi8>
  return %wide, %unsigned, %alike : tensor<?x3xi8>, tensor<2xui8>, tensor<2xi8>
}

// CHECK-LABEL: func @refining_casts
// CHECK-NOT: tensor.cast
func.func @refining_casts(%row: tensor<4xi8>, %size: index, %a: i8) -> (tensor<2xi8>, tensor<2xi8>, tensor<6xi8>) {
  %slice = tensor.extract_slice %row[1] [%size] [1] : tensor<4xi8> to tensor<?xi8>
  %x = tensor.cast %slice : tensor<?xi8> to tensor<2xi8>
  %empty = tensor.empty(%size) : tensor<?xi8>
  %y = tensor.cast %empty : tensor<?xi8> to tensor<2xi8>
  %padded = tensor.pad %row low[%size] high[0] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<4xi8> to tensor<?xi8>
  %z = tensor.cast %padded : tensor<?xi8> to tensor<6xi8>
  return %x, %y, %z : tensor<2xi8>, tensor<2xi8>, tensor<6xi8>
}

// CHECK-LABEL: func @accesses_through_casts
// CHECK: tensor.insert %arg2 into %arg0[%arg1] : tensor<4xi8>
// CHECK: tensor.extract %arg0[%arg1] : tensor<4xi8>
// CHECK: tensor.dim %arg0
func.func @accesses_through_casts(%row: tensor<4xi8>, %at: index, %a: i8) -> (tensor<?xi8>, i8, index) {
  %any = tensor.cast %row : tensor<4xi8> to tensor<?xi8>
  %changed = tensor.insert %a into %any[%at] : tensor<?xi8>
  %element = tensor.extract %any[%at] : tensor<?xi8>
  %size = tensor.dim %any, %at : tensor<?xi8>
  return %changed, %element, %size : tensor<?xi8>, i8, index
}

// CHECK-LABEL: func @concatenations
// CHECK: tensor.concat {{.*}} : (tensor<2x3xi8>, tensor<1x3xi8>) -> tensor<3x3xi8>
// CHECK-NOT: tensor.concat
func.func @concatenations(%grid: tensor<2x3xi8>, %row: tensor<1x?xi8>) -> (tensor<?x?xi8>, tensor<2x3xi8>, tensor<?x3xi8>) {
  %both = tensor.concat dim(0) %grid, %row : (tensor<2x3xi8>, tensor<1x?xi8>) -> tensor<?x?xi8>
  %same = tensor.concat dim(0) %grid : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %cast = tensor.concat dim(0) %grid : (tensor<2x3xi8>) -> tensor<?x3xi8>
  return %both, %same, %cast : tensor<?x?xi8>, tensor<2x3xi8>, tensor<?x3xi8>
}

// CHECK-LABEL: func @empty_tensors
// CHECK: tensor.empty() : tensor<2xi8>
// CHECK-NOT: tensor.dim
func.func @empty_tensors(%size: index) -> (tensor<?xi8>, index) {
  %0 = arith.constant 0 : index
  %2 = arith.constant 2 : index
  %pair = tensor.empty(%2) : tensor<?xi8>
  %row = tensor.empty(%size) : tensor<?xi8>
  %length = tensor.dim %row, %0 : tensor<?xi8>
  return %pair, %length : tensor<?xi8>, index
}

// CHECK-LABEL: func @constants
// CHECK-NOT: tensor.{{[a-z_]+ }}
func.func @constants(%indices: tensor<2x1xindex>, %shape: tensor<2xindex>)
    -> (tensor<4xi8>, i8, index, index, tensor<2x2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2x2xi8>, tensor<4xi8>) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %5 = arith.constant 5 : i8
  %7 = arith.constant 7 : i8
  %sevens = tensor.splat %7 : tensor<4xi8>
  %row = tensor.from_elements %5, %7, %7, %5 : tensor<4xi8>
  %same = tensor.insert %7 into %sevens[%1] : tensor<4xi8>
  %element = tensor.extract %row[%1] : tensor<4xi8>
  %rank = tensor.rank %row : tensor<4xi8>
  %size = tensor.dim %row, %0 : tensor<4xi8>
  %square = tensor.reshape %sevens(%shape) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
  %gathered = tensor.gather %sevens[%indices] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  %slice = tensor.extract_slice %sevens[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %grid = tensor.expand_shape %row [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %same, %element, %rank, %size, %square, %gathered, %slice, %grid, %flat
    : tensor<4xi8>, i8, index, index, tensor<2x2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2x2xi8>, tensor<4xi8>
}

// CHECK-LABEL: func @element_of_an_index_cast
// CHECK-NEXT: tensor.extract %arg0
func.func @element_of_an_index_cast(%pair: tensor<2xi8>, %at: index) -> index {
  %indices = arith.index_cast %pair : tensor<2xi8> to tensor<2xindex>
  %element = tensor.extract %indices[%at] : tensor<2xindex>
  return %element : index
}

// CHECK-LABEL: func @generated_tensors
// CHECK: tensor.generate {
// CHECK-NOT: tensor.generate
func.func @generated_tensors(%size: index, %at: index) -> (tensor<?xindex>, index) {
  %3 = arith.constant 3 : index
  %counting = tensor.generate %3 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %squares = tensor.generate %size {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %element = tensor.extract %squares[%at] : tensor<?xindex>
  return %counting, %element : tensor<?xindex>, index
}

// CHECK-LABEL: func @slices
// CHECK: tensor.extract_slice %arg0[1] [2] [2] : tensor<4xi8> to tensor<2xi8>
// CHECK: tensor.insert_slice %arg1 into %arg0[1] [2] [1] : tensor<2xi8> into tensor<4xi8>
func.func @slices(%row: tensor<4xi8>, %pair: tensor<2xi8>) -> (tensor<?xi8>, tensor<?xi8>, tensor<2xi8>) {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %any_row = tensor.cast %row : tensor<4xi8> to tensor<?xi8>
  %any_pair = tensor.cast %pair : tensor<2xi8> to tensor<?xi8>
  %odd = tensor.extract_slice %any_row[%1] [%2] [%2] : tensor<?xi8> to tensor<?xi8>
  %changed = tensor.insert_slice %any_pair into %any_row[%1] [%2] [1] : tensor<?xi8> into tensor<?xi8>
  %whole = tensor.insert_slice %pair into %pair[0] [2] [1] : tensor<2xi8> into tensor<2xi8>
  return %odd, %changed, %whole : tensor<?xi8>, tensor<?xi8>, tensor<2xi8>
}

// CHECK-LABEL: func @source_of_known_size
// CHECK: tensor.insert_slice {{.*}} : tensor<2xi8> into tensor<4xi8>
func.func @source_of_known_size(%row: tensor<4xi8>, %part: tensor<?xi8>) -> tensor<4xi8> {
  %2 = arith.constant 2 : index
  %changed = tensor.insert_slice %part into %row[1] [%2] [1] : tensor<?xi8> into tensor<4xi8>
  return %changed : tensor<4xi8>
}

// CHECK-LABEL: func @parallel_slices
// CHECK: tensor.parallel_insert_slice %arg1 into {{.*}} [2] [2] : tensor<2xi8> into
func.func @parallel_slices(%row: tensor<4xi8>, %pair: tensor<2xi8>) -> tensor<4xi8> {
  %2 = arith.constant 2 : index
  %any = tensor.cast %pair : tensor<2xi8> to tensor<?xi8>
  %r = scf.forall (%i) in (2) shared_outs(%out = %row) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %any into %out[%i] [%2] [%2] : tensor<?xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}

// CHECK-LABEL: func @no_padding
// CHECK-NOT: tensor.pad
func.func @no_padding(%row: tensor<4xi8>, %any: tensor<?xi8>, %a: i8) -> (tensor<4xi8>, tensor<?xi8>) {
  %x = tensor.pad %row low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<4xi8> to tensor<4xi8>
  %y = tensor.pad %any low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %x, %y : tensor<4xi8>, tensor<?xi8>
}

// CHECK-LABEL: func @paddings
// CHECK: tensor.pad %arg0 low[1] high[2]
// CHECK-NOT: tensor.pad
func.func @paddings(%pair: tensor<2xi8>, %a: i8) -> tensor<?xi8> {
  %2 = arith.constant 2 : index
  %any = tensor.cast %pair : tensor<2xi8> to tensor<?xi8>
  %x = tensor.pad %any low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<?xi8> to tensor<?xi8>
  %y = tensor.pad %x low[0] high[%2] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %y : tensor<?xi8>
}

// CHECK-LABEL: func @constant_amounts
// CHECK: tensor.pad %arg0 low[2] high[0]
func.func @constant_amounts(%pair: tensor<2xi8>, %a: i8) -> tensor<?xi8> {
  %2 = arith.constant 2 : index
  %x = tensor.pad %pair low[%2] high[0] {
  ^bb0(%i: index):
    tensor.yield %a : i8
  } : tensor<2xi8> to tensor<?xi8>
  return %x : tensor<?xi8>
}

// CHECK-LABEL: func @padded_tiles
// CHECK: tensor.pad
// CHECK-NOT: tensor.pad
func.func @padded_tiles(%grid: tensor<4x4xi8>, %is_short: i1, %is_narrow: i1) -> tensor<2x2xi8> {
  %2 = arith.constant 2 : index
  %filler = arith.constant 9 : i8
  %below = arith.index_castui %is_short : i1 to index
  %beside = arith.index_castui %is_narrow : i1 to index
  %height = arith.subi %2, %below : index
  %width = arith.subi %2, %beside : index
  %rows = tensor.extract_slice %grid[1, 0] [%height, 4] [1, 1] : tensor<4x4xi8> to tensor<?x4xi8>
  %band = tensor.pad %rows low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %filler : i8
  } : tensor<?x4xi8> to tensor<2x4xi8>
  %columns = tensor.extract_slice %band[0, 2] [2, %width] [1, 1] : tensor<2x4xi8> to tensor<2x?xi8>
  %tile = tensor.pad %columns low[0, 0] high[0, %beside] {
  ^bb0(%i: index, %j: index):
    tensor.yield %filler : i8
  } : tensor<2x?xi8> to tensor<2x2xi8>
  return %tile : tensor<2x2xi8>
}

// CHECK-LABEL: func @sizes
// CHECK: tensor.dim %arg0
// CHECK: tensor.dim %arg0
func.func @sizes(%any: tensor<?xi8>, %at: index, %a: i8, %shape: tensor<1xindex>) -> (index, index) {
  %0 = arith.constant 0 : index
  %changed = tensor.insert %a into %any[%at] : tensor<?xi8>
  %size = tensor.dim %changed, %0 : tensor<?xi8>
  %reshaped = tensor.reshape %any(%shape) : (tensor<?xi8>, tensor<1xindex>) -> tensor<?xi8>
  %extent = tensor.dim %reshaped, %0 : tensor<?xi8>
  return %size, %extent : index, index
}

// CHECK-LABEL: func @size_of_a_reshape
// CHECK: tensor.extract %0[%arg2]
func.func @size_of_a_reshape(%pair: tensor<2xi8>, %shape: tensor<2xi2>, %axis: index) -> index {
  %wide = arith.extui %shape : tensor<2xi2> to tensor<2xi8>
  %reshaped = tensor.reshape %pair(%wide) : (tensor<2xi8>, tensor<2xi8>) -> tensor<?x?xi8>
  %extent = tensor.dim %reshaped, %axis : tensor<?x?xi8>
  return %extent : index
}

// CHECK-LABEL: func @pairs_of_reshapes
// CHECK-COUNT-4: _shape %arg
// CHECK-NEXT: return
func.func @pairs_of_reshapes(%row: tensor<8xi8>, %grid: tensor<2x4xi8>, %cube: tensor<2x2x2xi8>)
    -> (tensor<2x2x2xi8>, tensor<2x2x2xi8>, tensor<8xi8>, tensor<8xi8>) {
  %a = tensor.expand_shape %row [[0, 1]] output_shape [2, 4] : tensor<8xi8> into tensor<2x4xi8>
  %b = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xi8> into tensor<2x2x2xi8>
  %c = tensor.collapse_shape %grid [[0, 1]] : tensor<2x4xi8> into tensor<8xi8>
  %d = tensor.expand_shape %c [[0, 1, 2]] output_shape [2, 2, 2] : tensor<8xi8> into tensor<2x2x2xi8>
  %e = tensor.collapse_shape %cube [[0], [1, 2]] : tensor<2x2x2xi8> into tensor<2x4xi8>
  %f = tensor.collapse_shape %e [[0, 1]] : tensor<2x4xi8> into tensor<8xi8>
  %g = tensor.expand_shape %grid [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xi8> into tensor<2x2x2xi8>
  %h = tensor.collapse_shape %g [[0, 1, 2]] : tensor<2x2x2xi8> into tensor<8xi8>
  return %b, %d, %f, %h : tensor<2x2x2xi8>, tensor<2x2x2xi8>, tensor<8xi8>, tensor<8xi8>
}

// CHECK-LABEL: func @reshapes_of_casts
// CHECK: tensor.expand_shape %arg0
// CHECK: tensor.collapse_shape %arg1
func.func @reshapes_of_casts(%row: tensor<8xi8>, %grid: tensor<2x4xi8>) -> (tensor<?x4xi8>, tensor<?xi8>) {
  %2 = arith.constant 2 : index
  %any_row = tensor.cast %row : tensor<8xi8> to tensor<?xi8>
  %rows = tensor.expand_shape %any_row [[0, 1]] output_shape [%2, 4] : tensor<?xi8> into tensor<?x4xi8>
  %any_grid = tensor.cast %grid : tensor<2x4xi8> to tensor<?x4xi8>
  %flat = tensor.collapse_shape %any_grid [[0, 1]] : tensor<?x4xi8> into tensor<?xi8>
  return %rows, %flat : tensor<?x4xi8>, tensor<?xi8>
}

// CHECK-LABEL: func @created_in_shape
// CHECK-NOT: _shape %
func.func @created_in_shape(%a: i8, %b: i8) -> (tensor<1x2xi8>, tensor<2xi8>) {
  %pair = tensor.from_elements %a, %b : tensor<2xi8>
  %row = tensor.expand_shape %pair [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %column = tensor.splat %a : tensor<2x1xi8>
  %flat = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xi8> into tensor<2xi8>
  return %row, %flat : tensor<1x2xi8>, tensor<2xi8>
}
