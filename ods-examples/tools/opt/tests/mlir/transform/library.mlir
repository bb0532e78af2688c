// RUN: opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/folder -transform-interpreter \
// RUN:   | FileCheck %s

// The merge does not verify the payload: it is checked after parsing and after each of the two passes.
// CHECK: module attributes {my.from_library, my.from_script,
// CHECK-NEXT: test.counting_normal_form_count = 3 : i64
// CHECK: private @helper_0(
// CHECK: include @helper_0
// CHECK: private @helper(
module attributes {transform.with_named_sequence} {
  transform.payload attributes {normal_forms = [#transform.test_counting_normal_form]} {
    builtin.module {}
  }
  func.func private @kernel()
  func.func @caller() {
    call @kernel() : () -> ()
    return
  }
  transform.named_sequence private @start(!transform.any_op {transform.readonly})
  transform.named_sequence private @helper(%op: !transform.any_op {transform.readonly}) {
    transform.annotate %op "my.from_script" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.include @helper failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.include @start failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// An entry point in the library runs there, and nothing is merged.
// RUN: opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/folder \
// RUN:   -transform-interpreter=entry-point=mark | FileCheck %s --check-prefix=ENTRY --implicit-check-not=@mark
// ENTRY: module attributes {my.from_library, transform.with_named_sequence}
// ENTRY-NEXT: test.counting_normal_form_count = 3 : i64

// RUN: not opdef-opt %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: error: unresolved external named sequence

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/missing \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: missing' is neither a file nor a directory

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/broken \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: cut.mlir:1:9: error:

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/clash.mlir \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=CLASH
// CLASH: error: doubly defined symbol @__transform_main
// CLASH: error: failed to merge symbols

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/mismatch.mlir \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: error: external definition has a mismatching signature

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/cycle.mlir \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=CYCLE
// CYCLE: error: recursion not allowed in named sequences

// RUN: not opdef-opt %s -transform-preload-library=transform-library-paths=%S/Inputs/pinned.mlir \
// RUN:   -transform-interpreter 2>&1 | FileCheck %s --check-prefix=PINNED
// PINNED: error: merged call is not legal to inline into its caller
