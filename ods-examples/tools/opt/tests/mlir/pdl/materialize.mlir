// RUN: opdef-opt %s -pdl-materialize -split-input-file -verify-diagnostics | FileCheck %s --implicit-check-not=func.

// A helper goes only if it is private and nothing else needs it.
// CHECK: func.func @public_type
// CHECK: func.func private @shared
// CHECK: func.func @other_user
// CHECK: pdl.pattern @chain : benefit(1) {
// CHECK-NEXT: %0 = type : i8
// CHECK-NEXT: %1 = operand : %0
// CHECK-NEXT: %2 = operation "my.op"(%1 : !pdl.value)
// CHECK-NEXT: rewrite %2 {
// CHECK-NEXT: erase %2
func.func @public_type() -> !pdl.type {
  %type = pdl.type : i8
  return %type : !pdl.type
}
func.func private @inner() -> !pdl.value {
  %type = call @public_type() : () -> !pdl.type
  %value = pdl.operand : %type
  return %value : !pdl.value
}
func.func private @outer() -> !pdl.operation {
  %value = call @inner() : () -> !pdl.value
  %op = pdl.operation "my.op"(%value : !pdl.value)
  return %op : !pdl.operation
}
func.func private @shared(%op: !pdl.operation) {
  pdl.erase %op
  return
}
func.func @other_user(%op: !pdl.operation) {
  call @shared(%op) : (!pdl.operation) -> ()
  return
}
pdl.pattern @chain : benefit(1) nonmaterializable {
  %op = func.call @outer() : () -> !pdl.operation
  rewrite %op {
    func.call @shared(%op) : (!pdl.operation) -> ()
  }
}

// -----

func.func private @endless() -> !pdl.operation {
  %op = call @endless() : () -> !pdl.operation
  return %op : !pdl.operation
}
// expected-error @below {{expected only `pdl` operations within the pattern body}}
pdl.pattern : benefit(1) nonmaterializable {
  // expected-note @below {{see non-`pdl` operation defined here}}
  %op = func.call @endless() : () -> !pdl.operation
  rewrite %op with "f"
}

// -----

func.func private @two_blocks() -> !pdl.operation {
  cf.br ^next
^next:
  %op = pdl.operation
  return %op : !pdl.operation
}
// expected-error @below {{expected only `pdl` operations within the pattern body}}
pdl.pattern : benefit(1) nonmaterializable {
  // expected-note @below {{see non-`pdl` operation defined here}}
  %op = func.call @two_blocks() : () -> !pdl.operation
  rewrite %op with "f"
}

// -----

// The helper is valid alone, but not in the matching part of a pattern.
func.func private @destructive(%op: !pdl.operation) {
  // expected-error @below {{expects parent op to not be 'pdl.pattern'}}
  pdl.erase %op
  return
}
pdl.pattern : benefit(1) nonmaterializable {
  %op = operation
  func.call @destructive(%op) : (!pdl.operation) -> ()
  rewrite %op with "f"
}
