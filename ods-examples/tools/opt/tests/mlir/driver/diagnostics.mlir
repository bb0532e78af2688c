// RUN: not opdef-opt %s -split-input-file 2>&1 | FileCheck %s --strict-whitespace
// RUN: opdef-opt %s -split-input-file -verify-diagnostics

// CHECK: diagnostics.mlir:[[@LINE+4]]:3: error: 'func.return' op expects parent op 'func.func'
// CHECK-NEXT: {{^}}  func.return
// CHECK-NEXT: {{^}}  ^
// CHECK-NEXT: note: see current operation: "func.return"() : () -> ()
  func.return // expected-error {{expects parent op}}

// -----

// CHECK: diagnostics.mlir:[[@LINE+6]]:1: error: redefinition of symbol named 'a'
// CHECK: diagnostics.mlir:[[@LINE+2]]:1: note: see existing symbol definition here
// CHECK-NEXT: module @a {}
module @a {}
// expected-note @above {{see existing}}
// expected-error-re @below {{redefinition of {{[a-z]+}} named}}
module @a {}

// -----

// CHECK: <unknown>:0: error: loc("name"): 'func.return' op
// expected-error @unknown {{expects parent op}}
func.return loc("name")
