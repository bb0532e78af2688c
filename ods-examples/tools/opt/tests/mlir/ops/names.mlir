// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s
// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// A value may be used before its definition, and several names may share out the results of one op.
// CHECK:      "x.use"(%0#2, %0#0) : (i3, i1) -> ()
// CHECK-NEXT: %0:3 = "x.make"()
"x.use"(%rest#1, %first) : (i3, i1) -> ()
%first, %rest:2 = "x.make"() : () -> (i1, i2, i3)

// Sibling regions reuse numbers. The generic form numbers the last region first, and reuses none.
// CHECK:      ^bb0(%arg0: i8):
// CHECK-NEXT:   %2 = "x.left"(%arg0, %1)
// CHECK:      ^bb0(%arg0: i8):
// CHECK-NEXT:   %2 = "x.right"(%arg0)
// GENERIC:    %3 = "x.left"(%arg1, %1)
// GENERIC:    %2 = "x.right"(%arg0)
"x.both"() ({
^entry(%a: i8):
  %b = "x.left"(%a, %007) : (i8, i1) -> i8
}, {
^entry(%a: i8):
  %b = "x.right"(%a) : (i8) -> i8
}) : () -> ()
%007 = "x.make"() : () -> i1
