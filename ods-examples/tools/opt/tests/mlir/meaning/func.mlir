// RUN: opdef-opt %s -canonicalize -verify-meaning | FileCheck %s

func.func private @square(%a: i3) -> i3 {
  %square = arith.muli %a, %a : i3
  return %square : i3
}

// CHECK-LABEL: func @known_callee
// CHECK-NEXT: call @square(%arg0)
func.func @known_callee(%a: i3) -> i3 {
  %callee = constant @square : (i3) -> i3
  %square = call_indirect %callee(%a) : (i3) -> i3
  return %square : i3
}

// CHECK-LABEL: func @cast_there_and_back
// CHECK-NEXT: return %arg0
func.func @cast_there_and_back(%a: i3) -> i3 {
  %there = builtin.unrealized_conversion_cast %a : i3 to none
  %back = builtin.unrealized_conversion_cast %there : none to i3
  return %back : i3
}
