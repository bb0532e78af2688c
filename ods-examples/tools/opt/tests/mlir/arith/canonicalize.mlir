// RUN: opdef-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: @undone
// CHECK-NEXT:  %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:  %0 = arith.muli %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT:  %1 = arith.divsi %0, %arg0 : i8
// CHECK-NEXT:  return %arg0, %c-1_i8, %arg1, %1 : i8, i8, i8, i8
func.func @undone(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %d = arith.subi %a, %b : i8
  %0 = arith.addi %b, %d : i8
  %not = arith.xori %a, %ones : i8
  %1 = arith.ori %not, %a : i8
  %p = arith.muli %a, %b overflow<nuw> : i8
  %2 = arith.divui %p, %a : i8
  %3 = arith.divsi %p, %a : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @merged_constants
// CHECK-NEXT:  %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT:  %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT:  %0 = arith.subi %c2_i8, %arg0 overflow<nsw> : i8
// CHECK-NEXT:  %1 = arith.muli %arg0, %c15_i8 : i8
// CHECK-NEXT:  return %0, %1 : i8, i8
func.func @merged_constants(%a: i8) -> (i8, i8) {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %s = arith.addi %c3, %a overflow<nsw, nuw> : i8
  %0 = arith.subi %c5, %s overflow<nsw> : i8
  %m = arith.muli %a, %c3 : i8
  %1 = arith.muli %m, %c5 : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @extended
// CHECK-NEXT:  %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:  %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT:  %1 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT:  %2 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT:  %3 = arith.extsi %2 : i1 to i8
// CHECK-NEXT:  return %0, %1, %3 : i8, i8, i8
func.func @extended(%a: i8, %b: i8) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %0:2 = arith.addui_extended %a, %b : i8, i1
  %1:2 = arith.mului_extended %a, %b : i8
  %2:2 = arith.mulsi_extended %a, %c1 : i8
  return %0#0, %1#0, %2#1 : i8, i8, i8
}

// CHECK-LABEL: @narrow_logic
// CHECK-NEXT:  %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT:  %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT:  %2 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT:  return %1, %2 : i32, i1
func.func @narrow_logic(%a: i8, %b: i8) -> (i32, i1) {
  %true = arith.constant true
  %x = arith.extsi %a : i8 to i32
  %y = arith.extsi %b : i8 to i32
  %0 = arith.andi %x, %y : i32
  %e = arith.cmpi eq, %x, %y : i32
  %1 = arith.xori %e, %true : i1
  return %0, %1 : i32, i1
}

// CHECK-LABEL: @casts
// CHECK-NEXT:  %0 = arith.extui %arg0 : i8 to i16
// CHECK-NEXT:  %1 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT:  %2 = arith.sitofp %arg0 : i8 to f32
// CHECK-NEXT:  return %0, %1, %arg1, %2 : i16, index, f16, f32
func.func @casts(%a: i8, %f: f16) -> (i16, index, f16, f32) {
  %x = arith.extui %a : i8 to i32
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.index_castui %x : i32 to index
  %w = arith.extf %f : f16 to f64
  %2 = arith.truncf %w : f64 to f16
  %d = arith.sitofp %a : i8 to f64
  %3 = arith.truncf %d : f64 to f32
  return %0, %1, %2, %3 : i16, index, f16, f32
}

// CHECK-LABEL: @compared_as_integers
// CHECK-NEXT:  %true = arith.constant true
// CHECK-NEXT:  %cst = arith.constant 1.000000e+09 : f32
// CHECK-NEXT:  %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT:  %0 = arith.cmpi slt, %arg0, %c-2_i8 : i8
// CHECK-NEXT:  %1 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT:  %2 = arith.cmpf oeq, %1, %cst : f32
// CHECK-NEXT:  return %0, %true, %2 : i1, i1, i1
func.func @compared_as_integers(%a: i8, %wide: i32) -> (i1, i1, i1) {
  %half = arith.constant -2.5 : f32
  %big = arith.constant 1.0e9 : f32
  %x = arith.sitofp %a : i8 to f32
  %0 = arith.cmpf ole, %x, %half : f32
  %1 = arith.cmpf ult, %x, %big : f32
  %rounded = arith.sitofp %wide : i32 to f32
  %2 = arith.cmpf oeq, %rounded, %big : f32
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: @choices
// CHECK-NEXT:  %true = arith.constant true
// CHECK-NEXT:  %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT:  %1 = arith.extui %0 : i1 to i8
// CHECK-NEXT:  %2 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT:  return %1, %2, %arg2 : i8, i8, i8
func.func @choices(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %poison = ub.poison : i8
  %0 = arith.select %c, %c0, %c1 : i8
  %inner = arith.select %c, %a, %c0 : i8
  %1 = arith.select %c, %inner, %b : i8
  %bad = arith.addi %a, %poison : i8
  %2 = arith.select %c, %bad, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @elements
// CHECK-NEXT:  %cst = arith.constant dense<9> : tensor<1000000000000xi8>
// CHECK-NEXT:  %cst_0 = arith.constant sparse<1, 4> : vector<3xi8>
// CHECK-NEXT:  %cst_1 = arith.constant dense<[1, 2, 3]> : vector<3xi8>
// CHECK-NEXT:  %cst_2 = arith.constant dense<[1, 6, 3]> : vector<3xi8>
// CHECK-NEXT:  %0 = arith.divui %cst_1, %cst_0 : vector<3xi8>
// CHECK-NEXT:  return %cst_2, %0, %cst : vector<3xi8>, vector<3xi8>, tensor<1000000000000xi8>
func.func @elements() -> (vector<3xi8>, vector<3xi8>, tensor<1000000000000xi8>) {
  %some = arith.constant sparse<[[1]], [4]> : vector<3xi8>
  %all = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %0 = arith.addi %some, %all : vector<3xi8>
  %1 = arith.divui %all, %some : vector<3xi8>
  %huge = arith.constant dense<3> : tensor<1000000000000xi8>
  %2 = arith.muli %huge, %huge : tensor<1000000000000xi8>
  return %0, %1, %2 : vector<3xi8>, vector<3xi8>, tensor<1000000000000xi8>
}
