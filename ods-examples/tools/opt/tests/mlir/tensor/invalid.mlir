// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{operand type 'tensor<3xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{operand type 'tensor<3xf32>' and result type 'tensor<3xi16>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<3xf32> to tensor<3xi16>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %t : (tensor<3xf32>) -> tensor<3x1xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{inputs and result element type must match}}
  %0 = tensor.concat dim(0) %t : (tensor<3xf32>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %t : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(-1) %t : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3x2xf32>, %b: tensor<3x5xf32>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<3x2xf32>, tensor<3x5xf32>) -> tensor<6x?xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{result type 'tensor<7xf32>'does not match inferred shape 'tensor<6xf32>' static sizes}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<3xf32>, tensor<3xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%x) : (f32) -> tensor<2xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{custom op 'tensor.from_elements' number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{custom op 'tensor.from_elements' 'result' must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{custom op 'tensor.from_elements' invalid kind of type specified: expected builtin.tensor, but found 'f32'}}
  %0 = tensor.from_elements %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<1000000x1000000xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[] : tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error @below {{custom op 'tensor.extract' invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.extract %t[] : tensor<*xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %x into %t[] : tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %x: f32) {
  // expected-error @below {{failed to verify that result type matches type of dest}}
  %0 = "tensor.insert"(%x, %t) : (f32, tensor<f32>) -> tensor<i8>
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  // expected-error @below {{operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%i: i8):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires a single operand}}
  %0 = tensor.generate {} : tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<1xindex>) {
  // expected-error @below {{gather_dims must be non-empty}}
  %0 = tensor.gather %t[%at] gather_dims([]) : (tensor<5x6xf32>, tensor<1xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<3xindex>) {
  // expected-error @below {{gather_dims overflow source rank}}
  %0 = tensor.gather %t[%at] gather_dims([0, 1, 2]) : (tensor<5x6xf32>, tensor<3xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<2xindex>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<5x6xf32>, tensor<2xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<1xindex>) {
  // expected-error @below {{gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%at] gather_dims([-1]) : (tensor<5x6xf32>, tensor<1xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<5x6xf32>, tensor<1xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<5x6xf32>, tensor<2xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<7x1xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<7x1x6xf32>' or its rank-reduced variant 'tensor<7x6xf32>' (got: 'tensor<7x5xf32>')}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<5x6xf32>, tensor<7x1xindex>) -> tensor<7x5xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<1xindex>, %s: tensor<6xf32>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %s into %t[%at] scatter_dims([0]) : (tensor<6xf32>, tensor<5x6xf32>, tensor<1xindex>) -> tensor<5x6xf32>
  return
}

// -----

func.func @f(%t: tensor<5x6xf32>, %at: tensor<1xindex>, %s: tensor<5xf32>) {
  // expected-error @below {{source type mismatch: expected 'tensor<1x6xf32>' or its rank-reduced variant 'tensor<6xf32>' (got: 'tensor<5xf32>')}}
  %0 = tensor.scatter %s into %t[%at] scatter_dims([0]) unique : (tensor<5xf32>, tensor<5x6xf32>, tensor<1xindex>) -> tensor<5x6xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{expected type to be 'tensor<2xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xi8>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[8] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[1] [2] [7] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %s: tensor<3xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.insert_slice %s into %t[6] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %t into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<1xi32>) {
  // expected-error @below {{element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<1xi32>) -> tensor<6xi8>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<1xi32>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<?xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  3.}}
  %0 = tensor.collapse_shape %t [[0, 2]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3x4xf32>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[0], [2, 1]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%t: tensor<2x?xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi8>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xi8>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error @below {{expected a ranked tensor, but got 'tensor<*xf32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<*xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<3xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[1, 1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: i8):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: f32) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<5xi8>
  return
}

// -----

func.func @kind(%m: memref<3xf32>, %i: index) {
  // expected-error @below {{invalid kind of type specified}}
  %size = tensor.dim %m, %i : memref<3xf32>
  return
}

// -----

func.func @f(%t: tensor<12xf32>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6, 2] : tensor<12xf32> into tensor<4x3xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{invalid output shape provided at pos 1}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, -3] : tensor<?xf32> into tensor<2x?xf32>
  return
}

// -----

func.func @f(%t: tensor<1x3xf32>) {
  // expected-error @below {{only dimensions of size 1 can be reshaped to or from rank 0}}
  %0 = tensor.collapse_shape %t [] : tensor<1x3xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<f32>) {
  // expected-error @below {{only dimensions of size 1 can be reshaped to or from rank 0}}
  %0 = tensor.expand_shape %t [] output_shape [5] : tensor<f32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<6x1xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.expand_shape %t [[0, 1], []] output_shape [2, 3] : tensor<6x1xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4294967296x4294967296xi1>) {
  // expected-error @below {{the size of reassociation group #0 overflows}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4294967296x4294967296xi1> into tensor<0xi1>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %s: tensor<1xf32>, %at: tensor<1xindex>) {
  // expected-error @below {{result type 'tensor<5xf32>' does not match dest type 'tensor<4xf32>'}}
  %0 = tensor.scatter %s into %t[%at] scatter_dims([0]) unique
      : (tensor<1xf32>, tensor<4xf32>, tensor<1xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<3xf32>, %x: i8) {
  // expected-error @below {{expected source and result to have the same element type}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xf32> to tensor<5xi8>
  return
}
