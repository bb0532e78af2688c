// RUN: opdef-opt %s -canonicalize -allow-unregistered-dialect -mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @compose
func.func @compose(%row: memref<?xf32>, %n: index, %x: f32) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to 64 {
    %0 = affine.apply affine_map<(a, b) -> (a * 2 + b)>(%i, %n)
    %1 = affine.apply affine_map<(a)[c] -> (a * 2 + c)>(%0)[%three]
    // CHECK: affine.store %arg2, %arg0[%arg3 * 3 + symbol(%arg1) * 2 + 3]
    affine.store %x, %row[%1 - %i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @tiles
func.func @tiles(%grid: memref<?x?xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 8 {
    // CHECK: affine.for %arg3 = 0 to 8 {
    affine.for %i = 0 to min affine_map<(t) -> (8, 64 - t)>(%tile) {
      // CHECK: affine.store %arg1, %arg0[%arg2 floordiv 8, %arg3]
      affine.store %x, %grid[(%tile + %i) floordiv 8, (%tile + %i) mod 8] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @extrema
func.func @extrema(%a: index, %b: index) -> (index, index) {
  // CHECK-DAG: %[[MAX:.*]] = arith.constant 7 : index
  // CHECK-DAG: %[[MIN:.*]] = affine.min affine_map<()[s0, s1] -> (16, s1 + 1, s0)>()[%arg0, %arg1]
  // CHECK: return %[[MIN]], %[[MAX]]
  %inner = affine.min affine_map<(a) -> (a, 16)>(%a)
  %outer = affine.min affine_map<(m, b) -> (m, b + 1, 16)>(%inner, %b)
  %five = arith.constant 5 : index
  %most = affine.max affine_map<(x) -> (x + 2, 6)>(%five)
  return %outer, %most : index, index
}

// CHECK-LABEL: @division_by_zero
// CHECK-NEXT: ub.poison : index
func.func @division_by_zero() -> index {
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<()[s] -> (4 floordiv s)>()[%zero]
  return %0 : index
}

// CHECK-LABEL: @swaps
func.func @swaps(%a: i8, %b: i8) -> (i8, i8, i8) {
  // CHECK-NEXT: %[[TWICE:.*]]:2 = affine.for %{{.*}} = 0 to 2
  // CHECK: return %arg1, %[[TWICE]]#0, %arg0
  %once:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (i8, i8) { affine.yield %y, %x : i8, i8 }
  %twice:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (i8, i8) { affine.yield %y, %x : i8, i8 }
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  return %once#0, %twice#0, %never : i8, i8, i8
}

// CHECK-LABEL: @known_condition
// CHECK-NEXT: "some.equal"
// CHECK-NEXT: return
func.func @known_condition() {
  %two = arith.constant 2 : index
  affine.if affine_set<(x) : (x == 2)>(%two) { "some.equal"() : () -> () } else { "some.other"() : () -> () }
  return
}

memref.global constant @primes : memref<2x2xi8> = dense<[[2, 3], [5, 7]]>

// CHECK-LABEL: @constant_table
// CHECK-NEXT: arith.constant 5 : i8
func.func @constant_table() -> i8 {
  %table = memref.get_global @primes : memref<2x2xi8>
  %0 = affine.load %table[1, 0] : memref<2x2xi8>
  return %0 : i8
}

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: return %arg0, %arg0, %arg1, %arg2
func.func @there_and_back(%position: index, %row: index, %column: index) -> (index, index, index, index) {
  %parts:3 = affine.delinearize_index %position into (4, 8) : index, index, index
  %joined = affine.linearize_index [%parts#0, %parts#1, %parts#2] by (4, 8) : index
  %summed = affine.apply affine_map<(a, b, c) -> (a * 32 + b * 8 + c)>(%parts#0, %parts#1, %parts#2)
  %cell = affine.linearize_index disjoint [%row, %column] by (4, 8) : index
  %again:2 = affine.delinearize_index %cell into (4, 8) : index, index
  return %joined, %summed, %again#0, %again#1 : index, index, index, index
}

// A graph region may hold a cycle, which must not be composed for ever.
// CHECK-LABEL: module @cycle
// CHECK: affine.apply
module @cycle {
  %0 = affine.apply affine_map<()[s] -> (s + 1)>()[%1]
  %1 = affine.apply affine_map<()[s] -> (s * 2)>()[%0]
  "some.use"(%1) : (index) -> ()
}
