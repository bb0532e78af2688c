// RUN: opdef-opt %s -canonicalize="max-iterations=1 test-convergence" -verify-diagnostics

// One iteration changes the IR, and none is left to find that it is done.
// expected-error @below {{canonicalization did not converge}}
module {
  func.func @f(%x: i32) {
    %unused = arith.addi %x, %x : i32
    return
  }
}
