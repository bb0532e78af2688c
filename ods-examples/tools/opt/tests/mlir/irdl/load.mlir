// RUN: opdef-opt %s -irdl-file=%S/Inputs/shapes.irdl.mlir -allow-unregistered-dialect -split-input-file -verify-diagnostics -cse | FileCheck %s
// RUN: not opdef-opt %s -irdl-file=%S/Inputs/misspelt.irdl.mlir 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not opdef-opt %s -irdl-file=%S/Inputs/shapes.irdl.mlir -irdl-file=%S/Inputs/shapes.irdl.mlir 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not opdef-opt %s -irdl-file=%S/Inputs/absent.mlir 2>&1 | FileCheck %s --check-prefix=ABSENT

// TYPO: misspelt.irdl.mlir:2:3: error: in the definition of 'typo.op': there is no trait `Pur`; did you mean `Pure`?
// TWICE: shapes.irdl.mlir:1:1: error: the dialect 'shapes' is already loaded
// ABSENT: error: cannot read '{{.*}}absent.mlir'

// CHECK: %0 = shapes.open %arg0 : (!shapes.box<i8>) -> i8
// CHECK-NEXT: "shapes.pack"(%0, %0) ({
// CHECK: }) {label = "two", operandSegmentSizes = array<i32: 2, 0>} : (i8, i8) -> ()
func.func @valid(%box: !shapes.box<i8>) {
  %a = shapes.open %box : (!shapes.box<i8>) -> i8
  %b = "shapes.open"(%box) : (!shapes.box<i8>) -> i8
  "shapes.pack"(%a, %b) ({
  ^entry(%item: i8):
    "other.end"() : () -> ()
  }) {label = "two", operandSegmentSizes = array<i32: 2, 0>} : (i8, i8) -> ()
  return
}

// -----

// expected-error @below {{'f64' does not satisfy the constraint}}
func.func private @parameter(!shapes.box<f64>)

// -----

func.func @variable(%box: !shapes.box<i8>) {
  // expected-error @below {{expected 'i8' but got 'f32'}}
  %a = shapes.open %box : (!shapes.box<i8>) -> f32
  return
}

// -----

// expected-error @below {{attribute "label" is expected but not provided}}
"shapes.pack"() ({}) {operandSegmentSizes = array<i32: 0, 0>} : () -> ()

// -----

// expected-error @below {{expected region 0 to have 1 block(s) but got 0}}
"shapes.pack"() ({}) {label = "", operandSegmentSizes = array<i32: 0, 0>} : () -> ()

// -----

// expected-error @below {{don't support properties}}
"shapes.pack"() <{label = ""}> ({}) : () -> ()
