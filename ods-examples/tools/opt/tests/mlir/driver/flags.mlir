// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt - -o %t < %s && FileCheck %s --input-file=%t
// RUN: opdef-opt %s --mlir-print-op-generic=false | FileCheck %s
// CHECK: module @top {
module @top {}

// RUN: opdef-opt %s -mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// GENERIC: "builtin.module"() <{sym_name = "top"}>

// RUN: opdef-opt %s -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=LOCATION
// LOCATION: } loc("{{.*}}flags.mlir":5:1)

// RUN: opdef-opt -show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: {{.*}}builtin

// RUN: opdef-opt -version | FileCheck %s --check-prefix=VERSION
// VERSION: opdef-opt {{[0-9]+\.[0-9]+}}

// RUN: opdef-opt -help | FileCheck %s --check-prefix=HELP
// HELP: --view-op-graph
// HELP: max-label-len=<uint> Cut types and attributes to this many characters. [default: 20]

// RUN: not opdef-opt %s -view-op-grahp 2>&1 | FileCheck %s --check-prefix=MISSPELT
// RUN: not opdef-opt %s -mlir-print-ir-after=view-op-grahp 2>&1 | FileCheck %s --check-prefix=MISSPELT
// MISSPELT: similar {{.*}}view-op-graph'

// RUN: not opdef-opt %S/missing.mlir 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: cannot open input file '{{.*}}missing.mlir'

// RUN: not opdef-opt %s -o %S 2>&1 | FileCheck %s --check-prefix=FOLDER
// FOLDER: cannot open output file
