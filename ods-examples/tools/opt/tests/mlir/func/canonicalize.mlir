// RUN: opdef-opt %s -canonicalize | FileCheck %s

func.func private @halve(i32) -> i32

// CHECK-LABEL: @known_callee
// CHECK-NEXT: %0 = call @halve(%arg0) : (i32) -> i32
// CHECK-NEXT: %1 = call_indirect %arg1(%0)
func.func @known_callee(%x: i32, %unknown: (i32) -> i32) -> i32 {
  %known = constant @halve : (i32) -> i32
  %0 = call_indirect %known(%x) : (i32) -> i32
  %1 = call_indirect %unknown(%0) : (i32) -> i32
  return %1 : i32
}
