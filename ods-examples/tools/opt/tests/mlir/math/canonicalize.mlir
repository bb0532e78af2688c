// RUN: opdef-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: @values
// CHECK-DAG:   %[[ANGLE:.*]] = arith.constant 3.14159274 : f32
// CHECK-DAG:   %[[EVEN:.*]] = arith.constant dense<[2.000000e+00, -0.000000e+00]> : vector<2xbf16>
// CHECK-DAG:   %[[POWER:.*]] = arith.constant -27 : i8
// CHECK:       return %[[ANGLE]], %[[EVEN]], %[[POWER]]
func.func @values() -> (f32, vector<2xbf16>, i8) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %halves = arith.constant dense<[2.5, -0.5]> : vector<2xbf16>
  %base = arith.constant -3 : i8
  %exponent = arith.constant 3 : i8
  %0 = math.atan2 %zero, %minus_zero : f32
  %1 = math.roundeven %halves : vector<2xbf16>
  %2 = math.ipowi %base, %exponent : i8
  return %0, %1, %2 : f32, vector<2xbf16>, i8
}

// CHECK-LABEL: @not_folded
// CHECK:       math.log
// CHECK-NEXT:  math.sin
// CHECK-NEXT:  math.ipowi
// CHECK-NEXT:  math.acosh
func.func @not_folded() -> (f32, f16, i8, f32) {
  %negative = arith.constant -449.0 : f32
  %half = arith.constant 1.0 : f16
  %zero = arith.constant 0 : i8
  %minus_one = arith.constant -1 : i8
  %0 = math.log %negative : f32
  %1 = math.sin %half : f16
  %2 = math.ipowi %zero, %minus_one : i8
  %3 = math.acosh %negative : f32
  return %0, %1, %2, %3 : f32, f16, i8, f32
}
