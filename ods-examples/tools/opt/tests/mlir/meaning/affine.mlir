// RUN: opdef-opt %s -canonicalize -verify-meaning -mlir-print-local-scope | FileCheck %s

memref.global constant @primes : memref<2x2xi32> = dense<[[2, 3], [5, 7]]>

// CHECK-LABEL: @constant_maps
// CHECK-NOT: affine.
func.func @constant_maps(%a: index) -> (index, index, index, index, index, index) {
  %c = arith.constant -7 : index
  %floor = affine.apply affine_map<(c) -> (c floordiv 2)>(%c)
  %ceil = affine.apply affine_map<(c) -> (c ceildiv 2)>(%c)
  %rest = affine.apply affine_map<(c) -> (c mod 4)>(%c)
  %same = affine.apply affine_map<(c, a) -> (a)>(%c, %a)
  %least = affine.min affine_map<(c) -> (3, c)>(%c)
  %greatest = affine.max affine_map<(c) -> (3, c)>(%c)
  return %floor, %ceil, %rest, %same, %least, %greatest : index, index, index, index, index, index
}

// CHECK-LABEL: @composed
// CHECK-NEXT: affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>
func.func @composed(%a: index, %b: index) -> index {
  %sum = affine.apply affine_map<(a, b) -> (a * 4 + b * 2)>(%a, %b)
  %half = affine.apply affine_map<(x) -> (x ceildiv 2)>(%sum)
  return %half : index
}

// `a + b` may overflow where `a + b - 8` does not, so it must not become the dividend.
// CHECK-LABEL: @dividend_stays
// CHECK-NEXT: %[[SUM:.*]] = affine.apply
// CHECK-NEXT: affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[SUM]]]
func.func @dividend_stays(%a: index, %b: index) -> index {
  %sum = affine.apply affine_map<(a, b) -> (a + b - 8)>(%a, %b)
  %quarter = affine.apply affine_map<(x) -> (x floordiv 4)>(%sum)
  return %quarter : index
}

// CHECK-LABEL: @minima
// CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (5, s1, s0 + 1)>
// CHECK-NEXT: affine.apply
func.func @minima(%a: index, %b: index) -> (index, index) {
  %inner = affine.min affine_map<(a) -> (a + 1, 5)>(%a)
  %outer = affine.min affine_map<(x, b) -> (x, b, b)>(%inner, %b)
  %only = affine.min affine_map<(a) -> (a * 3)>(%a)
  return %outer, %only : index, index
}

// CHECK-LABEL: @maxima
// CHECK-NEXT: affine.max affine_map<()[s0, s1] -> (5, s1, s0 + 1)>
// CHECK-NEXT: affine.apply
func.func @maxima(%a: index, %b: index) -> (index, index) {
  %inner = affine.max affine_map<(a) -> (a + 1, 5)>(%a)
  %outer = affine.max affine_map<(x, b) -> (x, b, b)>(%inner, %b)
  %only = affine.max affine_map<(a) -> (a * 3)>(%a)
  return %outer, %only : index, index
}

// CHECK-LABEL: @accesses
// CHECK-NOT: memref.cast
// CHECK-NOT: affine.apply
func.func @accesses(%row: memref<12xi32>) {
  %view = memref.cast %row : memref<12xi32> to memref<?xi32>
  affine.for %tile = 0 to 8 step 4 {
    affine.for %i = 0 to 3 {
      %at = affine.apply affine_map<(tile, i) -> (tile + i)>(%tile, %i)
      affine.prefetch %view[%at + 1], read, locality<1>, data : memref<?xi32>
      %element = affine.load %view[%at mod 4] : memref<?xi32>
      affine.store %element, %view[%at floordiv 4 + 10] : memref<?xi32>
      %pair = affine.vector_load %row[%at + 1] : memref<12xi32>, vector<2xi32>
      affine.vector_store %pair, %row[%at] : memref<12xi32>, vector<2xi32>
    }
  }
  return
}

// CHECK-LABEL: @constant_element
// CHECK-NEXT: arith.constant 5 : i32
func.func @constant_element() -> i32 {
  %primes = memref.get_global @primes : memref<2x2xi32>
  %element = affine.load %primes[1, 0] : memref<2x2xi32>
  return %element : i32
}

// CHECK-LABEL: @transfer
// CHECK-NOT: memref.cast
func.func @transfer(%far: memref<8xi32>, %near: memref<4xi32>, %tags: memref<2xi32>) {
  %three = arith.constant 3 : index
  %source = memref.cast %far : memref<8xi32> to memref<?xi32>
  %tag = memref.cast %tags : memref<2xi32> to memref<?xi32>
  affine.dma_start %source[2], %near[1], %tag[0], %three : memref<?xi32>, memref<4xi32>, memref<?xi32>
  affine.dma_wait %tag[0], %three : memref<?xi32>
  return
}

// CHECK-LABEL: @loops
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 2 {
// CHECK: affine.parallel (%{{.*}}) = (0) to (min(symbol(%arg1) + 1, 4))
func.func @loops(%row: memref<8xindex>, %a: index, %b: index) -> (index, index, index) {
  %four = arith.constant 4 : index
  affine.for %i = 0 to %four {
    affine.for %j = 0 to min affine_map<(i) -> (2, 6 - i)>(%i) {
      affine.store %i, %row[%i + %j] : memref<8xindex>
    }
  }
  %end = affine.apply affine_map<(a) -> (a + 1)>(%a)
  affine.parallel (%i) = (0) to (min(%end, 4)) {
    affine.store %b, %row[%i + 4] : memref<8xindex>
  }
  %swapped:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (index, index) {
    affine.yield %y, %x : index, index
  }
  %skipped = affine.for %i = 3 to 3 iter_args(%x = %a) -> index {
    affine.yield %b : index
  }
  // CHECK: return %arg2, %arg1, %arg1
  return %swapped#0, %swapped#1, %skipped : index, index, index
}

// CHECK-LABEL: @conditions
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 2 >= 0)>
// CHECK-NOT: else
// CHECK: return %arg1, %arg2
func.func @conditions(%cell: memref<index>, %a: index, %b: index) -> (index, index) {
  %less = affine.apply affine_map<(a) -> (a - 2)>(%a)
  affine.if affine_set<(x) : (x >= 0)>(%less) {
    affine.store %b, %cell[] : memref<index>
  } else {
  }
  %always = affine.if affine_set<() : (0 == 0)>() -> index { affine.yield %a : index } else { affine.yield %b : index }
  %never = affine.if affine_set<() : (1 == 0)>() -> index { affine.yield %a : index } else { affine.yield %b : index }
  return %always, %never : index, index
}

// CHECK-LABEL: @constant_grids
// CHECK-NOT: affine.
func.func @constant_grids() -> (index, index, index, index) {
  %position = arith.constant -7 : index
  %three = arith.constant 3 : index
  %cell:3 = affine.delinearize_index %position into (%three, 2) : index, index, index
  %joined = affine.linearize_index [%three, %position] by (%three) : index
  return %cell#0, %cell#1, %cell#2, %joined : index, index, index, index
}

// CHECK-LABEL: @unit_sizes
// CHECK: affine.delinearize_index %arg0 into (4, 3)
// CHECK-NEXT: affine.linearize_index disjoint [%arg0, %arg1] by (4, 5)
// CHECK-NEXT: affine.linearize_index [%arg0, %arg1] by (4, 5)
func.func @unit_sizes(%a: index, %b: index, %c: index) -> (index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %cell:3 = affine.delinearize_index %a into (4, 1, 3) : index, index, index
  %thin = affine.linearize_index disjoint [%a, %c, %b] by (4, 1, 5) : index
  %first = affine.linearize_index [%zero, %a, %b] by (2, 4, 5) : index
  return %cell#0, %cell#1, %cell#2, %thin, %first : index, index, index, index, index
}

// CHECK-LABEL: @common_sizes
// CHECK: return %{{.*}}#0, %{{.*}}#1, %arg2
func.func @common_sizes(%a: index, %b: index, %c: index) -> (index, index, index) {
  %position = affine.linearize_index disjoint [%a, %b, %c] by (4, 3, 5) : index
  %cell:3 = affine.delinearize_index %position into (6, 2, 5) : index, index, index
  return %cell#0, %cell#1, %cell#2 : index, index, index
}

// The outermost coordinate of the result is `a * 4 + b`, whatever its size says.
// CHECK-LABEL: @outermost_size
// CHECK: return %{{.*}}, %arg2
func.func @outermost_size(%a: index, %b: index, %c: index) -> (index, index) {
  %position = affine.linearize_index disjoint [%a, %b, %c] by (3, 4, 5) : index
  %cell:2 = affine.delinearize_index %position into (4, 5) : index, index
  return %cell#0, %cell#1 : index, index
}

// CHECK-LABEL: @split_last
// CHECK-NEXT: affine.delinearize_index %arg1 into (2, 3)
func.func @split_last(%a: index, %b: index) -> (index, index, index) {
  %position = affine.linearize_index disjoint [%a, %b] by (4, 6) : index
  %cell:3 = affine.delinearize_index %position into (4, 2, 3) : index, index, index
  return %cell#0, %cell#1, %cell#2 : index, index, index
}

// CHECK-LABEL: @merged
// CHECK-NEXT: affine.delinearize_index %arg0 into (4, 6)
func.func @merged(%a: index, %b: index) -> (index, index) {
  %cell:3 = affine.delinearize_index %a into (4, 2, 3) : index, index, index
  %position = affine.linearize_index [%b, %cell#1, %cell#2] by (5, 2, 3) : index
  return %position, %cell#0 : index, index
}

// CHECK-LABEL: @put_together
// CHECK-NEXT: return %arg0
func.func @put_together(%a: index) -> index {
  %cell:2 = affine.delinearize_index %a into (4, 3) : index, index
  %position = affine.apply affine_map<(i, j) -> (i * 3 + j)>(%cell#0, %cell#1)
  return %position : index
}
