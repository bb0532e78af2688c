// RUN: opdef-opt %s -reconcile-unrealized-casts | FileCheck %s --check-prefixes=CHECK,RECONCILE
// RUN: opdef-opt %s -canonicalize | FileCheck %s --check-prefixes=CHECK,FOLD

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: return %arg0
func.func @there_and_back(%x: i64) -> i64 {
  %halves:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %whole = builtin.unrealized_conversion_cast %halves#0, %halves#1 : i32, i32 to i64
  return %whole : i64
}

// CHECK-LABEL: @swapped
// CHECK-NEXT: %0:2 = builtin.unrealized_conversion_cast
// CHECK-NEXT: %1 = builtin.unrealized_conversion_cast %0#1, %0#0
func.func @swapped(%x: i64) -> i64 {
  %halves:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %whole = builtin.unrealized_conversion_cast %halves#1, %halves#0 : i32, i32 to i64
  return %whole : i64
}

// CHECK-LABEL: @round_trip
// RECONCILE-NEXT: return %arg0
// FOLD: return %2
func.func @round_trip(%x: i64) -> i64 {
  %a = builtin.unrealized_conversion_cast %x : i64 to f64
  %b = builtin.unrealized_conversion_cast %a : f64 to index
  %c = builtin.unrealized_conversion_cast %b : index to i64
  return %c : i64
}
