// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @varying_symbol(%n: index, %row: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.load %row[symbol(%i)] : memref<?xindex>
  }
  return
}

// -----

func.func @loaded_dimension(%n: index, %row: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %j = affine.load %row[%i] : memref<?xindex>
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.store %i, %row[%j] : memref<?xindex>
  }
  return
}

// -----

func.func @varying_size(%n: index, %row: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %buffer = memref.alloc(%i) : memref<?xi8>
    %size = memref.dim %buffer, %zero : memref<?xi8>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

func.func @apply_to_varying_symbol(%n: index, %row: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}

// -----

func.func @two_results(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{mapping must produce one value}}
  affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @miscounted_inputs(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{dimension or symbol index mismatch}}
  affine.apply affine_map<()[s] -> (s)>(%n)
  return
}

// -----

func.func @no_results(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{affine map expect at least one result}}
  affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @wrong_rank(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  affine.load %row[0, 0] : memref<?xindex>
  return
}

// -----

func.func @not_a_buffer(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{expected builtin.memref, but found 'index'}}
  affine.load %n[] : index
  return
}

// -----

func.func @wrong_elements(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  affine.vector_load %row[0] : memref<?xindex>, vector<2xi8>
  return
}

// -----

func.func @missing_prefix(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @backward(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @nothing_yielded(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{parent of yield must have same number of results as the yield operands}}
  affine.for %i = 0 to 4 iter_args(%x = %n) -> index {}
  return
}

// -----

func.func @miscounted_set(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s] : (s >= 0)>() {}
  return
}

// -----

func.func @uneven_grid(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{the number of region arguments (1) and the number of map groups for lower (2)}}
  affine.parallel (%i) = (0, 0) to (4) {}
  return
}

// -----

func.func @unfit_reduction(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{result type cannot match reduction attribute}}
  affine.parallel (%i) = (0) to (4) reduce ("addf") -> index { affine.yield %i : index }
  return
}

// -----

func.func @empty_dimension(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{no basis element may be statically non-positive}}
  affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @short_basis(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{should be passed a basis element for each index except possibly the first}}
  affine.linearize_index [%n, %n] by () : index
  return
}

// -----

func.func @tag_without_map(%n: index, %row: memref<?xindex>) {
  // expected-error @below {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%row, %n) : (memref<?xindex>, index) -> ()
  return
}
