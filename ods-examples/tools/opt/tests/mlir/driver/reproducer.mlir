// RUN: not opdef-opt %s -p 'builtin.module(symbol-privatize,func.func(symbol-dce))' -mlir-elide-elementsattrs-if-larger=1 \
// RUN:   -mlir-pass-pipeline-crash-reproducer=%t 2>&1 | FileCheck %s --check-prefixes=FAILS,NOTE
// RUN: FileCheck %s --input-file=%t --check-prefix=SAVED
// RUN: not opdef-opt %t -run-reproducer 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error: 'func.func' op was scheduled to run under SymbolDCE
// NOTE: error: Failures have been detected while processing an MLIR pass pipeline
// NOTE: note: Pipeline failed while executing [`SymbolDce` on 'func.func' operation: @f]: reproducer generated at

// The reproducer has the input as it was before the first pass, with all its data.
// SAVED: func.func @f()
// SAVED: dense<[1, 2]>
// SAVED: mlir_reproducer: {
// SAVED-NEXT: pipeline: "builtin.module(symbol-privatize{{.*}},func.func(symbol-dce))",
// SAVED-NEXT: disable_threading: false,
// SAVED-NEXT: verify_each: true

// RUN: opdef-opt %s -run-reproducer -symbol-privatize | FileCheck %s --check-prefix=SUCCEEDS
// SUCCEEDS: func.func private @f() {
// SUCCEEDS-NEXT: return
// SUCCEEDS-NOT: mlir_reproducer
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  return
}

{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse)", verify_each: false } } #-}
