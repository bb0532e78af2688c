// RUN: opdef-opt %s -canonicalize | FileCheck %s

// The quotient would have five million digits.
// CHECK: arith.divui
func.func @too_wide_to_fold() -> i16777215 {
  %ones = arith.constant -1 : i16777215
  %three = arith.constant 3 : i16777215
  %third = arith.divui %ones, %three : i16777215
  return %third : i16777215
}
