// RUN: opdef-opt %s -trivial-dce | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: opdef-opt %s -trivial-dce=remove-blocks=false | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: opdef-opt %s -trivial-dce=recursive=false | FileCheck %s --check-prefix=TOP

// CHECK-NOT: arith.constant
// TOP-NOT: arith.constant
%unused = arith.constant 1 : i8

// CHECK-LABEL: @chain
// CHECK-NEXT: memref.realloc
// CHECK-NEXT: return
// TOP: arith.addi
func.func @chain(%c: i1, %n: index, %old: memref<2xi8>) {
  %size = arith.addi %n, %n : index
  %m = memref.alloc(%size) : memref<?xi8>
  scf.if %c {
    %v = memref.load %m[%n] : memref<?xi8>
  }
  %frees = memref.realloc %old : memref<2xi8> to memref<4xi8>
  return
}

// CHECK-LABEL: @unreachable
// ALL-NEXT: return
// ALL-NEXT: }
// BLOCKS-NEXT: arith.muli
// BLOCKS: ^bb1:
// BLOCKS-NEXT: return %0
func.func @unreachable(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %x : i32
^lost:
  %dead = arith.addi %x, %x : i32
  return %square : i32
}
