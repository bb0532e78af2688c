// RUN: opdef-opt %s -canonicalize | FileCheck %s

// A flag stays only if the merged constant does not wrap in its reading.
// CHECK-LABEL: @merged_constants
// CHECK:       arith.addi %arg0, %c-116_i8 overflow<nuw> :
// CHECK-NEXT:  arith.addi %arg0, %c-50_i8 overflow<nsw> :
// CHECK-NEXT:  arith.addi %arg0, %c90_i8 overflow<nsw, nuw> :
func.func @merged_constants(%x: i8) -> (i8, i8, i8) {
  %small = arith.constant 20 : i8
  %middle = arith.constant 70 : i8
  %large = arith.constant 120 : i8
  %sum = arith.addi %x, %small overflow<nsw, nuw> : i8
  %0 = arith.addi %sum, %large overflow<nsw, nuw> : i8
  %1 = arith.subi %sum, %middle overflow<nsw, nuw> : i8
  %2 = arith.addi %sum, %middle overflow<nsw, nuw> : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @truncations
// CHECK:       arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK-NEXT:  arith.trunci %arg0 : i32 to i4
func.func @truncations(%x: i32) -> (i8, i4) {
  %promised = arith.trunci %x overflow<nsw> : i32 to i16
  %0 = arith.trunci %promised overflow<nsw> : i16 to i8
  %plain = arith.trunci %x : i32 to i16
  %1 = arith.trunci %plain overflow<nsw, nuw> : i16 to i4
  return %0, %1 : i8, i4
}

// An `index` has 64 bits.
// CHECK-LABEL: @index_round_trips
// CHECK-NEXT:  arith.index_cast %arg1 : i65 to index
// CHECK-NEXT:  %[[BACK:.*]] = arith.index_cast
// CHECK-NEXT:  return %arg0, %[[BACK]]
func.func @index_round_trips(%x: index, %y: i65) -> (index, i65) {
  %whole = arith.index_cast %x : index to i64
  %0 = arith.index_cast %whole : i64 to index
  %cut = arith.index_cast %y : i65 to index
  %1 = arith.index_cast %cut : index to i65
  return %0, %1 : index, i65
}

// No fold makes up a value that the type lacks.
// CHECK-LABEL: @missing_values
// CHECK:       arith.divf
// CHECK-NEXT:  arith.subf
// CHECK-NEXT:  arith.negf
// CHECK-NEXT:  arith.sitofp
func.func @missing_values() -> (f4E2M1FN, f8E8M0FNU, f8E8M0FNU, f8E8M0FNU) {
  %zero = arith.constant 0.0 : f4E2M1FN
  %two = arith.constant 2.0 : f8E8M0FNU
  %negative = arith.constant -4 : i8
  %0 = arith.divf %zero, %zero : f4E2M1FN
  %1 = arith.subf %two, %two : f8E8M0FNU
  %2 = arith.negf %two : f8E8M0FNU
  %3 = arith.sitofp %negative : i8 to f8E8M0FNU
  return %0, %1, %2, %3 : f4E2M1FN, f8E8M0FNU, f8E8M0FNU, f8E8M0FNU
}
