// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL

// The alias of an argument's location comes before the module, and those of ops come after it.
// CHECK:      #loc2 = loc("argument")
// CHECK-NEXT: module {
// CHECK:      ^bb0(%arg0: i1 loc("argument")):
// CHECK-NEXT:   "x.inner"() : () -> () loc(#loc3)
// CHECK-NEXT: }) : () -> () loc(#loc1)
// CHECK:      #loc1 = loc("outer.c":1:2)
// CHECK-NEXT: #loc3 = loc("{{.*}}locations.mlir":[[@LINE+5]]:3)
// LOCAL:      }) : () -> () loc("outer.c":1:2)
// LOCAL-NEXT: } loc("{{.*}}locations.mlir":0:0)
"x.outer"() ({
^bb0(%a: i1 loc(#argument)):
  "x.inner"() : () -> ()
}) : () -> () loc(#later)
#later = loc("outer.c":1:2)
#argument = loc("argument")
