func.func @changes(%a: i32) {
  %unused = arith.addi %a, %a {note = "a|b"} : i32
  return
}
func.func @stays() {
  return
}

// RUN: opdef-opt %s -p 'any(any(trivial-dce,cse))' -mlir-print-ir-before=trivial-dce -mlir-print-ir-after=cse 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED --implicit-check-not='IR Dump'
// NAMED: // -----// IR Dump Before TrivialDce (trivial-dce) //----- //
// NAMED-NEXT: func.func @changes
// NAMED-NEXT: arith.addi
// NAMED: IR Dump After {{.*}} (cse)
// NAMED-NEXT: func.func @changes
// NAMED-NEXT: return
// NAMED: IR Dump Before TrivialDce
// NAMED-NEXT: func.func @stays
// NAMED: IR Dump After {{.*}} (cse)

// RUN: opdef-opt %s -p 'any(any(trivial-dce,cse))' -mlir-print-ir-after-change -mlir-print-ir-module-scope 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGE --implicit-check-not='IR Dump'
// CHANGE: IR Dump After TrivialDce (trivial-dce) ('func.func' operation: @changes)
// CHANGE-NEXT: module {

// RUN: not opdef-opt %s -p 'any(any(cse,symbol-dce))' -mlir-print-ir-after-failure 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILURE --implicit-check-not='IR Dump'
// FAILURE-COUNT-2: IR Dump After SymbolDce Failed (symbol-dce)

// RUN: opdef-opt %s -p 'any(func.func(trivial-dce))' -mlir-timing -mlir-pass-statistics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REPORTS
// REPORTS: Pass statistics report
// REPORTS: 'func.func' Pipeline
// REPORTS-NEXT: TrivialDce
// REPORTS: Execution time report
// REPORTS: %) Parser
// REPORTS: %) 'func.func' Pipeline
// REPORTS-NEXT: %) TrivialDce
// REPORTS: (100.0%) Total

// RUN: opdef-opt %s -view-op-graph=print-control-flow-edges 2>&1 | FileCheck %s --check-prefix=GRAPH
// GRAPH: digraph G {
// GRAPH: [[ARGUMENTS:v[0-9]+]] [label = "{arguments|{<out0> i32}}"];
// GRAPH-NEXT: [[ADD:v[0-9]+]] [label = "{{.*}}arith.addi\lnote: \"a\|b\"\l
// GRAPH-NEXT: [[RETURN:v[0-9]+]] [label = "{func.return\l}"];
// GRAPH: [[ARGUMENTS]]:out0:s -> [[ADD]]:in1:n;
// GRAPH-NEXT: [[ADD]] -> [[RETURN]] [style = dashed];
