// RUN: not opdef-opt %s -split-input-file -verify-diagnostics 2>&1 | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: not opdef-opt %s -split-input-file -verify-diagnostics=only-expected 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=unexpected

// ALL: :[[@LINE+1]]:1: error: unexpected error: 'func.return' op expects parent op
func.return

// -----

// ALL: error: 'error' diagnostic emitted when expecting a 'warning'
// CHECK: :[[@LINE+1]]:4: error: expected warning "expects parent" was not produced
// expected-warning @+1 {{expects parent}}
func.return

// -----

// CHECK: error: invalid regex
// expected-error-re {{a {{(}}}}
