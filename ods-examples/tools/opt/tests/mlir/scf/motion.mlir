// To branch on poison is undefined, so an op that might do so stays in a loop that might not run.
// RUN: opdef-opt %s -loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @conditions
// CHECK: %[[PLAIN:.*]] = arith.cmpi slt
// CHECK: %[[RISKY:.*]] = arith.cmpi sgt
// CHECK: scf.if %[[PLAIN]]
// CHECK: scf.for
// CHECK: scf.if %[[RISKY]]
func.func @conditions(%n: index, %a: i8, %b: i8) {
  %wrapping = arith.addi %a, %b : i8
  %promised = arith.addi %a, %b overflow<nsw> : i8
  %plain = arith.cmpi slt, %wrapping, %a : i8
  %risky = arith.cmpi sgt, %promised, %a : i8
  scf.for %i = %n to %n step %n {
    scf.if %risky {}
    scf.if %plain {}
  }
  return
}

// CHECK-LABEL: @bounds
// CHECK: scf.for {{.*}} : i8
// CHECK: scf.for %{{.*}} = %arg0
// CHECK: scf.for {{.*}} : i8
// CHECK: scf.for {{.*}} : i1
func.func @bounds(%n: index, %a: i8, %b: i8, %low: i1, %high: i1) {
  %one = arith.constant 1 : i8
  %minus_one = arith.constant true
  %near = arith.shli %a, %one : i8
  %far = arith.shli %a, %b : i8
  scf.for %i = %n to %n step %n {
    scf.for %j = %a to %far step %one : i8 {}
    scf.for %j = %low to %high step %minus_one : i1 {}
    scf.for %j = %a to %near step %one : i8 {}
  }
  return
}
