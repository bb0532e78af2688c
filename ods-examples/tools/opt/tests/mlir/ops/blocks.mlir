// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s

// CHECK:      "x.graph"() ({
// CHECK-NEXT:   "x.jump"()[^bb2, ^bb1, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1(%0: i32):  // pred: ^bb0
// CHECK-NEXT:   "x.jump"()[^bb2] : () -> ()
// CHECK-NEXT: ^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1
// CHECK-NEXT:   "x.stop"() : () -> ()
// CHECK-NEXT: ^bb3:  // no predecessors
// CHECK-NEXT:   "x.stop"() : () -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0:
// CHECK-NEXT: }, {
// CHECK-NEXT: }) : () -> ()
"x.graph"() ({
^start:
  "x.jump"()[^end, ^middle, ^end] : () -> ()
^middle(%n: i32):
  "x.jump"()[^end] : () -> ()
^end():
  "x.stop"() : () -> ()
^lost:
  "x.stop"() : () -> ()
}, {
^empty:
}, {}) : () -> ()
