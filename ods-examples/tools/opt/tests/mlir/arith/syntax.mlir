// RUN: opdef-opt %s | opdef-opt | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: @names
// CHECK-NEXT:  %true = arith.constant true
// CHECK-NEXT:  %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:  %c7 = arith.constant {note} 7 : index
// CHECK-NEXT:  %cst = arith.constant dense<1> : vector<[2]xi8>
func.func @names() {
  %0 = arith.constant 1 : i1
  %1 = arith.constant 255 : i8
  %2 = arith.constant {note} 7 : index
  %3 = arith.constant dense<1> : vector<[2]xi8>
  return
}

// CHECK-LABEL: @flags
// CHECK-NEXT:  arith.addi %arg0, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT:  arith.subi %arg0, %arg0 : i8
// CHECK-NEXT:  arith.divsi %arg0, %arg0 exact : i8
// CHECK-NEXT:  arith.mulf %arg1, %arg1 fastmath<fast> : f32
// CHECK-NEXT:  arith.cmpf true, %arg1, %arg1 fastmath<nnan,afn> : f32
// CHECK-NEXT:  arith.truncf %arg1 toward_zero fastmath<none> : f32 to f16
// CHECK-NEXT:  arith.scaling_extf %arg1, %arg1 : f32, f32 to f64
func.func @flags(%i: i8, %f: f32) {
  %0 = arith.addi %i, %i overflow<nuw,nsw> : i8
  %1 = arith.subi %i, %i overflow<none> : i8
  %2 = arith.divsi %i, %i exact : i8
  %3 = arith.mulf %f, %f fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : f32
  %4 = arith.cmpf "true", %f, %f fastmath<afn,nnan> : f32
  %5 = arith.truncf %f toward_zero fastmath<none> : f32 to f16
  %6 = arith.scaling_extf %f, %f : f32, f32 to f64
  return
}

// CHECK-LABEL: @choices
// CHECK-NEXT:  %0 = ub.poison : tensor<?xf32>
// CHECK-NEXT:  arith.select %arg0, %0, %0 : tensor<?xf32>
// CHECK-NEXT:  arith.select %arg1, %0, %0 : tensor<?xi1>, tensor<?xf32>
// CHECK-NEXT:  ub.unreachable
func.func @choices(%one: i1, %many: tensor<?xi1>) {
  %0 = ub.poison <#ub.poison> : tensor<?xf32>
  %1 = arith.select %one, %0, %0 : i1, tensor<?xf32>
  %2 = arith.select %many, %0, %0 : tensor<?xi1>, tensor<?xf32>
  ub.unreachable
}
