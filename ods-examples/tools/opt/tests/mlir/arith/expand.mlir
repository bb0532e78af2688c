// RUN: opdef-opt %s -arith-expand -verify-meaning | FileCheck %s --implicit-check-not=floordivsi --implicit-check-not=imumf
// RUN: opdef-opt %s -arith-expand -canonicalize | FileCheck %s --check-prefix=FOLDED

// CHECK-LABEL:  @wide_floor
// FOLDED-LABEL: @wide_floor
// FOLDED-NEXT:  arith.constant -4 : i128
func.func @wide_floor() -> i128 {
  %a = arith.constant -7 : i128
  %b = arith.constant 2 : i128
  %0 = arith.floordivsi %a, %b : i128
  return %0 : i128
}

// FOLDED-LABEL: @zeros
// FOLDED-DAG:   %[[PLUS:.*]] = arith.constant 0.000000e+00 : f32
// FOLDED-DAG:   %[[MINUS:.*]] = arith.constant -0.000000e+00 : f32
// FOLDED:       return %[[PLUS]], %[[PLUS]], %[[MINUS]], %[[MINUS]]
func.func @zeros() -> (f32, f32, f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.maximumf %plus, %minus : f32
  %1 = arith.maximumf %minus, %plus : f32
  %2 = arith.minimumf %plus, %minus : f32
  %3 = arith.minimumf %minus, %plus : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// CHECK-LABEL: @conversions_are_optional
// CHECK-NEXT:  arith.truncf %arg0 : f32 to bf16
func.func @conversions_are_optional(%x: f32) -> bf16 {
  %0 = arith.truncf %x : f32 to bf16
  return %0 : bf16
}
