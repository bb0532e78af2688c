// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL

// What an argument needs is defined first; the locations of ops come last.
// CHECK:      #loc2 = loc("a.c":3:4)
// CHECK-NEXT: #loc4 = loc("x"(#loc2))
// CHECK:      ^bb0(%arg0: i1 loc("x"(#loc2))):
// CHECK-NEXT: "test.inner"() : () -> () loc(#loc5)
// CHECK-NEXT: loc(#loc1)
// CHECK:      #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a.c":1:2 to :8)
// CHECK-NEXT: #loc3 = loc("f")
// CHECK-NEXT: #loc5 = loc(callsite(#loc3 at #loc1))

// LOCAL: "test.inner"() : () -> () loc(callsite("f" at "a.c":1:2 to :8))
#early = loc("a.c":1:2 to :8)
module {
  "test.outer"() ({
  ^bb0(%x: i1 loc(#argument)):
    "test.inner"() : () -> () loc(#late)
  }) : () -> () loc(#early)
} loc(unknown)
#argument = loc("x"("a.c":3:4))
#late = loc(callsite("f" at #early))
