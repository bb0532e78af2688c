// RUN: opdef-opt %s -loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST
// RUN: opdef-opt %s -control-flow-sink | FileCheck %s --check-prefix=SINK

// HOIST-LABEL: @nest
// HOIST-NEXT: arith.muli
// HOIST-NEXT: scf.for
// HOIST-NEXT: arith.addi
// HOIST-NEXT: scf.for
// HOIST-NEXT: arith.divui
// HOIST-NEXT: memref.load
func.func @nest(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %square = arith.muli %n, %n : index
      %may_trap = arith.divui %square, %n : index
      %per_row = arith.addi %square, %i : index
      %read = memref.load %m[] : memref<index>
    }
  }
  return
}

// HOIST-LABEL: @dims
// HOIST: memref.dim %arg1, %c0
// HOIST-NEXT: scf.for
// HOIST-NEXT: memref.dim %arg1, %c-1
// HOIST-NEXT: memref.dim %arg1, %c1
func.func @dims(%n: index, %m: memref<?xf32>) {
  %negative = arith.constant -1 : index
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %n to %n step %n {
    %a = memref.dim %m, %negative : memref<?xf32>
    %b = memref.dim %m, %zero : memref<?xf32>
    %c = memref.dim %m, %one : memref<?xf32>
  }
  return
}

// SINK-LABEL: @branches
// SINK-NEXT: arith.addi
// SINK-NEXT: memref.load
// SINK-NEXT: scf.if
// SINK-NEXT: arith.muli
// SINK-NEXT: arith.divui
// SINK-NEXT: arith.subi
func.func @branches(%c: i1, %x: i32, %m: memref<i32>) -> i32 {
  %shared = arith.addi %x, %x : i32
  %square = arith.muli %shared, %shared : i32
  %read = memref.load %m[] : memref<i32>
  %quotient = arith.divui %square, %x : i32
  %r = scf.if %c -> i32 {
    %d = arith.subi %quotient, %read : i32
    scf.yield %d : i32
  } else {
    scf.yield %shared : i32
  }
  return %r : i32
}
