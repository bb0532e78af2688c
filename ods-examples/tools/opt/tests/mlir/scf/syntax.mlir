// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s
// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-op-generic | opdef-opt -allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @sequential
func.func @sequential(%n: index, %byte: i8, %flag: i1) {
  // CHECK-NEXT: scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1 : i8 {
  // CHECK-NEXT: } {my.unroll}
  scf.for unsigned %i = %byte to %byte step %byte : i8 {} {my.unroll}
  // CHECK-NEXT: %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg2) -> (i1) {
  // CHECK-NEXT:   scf.yield %arg4 : i1
  %0 = scf.for %i = %n to %n step %n iter_args(%carried = %flag) -> i1 { scf.yield %carried : i1 }
  // CHECK:      scf.if %arg2 {
  // CHECK-NEXT: } else {
  // CHECK-NEXT: }
  scf.if %flag { scf.yield } else {}
  // CHECK-NEXT: %1 = scf.while (%arg3 = %arg2) : (i1) -> i8 {
  // CHECK-NEXT:   scf.condition(%arg3) %arg1 : i8
  // CHECK-NEXT: } do {
  // CHECK-NEXT: ^bb0(%arg3: i8):
  // CHECK-NEXT:   scf.yield %arg2 : i1
  // CHECK-NEXT: } attributes {my.hot}
  %1 = scf.while (%go = %flag) : (i1) -> i8 { scf.condition(%go) %byte : i8 } do {
  ^body(%x: i8):
    scf.yield %flag : i1
  } attributes {my.hot}
  // CHECK-NEXT: scf.index_switch %arg0
  // CHECK-NEXT: case -2 {
  // CHECK-NEXT:   scf.yield
  // CHECK-NEXT: }
  // CHECK-NEXT: default {
  // CHECK-NEXT: }
  scf.index_switch %n case -2 { scf.yield } default {}
  // CHECK-NEXT: %2 = scf.execute_region -> i8 no_inline {
  %2 = scf.execute_region -> i8 no_inline { scf.yield %byte : i8 }
  return
}

// CHECK-LABEL: @parallel
func.func @parallel(%n: index, %tensor: tensor<?xf32>) {
  // CHECK-NEXT: scf.parallel (%arg2, %arg3) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
  // CHECK-NEXT:   scf.reduce
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {}
  // CHECK:      scf.forall (%arg2) in (%arg0) {
  // CHECK-NEXT: } {mapping = [#gpu.block<y>]}
  scf.forall (%i) = (0) to (%n) step (1) {} {mapping = [#gpu.block<y>]}
  // CHECK-NEXT: %0 = scf.forall (%arg2) = (1) to (9) step (%arg0) shared_outs(%arg3 = %arg1) -> (tensor<?xf32>) {
  // CHECK-NEXT:   scf.forall.in_parallel {
  // CHECK-NEXT:   }
  %0 = scf.forall (%i) = (1) to (9) step (%n) shared_outs(%shared = %tensor) -> tensor<?xf32> {}
  return
}
