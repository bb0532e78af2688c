// RUN: opdef-opt %s -loop-invariant-code-motion | FileCheck %s

// A loop may run no times, so only a division that cannot trap leaves it.
// CHECK-LABEL: @divisions
// CHECK:       arith.remui %arg1, %c-1_i8
// CHECK-NEXT:  arith.floordivsi %arg1, %c-2_i8
// CHECK-NEXT:  arith.divsi %arg2, %cst :
// CHECK-NEXT:  scf.for
// CHECK-NEXT:  arith.remui %arg1, %arg1
// CHECK-NEXT:  arith.ceildivui %arg1, %c0_i8
// CHECK-NEXT:  arith.remsi %arg1, %c-1_i8
// CHECK-NEXT:  arith.floordivsi %arg1, %arg1
// CHECK-NEXT:  arith.divsi %arg2, %cst_0
func.func @divisions(%n: index, %a: i8, %v: vector<2xi8>) {
  %zero = arith.constant 0 : i8
  %minus_one = arith.constant -1 : i8
  %minus_two = arith.constant -2 : i8
  %positive = arith.constant dense<[3, 4]> : vector<2xi8>
  %mixed = arith.constant dense<[-3, 4]> : vector<2xi8>
  scf.for %i = %n to %n step %n {
    %0 = arith.remui %a, %a : i8
    %1 = arith.remui %a, %minus_one : i8
    %2 = arith.ceildivui %a, %zero : i8
    %3 = arith.remsi %a, %minus_one : i8
    %4 = arith.floordivsi %a, %minus_two : i8
    %5 = arith.floordivsi %a, %a : i8
    %6 = arith.divsi %v, %positive : vector<2xi8>
    %7 = arith.divsi %v, %mixed : vector<2xi8>
  }
  return
}

// Shapes that differ are undefined behaviour, so an op that needs two dynamic ones to agree stays too.
// CHECK-LABEL: @dynamic_shapes
// CHECK-NEXT:  arith.addi %arg1, %arg1
// CHECK-NEXT:  arith.extsi %arg2
// CHECK-NEXT:  arith.muli %arg3, %arg4
// CHECK-NEXT:  scf.for
// CHECK-NEXT:  arith.addi %arg1, %arg2
func.func @dynamic_shapes(%n: index, %a: tensor<?xi8>, %b: tensor<?xi8>, %c: tensor<2xi8>, %d: tensor<2xi8>) {
  scf.for %i = %n to %n step %n {
    %0 = arith.addi %a, %b : tensor<?xi8>
    %1 = arith.addi %a, %a : tensor<?xi8>
    %2 = arith.extsi %b : tensor<?xi8> to tensor<?xi16>
    %3 = arith.muli %c, %d : tensor<2xi8>
  }
  return
}
