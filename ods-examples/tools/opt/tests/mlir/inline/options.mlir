// RUN: opdef-opt %s -inline | FileCheck %s --check-prefix=FOLDED
// RUN: opdef-opt %s -inline=max-iterations=1 | FileCheck %s --check-prefix=ONCE
// RUN: opdef-opt %s -inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefix=MERGED
// RUN: opdef-opt %s -inline=inlining-threshold=10 | FileCheck %s --check-prefix=KEPT
// RUN: opdef-opt %s -inline=growth-limit=1 2>&1 | FileCheck %s --check-prefixes=LIMIT,KEPT
// RUN: opdef-opt %s -inline=default-pipeline= -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=STACK

// LIMIT: warning: {{.*}}this and later calls stay: inlining would add over 1 ops (growth-limit)

func.func @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32 loc("sum")
  return %y : i32
}

// FOLDED: arith.constant 12
// ONCE-LABEL: @main
// ONCE-COUNT-2: arith.addi
// MERGED: return %0, %0
// KEPT-COUNT-2: call @double
// STACK: loc(callsite("sum" at "first"))
// STACK: loc(callsite("sum" at "second"))
func.func @main() -> (i32, i32) {
  %six = arith.constant 6 : i32
  %a = call @double(%six) : (i32) -> i32 loc("first")
  %b = call @double(%six) : (i32) -> i32 loc("second")
  return %a, %b : i32, i32
}
