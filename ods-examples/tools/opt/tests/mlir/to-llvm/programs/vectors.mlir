// Vectors of one dimension and of several.
// RUN: opdef-opt %s -lower-to-llvm
// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @expect(%found: index, %expected: index) {
  %holds = arith.cmpi eq, %found, %expected : index
  cf.assert %holds, "a value is wrong"
  return
}

memref.global "private" constant @numbers : memref<3x4xindex> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @rows() {
  %c-5 = arith.constant -5 : index
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %tile = affine.vector_load %all[1, 1] : memref<3x4xindex>, vector<2x3xindex>
  %minus_two = arith.constant dense<-2> : vector<2x3xindex>
  %halves = arith.floordivsi %tile, %minus_two : vector<2x3xindex>
  %low, %high = arith.mulsi_extended %halves, %tile : vector<2x3xindex>
  %mask = arith.constant dense<[[true, true, true], [true, true, false]]> : vector<2x3xi1>
  %mixed = arith.select %mask, %halves, %high : vector<2x3xi1>, vector<2x3xindex>
  %result = memref.alloca() : memref<3x2xindex>
  %turned = memref.transpose %result (i, j) -> (j, i) : memref<3x2xindex> to memref<2x3xindex, strided<[1, 2]>>
  affine.vector_store %mixed, %turned[0, 0] : memref<2x3xindex, strided<[1, 2]>>, vector<2x3xindex>
  %0 = memref.load %result[%c0, %c1] : memref<3x2xindex>
  func.call @expect(%0, %c-5) : (index, index) -> ()
  %1 = memref.load %result[%c2, %c1] : memref<3x2xindex>
  func.call @expect(%1, %c-1) : (index, index) -> ()
  return
}

func.func @lanes() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c37 = arith.constant 37 : index
  %narrow = arith.constant dense<[[8.0, 3.0]]> : vector<1x2xf8E4M3FN>
  %doubled = arith.addf %narrow, %narrow : vector<1x2xf8E4M3FN>
  %bases = arith.extf %doubled : vector<1x2xf8E4M3FN> to vector<1x2xf32>
  %exponents = arith.constant dense<[[0, 2]]> : vector<1x2xi8>
  %powers = math.fpowi %bases, %exponents : vector<1x2xf32>, vector<1x2xi8>
  %ones = math.erf %powers : vector<1x2xf32>
  %sums = arith.addf %powers, %ones : vector<1x2xf32>
  %result = memref.alloca() : memref<1x2xf32>
  affine.vector_store %sums, %result[0, 0] : memref<1x2xf32>, vector<1x2xf32>
  %0 = memref.load %result[%c0, %c1] : memref<1x2xf32>
  %whole3 = arith.fptosi %0 : f32 to i32
  %found3 = arith.index_cast %whole3 : i32 to index
  func.call @expect(%found3, %c37) : (index, index) -> ()

  %single = arith.constant dense<3> : vector<index>
  %cell = memref.alloc() : memref<vector<index>>
  memref.store %single, %cell[] : memref<vector<index>>
  memref.dealloc %cell : memref<vector<index>>
  return
}

func.func @main() {
  call @rows() : () -> ()
  call @lanes() : () -> ()
  return
}
