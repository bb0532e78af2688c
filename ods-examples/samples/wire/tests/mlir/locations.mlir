// RUN: wire-opt %s | FileCheck %s --check-prefix=PLAIN
// RUN: wire-opt %s -mlir-print-debuginfo | wire-opt -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s

// PLAIN: wire.circuit @located(in %a: i1, out b: i1, out c: i1) {
// CHECK: (in %a: i1 loc("a.v":1:2), out b: i1 loc("b.v":3:4), out c: i1 loc("c.v":5:6))
wire.circuit @located(in %a: i1 loc(#a), out b: i1 loc(#b), out c: i1 loc("c.v":5:6)) {
  wire.output %a, %a : i1, i1
}
#a = loc("a.v":1:2)
#b = loc("b.v":3:4)
