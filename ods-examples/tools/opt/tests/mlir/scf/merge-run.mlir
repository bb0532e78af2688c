// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize | FileCheck %s

// The condition becomes known in every part of a run of merged ops.
// CHECK:      scf.if %arg0 {
// CHECK-NEXT:   "x.first"(%true)
// CHECK-NEXT:   "x.second"(%true)
// CHECK-NEXT:   "x.third"(%true)
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @run(%c: i1) {
  scf.if %c { "x.first"(%c) : (i1) -> () }
  scf.if %c { "x.second"(%c) : (i1) -> () }
  scf.if %c { "x.third"(%c) : (i1) -> () }
  return
}

// Before a merge, the negated condition is known inside the first op.
// CHECK-LABEL: @negated
// CHECK-NOT:   arith.xori
// CHECK:       "x.first"(%true)
func.func @negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { "x.first"(%not) : (i1) -> () }
  scf.if %c { "x.second"() : () -> () }
  return
}
